/* The last few things that were said or that happened, shown for a while in a corner. */
#ifndef CLIENT_TERMINAL_JOURNAL_H
#define CLIENT_TERMINAL_JOURNAL_H

#include <hoist/base.h>
#include <hoist/protocol.h>

#include "client/terminal/canvas.h"
#include "shared/base/macros.h"

enum { JOURNAL_LENGTH = 32 };

typedef struct JournalEntry {
    char text[600];
    Color color;
    HoistTime time;
} JournalEntry;

/* All zeros is empty. */
typedef struct Journal {
    JournalEntry entries[JOURNAL_LENGTH];
    size_t count; /* ever added */
} Journal;

PRINTF_LIKE(4, 5)
void journal_add(Journal *journal, HoistTime now, Color color, const char *format, ...);

/* Adds what a player said, or with no name a notice. Neither can be made to look like the other. */
void journal_add_chat(Journal *journal, HoistTime now, const char *name, const char *text,
                      Color color);

/* Draws the newest entries from the top of `area` down, wrapped to its width. Unless `everything`
 * is asked for, only those that are still fresh. */
void journal_draw(const Journal *journal, Canvas *canvas, Area area, bool everything,
                  HoistTime now);

#endif

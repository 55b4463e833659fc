/* Recent chat and notices, shown for a while in a corner of the screen. */
#ifndef CLIENT_TERMINAL_MESSAGE_LOG_H
#define CLIENT_TERMINAL_MESSAGE_LOG_H

#include <hoist/base.h>
#include <hoist/protocol.h>

#include "client/terminal/canvas.h"
#include "shared/base/macros.h"

enum { MESSAGE_LOG_LENGTH = 32 };

typedef struct MessageLogEntry {
    char text[600];
    Color color;
    HoistTime time;
} MessageLogEntry;

/* All zeros is empty. */
typedef struct MessageLog {
    MessageLogEntry entries[MESSAGE_LOG_LENGTH];
    size_t count; /* ever added */
} MessageLog;

PRINTF_LIKE(4, 5)
void message_log_add(MessageLog *messages, HoistTime now, Color color, const char *format, ...);

/* Adds a line of chat, or a notice if `name` is NULL. Chat cannot be made to look like a notice. */
void message_log_add_chat(MessageLog *messages, HoistTime now, const char *name, const char *text,
                          Color color);

/* Draws the newest entries from the top of `area` down, wrapped to its width. Unless `everything`
 * is asked for, only those that are still fresh. */
void message_log_draw(const MessageLog *messages, Canvas *canvas, Area area, bool everything,
                      HoistTime now);

#endif

#include "client/terminal/message_log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "client/terminal/palette.h"

enum { INDENT = 2 /* of an entry's later lines, so that they cannot imitate a new entry */ };

static const HoistTime shortest_stay = 5 * SECOND;
static const HoistTime stay_per_byte = 60 * MILLISECOND;

void message_log_add(MessageLog *messages, HoistTime now, Color color, const char *format, ...)
{
    MessageLogEntry *entry = &messages->entries[messages->count++ % MESSAGE_LOG_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry->text, sizeof entry->text, format, arguments);
    va_end(arguments);
    entry->color = color;
    entry->time = now;
}

void message_log_add_chat(MessageLog *messages, HoistTime now, const char *name, const char *text,
                          Color color)
{
    if (name) {
        message_log_add(messages, now, color, "<%s> %s", name, text);
    } else {
        message_log_add(messages, now, color, "* %s", text);
    }
}

static bool is_fresh(const MessageLogEntry *entry, HoistTime now)
{
    HoistTime stay = shortest_stay + (HoistTime)strlen(entry->text) * stay_per_byte;
    return now >= entry->time && now - entry->time < stay;
}

/* Draws the lines that fall in `area`, and returns how many the entry has. */
static int draw_entry(const MessageLogEntry *entry, Canvas *canvas, Area area)
{
    Pen pen = {entry->color, COLOR_PANEL};
    int lines = 0;
    for (const char *rest = entry->text; *rest; lines++) {
        char line[sizeof entry->text];
        int margin = 1 + (lines ? INDENT : 0);
        int limit = area.w - margin - 1;
        rest = canvas_wrap(canvas, rest, limit, line, sizeof line);
        if (lines < area.h) {
            int width = margin + canvas_measure(canvas, line) + 1;
            canvas_fill(canvas, (Area){area.x, area.y + lines, width, 1}, pen, " ");
            canvas_text(canvas, area.x + margin, area.y + lines, limit, pen, line);
        }
    }
    return lines;
}

void message_log_draw(const MessageLog *messages, Canvas *canvas, Area area, bool everything,
                      HoistTime now)
{
    const MessageLogEntry *shown[MESSAGE_LOG_LENGTH];
    size_t count = 0;
    int lines = 0;
    for (size_t age = 0; age < MIN(messages->count, MESSAGE_LOG_LENGTH); age++) {
        const MessageLogEntry *entry =
            &messages->entries[(messages->count - 1 - age) % MESSAGE_LOG_LENGTH];
        if (!everything && !is_fresh(entry, now)) {
            continue;
        }
        lines += draw_entry(entry, canvas, (Area){.w = area.w});
        if (lines > area.h && count > 0) {
            break;
        }
        shown[count++] = entry;
    }
    while (count > 0) {
        int used = draw_entry(shown[--count], canvas, area);
        area.y += used;
        area.h -= used;
    }
}

/* The line in which a player types a message. */
#ifndef CLIENT_TERMINAL_CHAT_LINE_H
#define CLIENT_TERMINAL_CHAT_LINE_H

#include <hoist/protocol.h>

#include "client/terminal/canvas.h"
#include "client/terminal/key.h"

/* All zeros is closed and empty. */
typedef struct ChatLine {
    bool open;
    char text[HOIST_MAX_CHAT + 1]; /* always plain */
} ChatLine;

/* Edits an open line. Returns true when Enter has closed it with something to send. */
bool chat_line_key(ChatLine *line, const Key *key);

/* Draws it over the canvas's last row. */
void chat_line_draw(const ChatLine *line, Canvas *canvas);

#endif

/* What the files of a session share. */
#ifndef CLIENT_SESSION_INSIDE_H
#define CLIENT_SESSION_INSIDE_H

#include "client/session/session.h"

/* lines.c: connecting, redirects, reconnecting and the end. */

void lines_update(Session *session);
void lines_send(Session *session, Channel channel, const Buffer *packet);
void lines_send_message(Session *session, const Message *message);

/* The server has been heard to good purpose, so there is no need to reconnect. */
void lines_heard(Session *session);

PRINTF_LIKE(3, 4) void session_close(Session *session, HoistReason reason, const char *format, ...);

/* visit.c: entering a room, and what is heard there. */

void visit_take_message(Session *session, const Message *message);
void visit_take_snapshot(Session *session, Bytes payload);
void visit_discard_downloads(Session *session);

#endif

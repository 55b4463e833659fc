/* Enters a room once its map and world have come, and acts on what is heard there. */
#ifndef CLIENT_SESSION_JOIN_H
#define CLIENT_SESSION_JOIN_H

#include "client/session/state.h"

void join_take_message(Session *session, const Message *message);
void join_take_snapshot(Session *session, Bytes payload);
void join_discard_downloads(Session *session);

/* Tells the server whom the spectator follows, if it is in a room. */
void join_send_follow(Session *session);

#endif

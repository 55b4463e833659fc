/* Connects, follows redirects, and reconnects after the server goes quiet. */
#ifndef CLIENT_SESSION_CONNECTOR_H
#define CLIENT_SESSION_CONNECTOR_H

#include "client/session/state.h"

/* What the transport reports of the connection at `index`. */
void session_opened(Session *session, int index);
void session_receive(Session *session, int index, Channel channel, uint8_t *data, size_t size);
void session_broke(Session *session, int index);

/* Dials, or gives up, if either is due. */
void connector_update(Session *session);

#endif

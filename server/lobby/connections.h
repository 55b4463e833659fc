/* Makes a peer of each link that a transport opens, within the limits on its address, and frees it
 * once it has closed. */
#ifndef SERVER_LOBBY_CONNECTIONS_H
#define SERVER_LOBBY_CONNECTIONS_H

#include "server/lobby/state.h"

/* Any number of transports may share these. */
TransportHandlers connections_handlers(Lobby *lobby);

/* Closes the peers that have been silent, and frees those that are closed. */
void connections_sweep(Lobby *lobby);

#endif

/* Checks a join's password or token, and then seats, redirects or refuses the client. */
#ifndef SERVER_LOBBY_ADMISSION_H
#define SERVER_LOBBY_ADMISSION_H

#include "server/lobby/state.h"

void admission_join(Lobby *lobby, Peer *peer, const Join *join);

#endif

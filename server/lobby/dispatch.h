/* Acts on what a client sends. */
#ifndef SERVER_LOBBY_DISPATCH_H
#define SERVER_LOBBY_DISPATCH_H

#include "server/lobby/state.h"

/* It decrypts the packet in place. */
void dispatch_packet(Lobby *lobby, Peer *peer, Channel channel, uint8_t *data, size_t size);

#endif

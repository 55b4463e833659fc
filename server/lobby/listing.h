/* Lists the public rooms for a client. */
#ifndef SERVER_LOBBY_LISTING_H
#define SERVER_LOBBY_LISTING_H

#include "server/lobby/state.h"

/* The rows of a list of rooms, as they are gathered. All zeros is empty. */
typedef struct Listing {
    Buffer rows;
    size_t count;
} Listing;

void listing_add_rooms(Listing *listing, const Lobby *lobby);

/* Does nothing if the lobby has no such peer. */
void listing_send(const Listing *listing, Lobby *lobby, uint64_t peer_id);

#endif

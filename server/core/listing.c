/* Lists the public rooms for a client. */
#include "server/core/lobby.h"
#include "server/core/party.h"
#include "server/core/peer.h"
#include "server/core/spectators.h"

void lobby_list_rooms(const Lobby *lobby, Listing *listing)
{
    for (size_t i = 0; i < lobby->parties.count; i++) {
        const Party *party = lobby->parties.items[i];
        if (party_is_private(party)) {
            continue;
        }
        pack_array(&listing->rows, 5);
        pack_text(&listing->rows, party->name.text);
        pack_text(&listing->rows, party->home->name);
        pack_int(&listing->rows, (int64_t)party->taken);
        pack_int(&listing->rows, (int64_t)party->seats);
        pack_int(&listing->rows, (int64_t)spectators_count(party));
        listing->count++;
    }
}

void lobby_send_rooms(Lobby *lobby, uint64_t peer_id, const Listing *listing)
{
    for (size_t i = 0; i < lobby->peers.count; i++) {
        Peer *peer = lobby->peers.items[i];
        if (peer->id == peer_id) {
            Buffer cargo = {.failed = listing->rows.failed};
            pack_array(&cargo, listing->count);
            buffer_append(&cargo, listing->rows.data, listing->rows.size);
            transfer_give(peer, CARGO_ROOMS, &cargo);
            transfer_pump(peer);
        }
    }
}

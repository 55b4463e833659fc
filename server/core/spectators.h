/* Spectators: which room each is shown, and the places that are held for those who lost the
 * connection, so that they need no password or token to come back. */
#ifndef SERVER_CORE_SPECTATORS_H
#define SERVER_CORE_SPECTATORS_H

#include "server/core/party.h"

/* Lets a client watch, or refuses it if the party has all that it takes. */
void spectators_add(Party *party, Peer *peer);

/* Lets a client watch again, if `secret` is that of a spectator here. Returns whether it was. */
bool spectators_resume(Peer *peer, Bytes secret);

/* Its connection is gone. Holds its place, unless it `left`. */
void spectator_detach(Peer *peer, bool left);

/* Moves a spectator to the room that it should see, or sends it away if there is none. */
void spectator_place(Party *party, Peer *peer);

/* How many are connected. */
size_t spectators_count(const Party *party);

/* Gives up the places whose hold has run out, or all of them if the party is `closing`. */
void spectators_sweep(Party *party, bool closing);

struct Spectator {
    Party *party;
    Peer *peer; /* NULL while its place is held */
    bool encrypted;
    HoistTime away_since;
    uint8_t resume[RESUME_SIZE];
};

#endif

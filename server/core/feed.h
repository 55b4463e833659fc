/* Keeps one client up with its room: the map, then the whole world, then deltas. A thin client
 * gets views in place of the last two. */
#ifndef SERVER_CORE_FEED_H
#define SERVER_CORE_FEED_H

#include "server/core/lobby.h"

typedef struct Feed {
    uint32_t epoch;
    HoistTick confirmed; /* the client has the world of this tick, or it is on its way */
    bool thin, spectator, wants_maps;
    bool owes_world;
    bool desynced; /* the client has stopped at `confirmed`, to compare worlds */
    int follows;   /* the seat that a spectator looks at, or -1 */
    bool has_desynced;
    HoistTime entered_at, next_world_at;
    uint8_t map_hash[MAP_HASH_SIZE]; /* of the map that the client has, or is being sent */
} Feed;

/* Notes what a client asked for in its join. */
void feed_configure(Feed *feed, const Join *join, const HoistRules *rules);

/* Sends the `enter` for the peer's room, which starts an epoch. */
void feed_enter(Peer *peer);
void feed_leave(Peer *peer);

/* The client says how far it has got, while its room is at `tick`. */
void feed_acknowledge(Feed *feed, HoistTick confirmed, HoistTick tick);

/* The client says that a hash did not match. */
void feed_resync(Peer *peer, Resync resync);

/* Goes on with the map or the full snapshot, if the client is owed one. */
void feed_load(Peer *peer);

/* Sends a delta or a view of the world as it is now, whose hash this is. */
void feed_snapshot(Peer *peer, uint32_t hash);

#endif

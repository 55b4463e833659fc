/* A real hoist-server that records, and real clients in one of its rooms, on bot_room_map. */
#ifndef TESTS_REPLAY_LIVE_ROOM_H
#define TESTS_REPLAY_LIVE_ROOM_H

#include <hoist/client.h>

#include "tests/replay/bot_room.h"
#include "tests/support/serving.h"

enum { LIVE_PLAYERS = 3 };

extern const char *const live_names[LIVE_PLAYERS];

typedef struct LiveRoom {
    Process server;
    char address[SERVING_ADDRESS_SIZE];
    HoistClient *clients[LIVE_PLAYERS];
    Random random;
    size_t lines_heard; /* by the first player */
    HoistTime deadline; /* the test fails if it plays past this */
} LiveRoom;

/* Starts the server. `limit` is in MiB. */
LiveRoom live_room_start(const char *folder, const char *limit);

/* Brings all the players in. */
void live_room_join(LiveRoom *room, const char *name);

/* Plays for a moment, mostly toward the goal. Fails if a client closes or desyncs. */
void live_room_play(LiveRoom *room);

/* Plays until every player has verified this many more ticks. */
void live_room_play_for(LiveRoom *room, uint64_t ticks);

/* A player says a line, and all play until it has been heard. */
void live_room_say(LiveRoom *room, size_t player, const char *text);

/* A player who has reached the goal, or NULL. */
const HoistSeat *live_room_finisher(LiveRoom *room);

/* Signals the server, frees the clients, and returns the server's exit status. */
int live_room_stop(LiveRoom *room, int signal_number);

#endif

/* A player's entry on the scoreboard, as it is sent and recorded. */
#ifndef SHARED_WIRE_SEAT_H
#define SHARED_WIRE_SEAT_H

#include <hoist/base.h>
#include <hoist/protocol.h>

typedef struct Seat {
    int32_t seat;
    char name[HOIST_MAX_NAME + 1];
    int32_t score;
    char label[HOIST_MAX_NAME + 1];
    bool away;
    HoistTick since; /* when the player's clock started */
    bool joined;     /* the player has just come, and this is news */
} Seat;

#endif

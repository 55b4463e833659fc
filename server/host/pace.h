/* A worker's schedule: when each tick is due, what to do when it is behind, and whether it is
 * overloaded. The caller passes the time in. */
#ifndef SERVER_HOST_PACE_H
#define SERVER_HOST_PACE_H

#include <hoist/base.h>

enum {
    PACE_BEHIND_MAX = 12,   /* ticks; past this all are skipped, so catching up cannot spiral */
    PACE_TICKS_PER_WAKE = 4 /* then the loop gets a turn */
};

typedef struct Pace {
    HoistTime start;
    int64_t ticks; /* run or skipped since then */
    bool overloaded;
    HoistTime window_start, busy;
    int window_ticks, late_ticks;
    int strain; /* seconds in a row that said otherwise than `overloaded` does */
} Pace;

/* The first tick is due at once. */
Pace pace_start(HoistTime now);

/* When the next tick is due. It is worked out from the start, so it never drifts. */
HoistTime pace_due(const Pace *pace);

/* If it is too far behind, gives up all the ticks that it missed, and returns how many. */
int64_t pace_skip(Pace *pace, HoistTime now);

/* The next tick has been run. */
void pace_ticked(Pace *pace, HoistTime began, HoistTime ended);

#endif

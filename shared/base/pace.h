/* A game's clock that can run slower than real time, or stand still. It never jumps. */
#ifndef SHARED_BASE_PACE_H
#define SHARED_BASE_PACE_H

#include <hoist/base.h>

enum { PACE_FULL = 100 };

typedef struct Pace {
    int percent;          /* of real time, from 0 to PACE_FULL */
    HoistTime real, game; /* what the two clocks showed when that was set */
} Pace;

/* A clock that shows real time. */
#define PACE_REAL_TIME ((Pace){PACE_FULL})

static inline HoistTime pace_time(const Pace *pace, HoistTime now)
{
    return pace->game + (now - pace->real) * pace->percent / PACE_FULL;
}

static inline void pace_set(Pace *pace, int percent, HoistTime now)
{
    if (percent != pace->percent) {
        *pace = (Pace){percent, now, pace_time(pace, now)};
    }
}

#endif

/* A worker's schedule: when each tick is due, what to do when it is behind, and whether it is
 * overloaded. The caller passes the time in. */
#ifndef SERVER_HOST_SCHEDULE_H
#define SERVER_HOST_SCHEDULE_H

#include <hoist/base.h>

enum {
    SCHEDULE_BEHIND_MAX = 12,   /* ticks; past this all are skipped, so catching up cannot spiral */
    SCHEDULE_TICKS_PER_WAKE = 4 /* then the loop gets a turn */
};

typedef struct Schedule {
    HoistTime start;
    int64_t ticks; /* run or skipped since then */
    bool overloaded;
    HoistTime window_start, busy;
    int window_ticks, late_ticks;
    int strain; /* seconds in a row that said otherwise than `overloaded` does */
} Schedule;

/* The first tick is due at once. */
Schedule schedule_start(HoistTime now);

/* When the next tick is due. It is worked out from the start, so it never drifts. */
HoistTime schedule_due(const Schedule *schedule);

/* If it is too far behind, gives up all the ticks that it missed, and returns how many. */
int64_t schedule_skip(Schedule *schedule, HoistTime now);

/* The next tick has been run. */
void schedule_ticked(Schedule *schedule, HoistTime began, HoistTime ended);

#endif

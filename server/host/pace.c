#include "server/host/pace.h"

#include "shared/base/macros.h"

enum { SECONDS_TO_CHANGE = 2 };

Pace pace_start(HoistTime now)
{
    return (Pace){.start = now, .window_start = now};
}

HoistTime pace_due(const Pace *pace)
{
    return pace->start + pace->ticks * SECOND / HOIST_TICK_RATE;
}

int64_t pace_skip(Pace *pace, HoistTime now)
{
    int64_t behind = (now - pace_due(pace)) * HOIST_TICK_RATE / SECOND;
    if (behind <= PACE_BEHIND_MAX) {
        return 0;
    }
    pace->ticks += behind;
    return behind;
}

/* One stall is not an overload, and an overload ends only with some time to spare. */
static void judge_window(Pace *pace, HoistTime length)
{
    int busy_percent = pace->overloaded ? 80 : 90;
    bool strained =
        pace->busy * 100 > length * busy_percent || pace->late_ticks * 2 > pace->window_ticks;
    pace->strain = strained == pace->overloaded ? 0 : pace->strain + 1;
    if (pace->strain == SECONDS_TO_CHANGE) {
        pace->overloaded = strained;
        pace->strain = 0;
    }
}

void pace_ticked(Pace *pace, HoistTime began, HoistTime ended)
{
    pace->late_ticks += began - pace_due(pace) > SECOND / HOIST_TICK_RATE;
    pace->ticks++;
    pace->window_ticks++;
    pace->busy += ended - began;
    if (ended - pace->window_start >= SECOND) {
        judge_window(pace, ended - pace->window_start);
        pace->window_start = ended;
        pace->busy = 0;
        pace->window_ticks = pace->late_ticks = 0;
    }
}

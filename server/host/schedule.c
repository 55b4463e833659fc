#include "server/host/schedule.h"

#include "shared/base/macros.h"

enum { SECONDS_TO_CHANGE = 2 };

Schedule schedule_start(HoistTime now)
{
    return (Schedule){.start = now, .window_start = now};
}

HoistTime schedule_due(const Schedule *schedule)
{
    return schedule->start + schedule->ticks * SECOND / HOIST_TICK_RATE;
}

int64_t schedule_skip(Schedule *schedule, HoistTime now)
{
    int64_t behind = (now - schedule_due(schedule)) * HOIST_TICK_RATE / SECOND;
    if (behind <= SCHEDULE_BEHIND_MAX) {
        return 0;
    }
    schedule->ticks += behind;
    return behind;
}

/* One stall is not an overload, and an overload ends only with some time to spare. */
static void judge_window(Schedule *schedule, HoistTime length)
{
    int busy_percent = schedule->overloaded ? 80 : 90;
    bool strained = schedule->busy * 100 > length * busy_percent ||
                    schedule->late_ticks * 2 > schedule->window_ticks;
    schedule->strain = strained == schedule->overloaded ? 0 : schedule->strain + 1;
    if (schedule->strain == SECONDS_TO_CHANGE) {
        schedule->overloaded = strained;
        schedule->strain = 0;
    }
}

void schedule_ticked(Schedule *schedule, HoistTime began, HoistTime ended)
{
    schedule->late_ticks += began - schedule_due(schedule) > SECOND / HOIST_TICK_RATE;
    schedule->ticks++;
    schedule->window_ticks++;
    schedule->busy += ended - began;
    if (ended - schedule->window_start >= SECOND) {
        judge_window(schedule, ended - schedule->window_start);
        schedule->window_start = ended;
        schedule->busy = 0;
        schedule->window_ticks = schedule->late_ticks = 0;
    }
}

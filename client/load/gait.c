#include "client/load/gait.h"

#include "shared/base/macros.h"

enum { LEFT = HOIST_BUTTON_LEFT, RIGHT = HOIST_BUTTON_RIGHT, JUMP = HOIST_BUTTON_JUMP };

enum { STANDARD_HOLD = HOIST_TICK_RATE / 4, STANDARD_INTERVAL = 2 };

/* Each is as likely as it is frequent here. */
static const HoistButtons moves[] = {
    0, 0, 0, 0, 0, 0, 0, 0, RIGHT, RIGHT, RIGHT, RIGHT, LEFT, LEFT, LEFT, RIGHT | JUMP, JUMP,
};

Gait gait_start(uint64_t seed, unsigned input_interval)
{
    int64_t interval = MAX(input_interval, STANDARD_INTERVAL);
    return (Gait){{seed}, .mean_hold = STANDARD_HOLD * interval / STANDARD_INTERVAL};
}

bool gait_advance(Gait *gait, int64_t tick)
{
    if (tick < gait->change_at) {
        return false;
    }
    for (HoistButtons last = gait->held; gait->held == last;) {
        gait->held = moves[random_next(&gait->random) % COUNT_OF(moves)];
    }
    /* A change that waited for the next packet does not put the later ones off. */
    int64_t spread = gait->mean_hold * 2 / 3;
    int64_t from = tick - gait->change_at < spread ? gait->change_at : tick;
    gait->change_at = from + gait->mean_hold + random_between(&gait->random, -spread, spread);
    return true;
}

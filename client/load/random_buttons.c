#include "client/load/random_buttons.h"

#include "shared/base/macros.h"

enum { LEFT = HOIST_BUTTON_LEFT, RIGHT = HOIST_BUTTON_RIGHT, JUMP = HOIST_BUTTON_JUMP };

enum { STANDARD_HOLD = HOIST_TICK_RATE / 4, STANDARD_INTERVAL = 2 };

/* Each is as likely as it is frequent here. */
static const HoistButtons moves[] = {
    0, 0, 0, 0, 0, 0, 0, 0, RIGHT, RIGHT, RIGHT, RIGHT, LEFT, LEFT, LEFT, RIGHT | JUMP, JUMP,
};

RandomButtons random_buttons_start(uint64_t seed, unsigned input_interval)
{
    int64_t interval = MAX(input_interval, STANDARD_INTERVAL);
    return (RandomButtons){{seed}, .mean_hold = STANDARD_HOLD * interval / STANDARD_INTERVAL};
}

bool random_buttons_advance(RandomButtons *buttons, int64_t tick)
{
    if (tick < buttons->change_at) {
        return false;
    }
    for (HoistButtons last = buttons->held; buttons->held == last;) {
        buttons->held = moves[random_next(&buttons->random) % COUNT_OF(moves)];
    }
    /* A change that waited for the next packet does not put the later ones off. */
    int64_t spread = buttons->mean_hold * 2 / 3;
    int64_t from = tick - buttons->change_at < spread ? buttons->change_at : tick;
    buttons->change_at =
        from + buttons->mean_hold + random_between(&buttons->random, -spread, spread);
    return true;
}

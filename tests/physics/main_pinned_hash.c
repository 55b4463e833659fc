/* Plays ten minutes of each busy scenario. Prints the version of the physics and then, for each,
 * the last world's hash and a digest of all that came before. It fails if a play left out a kind of
 * event or support. */
#include <inttypes.h>
#include <stdio.h>

#include "shared/base/macros.h"
#include "tests/physics/busy.h"

static bool none_is_zero(const uint32_t *counts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (counts[i] == 0) {
            return false;
        }
    }
    return true;
}

static bool play(BusyKind kind)
{
    Busy busy;
    if (busy_open(&busy, kind)) {
        busy_run(&busy, 10 * 60 * HOIST_TICK_RATE);
        printf(" %016" PRIx64 " %016" PRIx64, hoist_world_hash(busy.world), busy.digest);
    }
    busy_close(&busy);
    bool basic = kind == BUSY_BASIC;
    return none_is_zero(busy.event_counts,
                        basic ? HOIST_EVENT_SWITCH : COUNT_OF(busy.event_counts)) &&
           none_is_zero(busy.support_counts,
                        basic ? HOIST_SUPPORT_LADDER : COUNT_OF(busy.support_counts)) &&
           none_is_zero(busy.death_counts, COUNT_OF(busy.death_counts));
}

int main(void)
{
    printf("%d", HOIST_PHYSICS_VERSION);
    bool complete = play(BUSY_BASIC) && play(BUSY_EVERY_FEATURE);
    printf("\n");
    return !complete;
}

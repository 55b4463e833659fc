/* Plays ten minutes of the busy scenario, and prints the version of the physics, the last world's
 * hash, and a digest of all that came before. It fails if the play left a kind of event out. */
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

int main(void)
{
    Busy busy;
    if (busy_open(&busy)) {
        busy_run(&busy, 10 * 60 * HOIST_TICK_RATE);
        printf("%d %016" PRIx64 " %016" PRIx64 "\n", HOIST_PHYSICS_VERSION,
               hoist_world_hash(busy.world), busy.digest);
    }
    busy_close(&busy);
    return !none_is_zero(busy.event_counts, COUNT_OF(busy.event_counts)) ||
           !none_is_zero(busy.death_counts, COUNT_OF(busy.death_counts));
}

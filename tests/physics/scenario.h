/* Random maps and random play for the property tests, all from one seed. */
#ifndef TESTS_PHYSICS_SCENARIO_H
#define TESTS_PHYSICS_SCENARIO_H

#include "shared/base/buffer.h"
#include "shared/base/random.h"
#include "shared/sim/map_data.h"
#include <hoist/world.h>

enum {
    SCENARIO_BODIES = 6,
    SCENARIO_PLATFORMS = 14,
    SCENARIO_RECTS = 8,
    SCENARIO_COMMANDS = 2 * SCENARIO_BODIES + 1 /* in one frame */
};

typedef struct Scenario {
    Random random;
    Buffer text;     /* the map. Its off-grid rectangles are in comments */
    HoistTick start; /* the tick at which play begins */
    HoistMap *parsed;
    HoistMap map; /* the parsed one, with the rectangles */
    HoistRect rects[SCENARIO_RECTS];
} Scenario;

/* Returns false, having printed why, if the map could not be made. Close it either way. */
bool scenario_open(Scenario *scenario, uint64_t seed);
void scenario_close(Scenario *scenario);

/* Makes up the next frame for `world`, and returns the number of its commands. */
size_t scenario_frame(Scenario *scenario, const HoistWorld *world, HoistCommand *frame);

#endif

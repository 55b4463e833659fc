/* Random maps and random play for the property tests, all from one seed. */
#ifndef TESTS_PHYSICS_SCENARIO_H
#define TESTS_PHYSICS_SCENARIO_H

#include "shared/base/buffer.h"
#include "shared/base/random.h"
#include "shared/sim/map_data.h"
#include <hoist/world.h>

enum {
    SCENARIO_PLAYERS = 6,
    SCENARIO_CRATES = 6,
    SCENARIO_BODIES = SCENARIO_PLAYERS + SCENARIO_CRATES,
    SCENARIO_SLOPES = 320, /* with the ramps of the grid */
    SCENARIO_SWITCHES = 3,
    SCENARIO_PLATFORMS = 14,
    SCENARIO_RECTS = 8,
    SCENARIO_COMMANDS = 2 * SCENARIO_PLAYERS + 2 /* in one frame */
};

typedef struct Scenario {
    Random random;
    Buffer text;     /* the map. What is added to the parsed one is in comments */
    bool is_plain;   /* it has only tiles, rectangles and platforms, and the basic moves */
    HoistTick start; /* the tick at which play begins */
    HoistMap *parsed;
    HoistMap map; /* the parsed one, with rectangles, crates and more slopes */
    HoistRect rects[SCENARIO_RECTS];
    HoistSlope slopes[SCENARIO_SLOPES];
    HoistBox crates[SCENARIO_CRATES];
} Scenario;

/* Returns false, having printed why, if the map could not be made. Close it either way. */
bool scenario_open(Scenario *scenario, uint64_t seed);
void scenario_close(Scenario *scenario);

/* Makes up the next frame for `world`, and returns the number of its commands. */
size_t scenario_frame(Scenario *scenario, const HoistWorld *world, HoistCommand *frame);

#endif

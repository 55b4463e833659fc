/* Unbroken ground of every kind, and speeds to cross it at, for the tests of slopes. */
#ifndef TESTS_PHYSICS_HILLS_H
#define TESTS_PHYSICS_HILLS_H

#include "tests/physics/sim_fixture.h"

/* Every hill has this width, in pixels, and starts and ends on a floor at this height. */
enum { HILL_WIDTH = 320, HILL_FLOOR = 80 };

enum { HILL_COUNT = 9, HILL_SPEED_COUNT = 5 };

/* Each is the end of a text map, to follow a `[physics]` section. */
extern const char *const hills[HILL_COUNT];

/* The same size of map, with only the floor. */
extern const char hill_free_floor[];

/* Pixels a second, from a crawl to several tiles a tick. */
extern const int hill_speeds[HILL_SPEED_COUNT];

/* Sets `sim` on some ground and its twin on the bare floor, both with these `[physics]` keys. */
void hills_set(SimFixture *sim, const char *physics, const char *ground);

/* The same, with the default physics but for the speed of running. */
void hills_set_at_speed(SimFixture *sim, int run_speed, const char *ground);

/* Runs to the far edge and back. On every tick the body must be on the ground, and exactly as far
 * along as its twin. */
void hills_cross(SimFixture *sim);

#endif

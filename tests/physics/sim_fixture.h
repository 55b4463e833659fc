/* A map drawn in a test, with one body on it, seen in pixels.
 *
 * A test is written once and run four ways: as drawn and mirrored, with the terrain as tiles and as
 * off-grid rectangles. A mirrored fixture also mirrors all that goes in and comes out. */
#ifndef TESTS_PHYSICS_SIM_FIXTURE_H
#define TESTS_PHYSICS_SIM_FIXTURE_H

#include <hoist/world.h>

#include "tests/physics/map_variant.h"
#include "tests/support/check.h"

enum {
    NONE = 0,
    LEFT = HOIST_BUTTON_LEFT,
    RIGHT = HOIST_BUTTON_RIGHT,
    JUMP = HOIST_BUTTON_JUMP,
    DOWN = HOIST_BUTTON_DOWN,
    UP = HOIST_BUTTON_UP,
    DASH = HOIST_BUTTON_DASH
};

enum { SIM_EVENTS = 4096 };

typedef struct Edges {
    double left, top, right, bottom;
} Edges;

typedef struct SimFixture {
    unsigned way; /* SIM_ flags */
    HoistMap *parsed;
    MapVariant variant; /* what `way` makes of the parsed one */
    HoistWorld *world;

    /* Body 0, after the last call. Speeds are pixels a tick. */
    HoistBody body;
    double left, right, head, feet, vx, vy;
    bool airborne;

    HoistEvent events[SIM_EVENTS]; /* since sim_set */
    size_t event_count;
} SimFixture;

/* Defines a test with a `sim` to set. List it with EVERY_WAY. */
#define SIM_TEST(name)                                                                             \
    static void name##_on(SimFixture *sim);                                                        \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_on(*state);                                                                         \
    }                                                                                              \
    static void name##_on(SimFixture *sim)

/* clang-format off */
#define ONE_WAY(name, suffix, way) {#name suffix, name, sim_setup, sim_teardown, &(unsigned){way}}
/* clang-format on */
#define AS_DRAWN(name) ONE_WAY(name, "", 0)
#define EVERY_WAY(name)                                                                            \
    AS_DRAWN(name), ONE_WAY(name, ", mirrored", SIM_MIRRORED),                                     \
        ONE_WAY(name, ", off the grid", SIM_OFF_GRID),                                             \
        ONE_WAY(name, ", mirrored and off the grid", SIM_MIRRORED | SIM_OFF_GRID)

int sim_setup(void **state);
int sim_teardown(void **state);

/* Starts afresh on a text map, at tick 0, with body 0 at the spawn. */
void sim_set(SimFixture *sim, const char *text);
void sim_set_with_rules(SimFixture *sim, const char *text, const HoistRules *rules);

/* The same, for a text that starts with the keys of a platform of this kind. */
void sim_set_lift(SimFixture *sim, const char *kind, const char *text);

/* These take no time. */
void sim_put(SimFixture *sim, double left, double feet);
void sim_push(SimFixture *sim, double vx, double vy);
void sim_command(SimFixture *sim, HoistCommand command); /* which is not mirrored */

void sim_run(SimFixture *sim, int ticks, unsigned buttons);

/* Where a platform is. It must be there. */
Edges sim_platform(const SimFixture *sim, size_t index);
bool sim_has_platform(const SimFixture *sim, size_t index);

/* How many events of this type there have been. */
size_t sim_count(const SimFixture *sim, HoistEventType type);

/* One unit, in pixels. */
#define UNIT (1.0 / HOIST_PIXEL)

/* The default tuning without gravity, so that a body keeps the vertical speed that it is given. */
#define WEIGHTLESS "[physics]\ngravity = 0\n"

#define assert_pixels(actual, expected) check_pixels(actual, expected, __FILE__, __LINE__)

static inline void check_pixels(double actual, double expected, const char *file, int line)
{
    if (actual != expected) {
        print_error("%.8f pixels, and not %.8f\n", actual, expected);
        _fail(file, line);
    }
}

#define assert_rides(sim, index)                                                                   \
    (assert_int_equal((sim)->body.platform, index),                                                \
     assert_pixels((sim)->feet, sim_platform(sim, index).top))

#define assert_on_tiles_at(sim, height)                                                            \
    (assert_int_equal((sim)->body.support, HOIST_SUPPORT_TILE), assert_pixels((sim)->feet, height))

#define assert_last_event(sim, event_type, event_index)                                            \
    (assert_true((sim)->event_count > 0),                                                          \
     assert_int_equal((sim)->events[(sim)->event_count - 1].type, event_type),                     \
     assert_int_equal((sim)->events[(sim)->event_count - 1].index, event_index))

#endif

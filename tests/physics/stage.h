/* A map drawn in a test, with one body on it, seen in pixels.
 *
 * A test is written once and run four ways: as drawn and mirrored, with the terrain as tiles and as
 * off-grid rectangles. A mirrored stage also mirrors all that goes in and comes out. */
#ifndef TESTS_PHYSICS_STAGE_H
#define TESTS_PHYSICS_STAGE_H

#include <hoist/world.h>

#include "shared/sim/map_data.h"
#include "tests/support/check.h"

enum {
    NONE = 0,
    LEFT = HOIST_BUTTON_LEFT,
    RIGHT = HOIST_BUTTON_RIGHT,
    JUMP = HOIST_BUTTON_JUMP,
    DOWN = HOIST_BUTTON_DOWN
};

enum { STAGE_MIRRORED = 1, STAGE_OFF_GRID = 2, STAGE_EVENTS = 4096 };

typedef struct Edges {
    double left, top, right, bottom;
} Edges;

typedef struct Stage {
    unsigned way; /* STAGE_ flags */
    HoistMap *parsed;
    HoistMap map; /* what `way` makes of the parsed one */
    Point *points;
    HoistWorld *world;

    /* Body 0, after the last call. Speeds are pixels a tick. */
    HoistBody body;
    double left, right, head, feet, vx, vy;
    bool airborne;

    HoistEvent events[STAGE_EVENTS]; /* since the stage was set */
    size_t event_count;
} Stage;

/* Defines a test with a `stage` to set. List it with EVERY_WAY. */
#define STAGE_TEST(name)                                                                           \
    static void name##_on(Stage *stage);                                                           \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_on(*state);                                                                         \
    }                                                                                              \
    static void name##_on(Stage *stage)

/* clang-format off */
#define ONE_WAY(name, suffix, way) {#name suffix, name, stage_setup, stage_teardown, &(unsigned){way}}
/* clang-format on */
#define AS_DRAWN(name) ONE_WAY(name, "", 0)
#define EVERY_WAY(name)                                                                            \
    AS_DRAWN(name), ONE_WAY(name, ", mirrored", STAGE_MIRRORED),                                   \
        ONE_WAY(name, ", off the grid", STAGE_OFF_GRID),                                           \
        ONE_WAY(name, ", mirrored and off the grid", STAGE_MIRRORED | STAGE_OFF_GRID)

int stage_setup(void **state);
int stage_teardown(void **state);

/* Starts afresh on a text map, at tick 0, with body 0 at the spawn. */
void stage_set(Stage *stage, const char *text);
void stage_set_with_rules(Stage *stage, const char *text, const HoistRules *rules);

/* The same, for a text that starts with the keys of a platform of this kind. */
void stage_set_lift(Stage *stage, const char *kind, const char *text);

/* These take no time. */
void stage_put(Stage *stage, double left, double feet);
void stage_push(Stage *stage, double vx, double vy);
void stage_command(Stage *stage, HoistCommand command); /* which is not mirrored */

void stage_run(Stage *stage, int ticks, unsigned buttons);

/* Where a platform is. It must be there. */
Edges stage_platform(const Stage *stage, size_t index);
bool stage_has_platform(const Stage *stage, size_t index);

/* How many events of this type there have been. */
size_t stage_count(const Stage *stage, HoistEventType type);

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

#define assert_rides(stage, index)                                                                 \
    (assert_int_equal((stage)->body.platform, index),                                              \
     assert_pixels((stage)->feet, stage_platform(stage, index).top))

#define assert_on_tiles_at(stage, height)                                                          \
    (assert_int_equal((stage)->body.support, HOIST_SUPPORT_TILE),                                  \
     assert_pixels((stage)->feet, height))

#define assert_last_event(stage, event_type, event_index)                                          \
    (assert_true((stage)->event_count > 0),                                                        \
     assert_int_equal((stage)->events[(stage)->event_count - 1].type, event_type),                 \
     assert_int_equal((stage)->events[(stage)->event_count - 1].index, event_index))

#endif

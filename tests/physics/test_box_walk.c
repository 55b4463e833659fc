/* The public, stateless box motion over slopes. Lengths here are in units. */
#include <hoist/motion.h>

#include "shared/base/macros.h"
#include "tests/support/check.h"

enum { SOLID = HOIST_TILE_SOLID, ONE_WAY = HOIST_TILE_ONE_WAY, HAZARD = HOIST_TILE_HAZARD };
enum { LEFT = HOIST_SIDE_LEFT, RIGHT = HOIST_SIDE_RIGHT, TOP = HOIST_SIDE_TOP };
enum { GROUND = HOIST_SIDE_BOTTOM, SIZE = 100 };

/* A floor at y = 1000, from x = 0 to 10,000. */
static const uint8_t tiles[] = {0, SOLID};
static const HoistGrid grid = {1, 2, 10000, 1000, tiles};

/* A ramp up at 45 degrees to a peak at (2000, 0), and a gentler one down. */
static const HoistSlope hill[] = {{1000, 2000, {1000, 0}, {1000, 1000}, SOLID},
                                  {2000, 4000, {0, 1000}, {1000, 1000}, SOLID}};

static const HoistSlope steep = {1000, 1500, {1000, 0}, {1000, 1000}, SOLID};

/* A move of a square box, and where it must end. */
typedef struct Walk {
    HoistUnits left, feet, dx, dy, end_left, end_feet;
    int sides;
    unsigned options;
} Walk;

static HoistObstacles among(const HoistSlope *slopes, size_t count)
{
    return (HoistObstacles){sizeof(HoistObstacles), &grid, .slopes = slopes, .slope_count = count};
}

static void check_walks(const Walk *walks, size_t count, HoistObstacles obstacles)
{
    for (const Walk *walk = walks; walk < walks + count; walk++) {
        HoistBox box = {walk->left, walk->feet - SIZE, SIZE, SIZE};
        int sides = hoist_box_walk(&box, walk->dx, walk->dy, &obstacles, walk->options);
        if (box.x != walk->end_left || box.y + SIZE != walk->end_feet || sides != walk->sides) {
            fail_msg("walk %td ends at %d,%d with sides %d", walk - walks, box.x, box.y + SIZE,
                     sides);
        }
    }
}

TEST(a_box_on_the_ground_follows_it_up_and_down_at_any_speed)
{
    static const Walk walks[] = {
        {0, 1000, 901, 0, 901, 999, GROUND},    {0, 1000, 1400, 5, 1400, 500, GROUND},
        {0, 1000, 1950, 0, 1950, 0, GROUND},    {0, 1000, 3001, 0, 3001, 500, GROUND},
        {0, 1000, 9000, 1, 9000, 1000, GROUND}, {9000, 1000, -7600, 0, 1400, 500, GROUND},
        {1400, 500, -1, 0, 1399, 501, GROUND},  {1400, 500, 0, 900, 1400, 500, GROUND},
    };
    check_walks(walks, COUNT_OF(walks), among(hill, 2));
}

TEST(a_box_that_rises_or_is_in_the_air_is_not_pulled_down)
{
    static const Walk walks[] = {
        {1400, 500, -300, -1, 1100, 499},       {1400, 499, -300, 0, 1100, 499},
        {1400, 499, -300, 300, 1100, 799},      {1400, 499, -300, 302, 1100, 800, GROUND},
        {1400, 499, 300, 1, 1700, 200, GROUND}, {9950, 1000, 100, 7, 10050, 1007},
    };
    check_walks(walks, COUNT_OF(walks), among(hill, 2));
}

TEST(a_steep_slope_is_a_wall_that_a_box_slides_down)
{
    static const Walk walks[] = {
        {0, 1000, 2000, 0, 900, 1000, RIGHT | GROUND},
        {0, 500, 2000, 0, 1150, 500, RIGHT},
        {1150, 500, 0, 100, 1100, 600},
        {1150, 500, 0, 9000, 900, 1000, GROUND},
    };
    check_walks(walks, COUNT_OF(walks), among(&steep, 1));
}

TEST(max_slope_says_what_is_steep)
{
    HoistObstacles obstacles = among(&steep, 1);
    obstacles.max_slope = 64 * HOIST_DEGREE;
    check_walks(&(Walk){0, 1000, 1150, 0, 1150, 500, GROUND}, 1, obstacles);
    obstacles.max_slope = 63 * HOIST_DEGREE;
    check_walks(&(Walk){0, 1000, 1150, 0, 900, 1000, RIGHT | GROUND}, 1, obstacles);
}

TEST(a_sloping_ceiling_stops_a_rise_and_a_walk)
{
    static const HoistSlope ceiling = {1000, 3000, {0, 0}, {0, 1000}, SOLID};
    static const Walk walks[] = {
        {1900, 1000, 0, -900, 1900, 600, TOP},
        {1900, 1000, 5000, 0, 2700, 1000, RIGHT | GROUND},
        {1900, 600, 0, 50, 1900, 650},
        {5000, 1000, -5000, 0, 3000, 1000, LEFT | GROUND},
    };
    check_walks(walks, COUNT_OF(walks), among(&ceiling, 1));
}

TEST(a_one_way_slope_holds_only_from_above_and_a_hazard_not_at_all)
{
    static const Walk walks[] = {
        {0, 1000, 1400, 0, 1400, 500, GROUND},
        {1400, 0, 0, 9000, 1400, 500, GROUND},
        {1400, 1000, 0, -900, 1400, 100},
        {3000, 1000, -3000, 0, 0, 1000, GROUND},
        {1400, 500, 0, 10, 1400, 510, 0, HOIST_MOVE_DROP},
    };
    HoistSlope line = {1000, 2000, {1000, 0}, {1000, 0}, ONE_WAY};
    check_walks(walks, COUNT_OF(walks), among(&line, 1));
    line.flags = HAZARD;
    check_walks(&(Walk){1400, 0, 0, 9000, 1400, 1000, GROUND}, 1, among(&line, 1));
}

TEST(a_box_on_the_ground_goes_up_a_step_of_step_up)
{
    static const HoistBox solids[] = {{1000, 970, 9000, 30}, {2000, 939, 9000, 31}};
    static const Walk walks[] = {
        {0, 1000, 1500, 0, 1500, 970, GROUND},
        {0, 1000, 5000, 0, 1900, 970, RIGHT | GROUND},
        {0, 999, 1500, 0, 900, 999, RIGHT},
    };
    HoistObstacles obstacles = {sizeof obstacles, &grid, solids, 2, .step_up = 30};
    check_walks(walks, COUNT_OF(walks), obstacles);
}

TEST(a_walk_needs_no_grid_and_no_obstacles)
{
    HoistObstacles obstacles = among(hill, 2);
    obstacles.grid = NULL;
    check_walks(&(Walk){1400, 500, 1601, 0, 3001, 500, GROUND}, 1, obstacles);

    HoistBox box = {0, 0, SIZE, SIZE};
    assert_int_equal(hoist_box_walk(&box, -5, 7, NULL, 0), 0);
    assert_true(box.x == -5 && box.y == 7);
}

TEST(the_largest_slope_and_move_do_not_overflow)
{
    enum { BIG = HOIST_MAX_SLOPE_SIZE, FAR = HOIST_MOTION_RANGE };
    static const HoistSlope ramp = {FAR - BIG, FAR, {FAR, FAR - BIG}, {FAR, FAR}, SOLID};
    static const Walk walks[] = {
        {FAR - BIG, FAR - SIZE, BIG - 2 * SIZE, 0, FAR - 2 * SIZE, FAR - BIG + SIZE, GROUND},
        {FAR - 2 * SIZE, FAR - 2 * BIG + 2 * SIZE, 0, BIG, FAR - 2 * SIZE, FAR - BIG + SIZE,
         GROUND},
    };
    check_walks(walks, COUNT_OF(walks), among(&ramp, 1));
}

TEST(a_box_overlaps_a_slope_only_past_its_edges)
{
    static const HoistSlope band = {1000, 2000, {1000, 0}, {1200, 200}, SOLID};
    static const HoistSlope line = {1000, 2000, {1000, 0}, {1000, 0}, ONE_WAY};
    static const struct {
        HoistBox touching;
        HoistUnits dx, dy; /* into the band */
    } sides[] = {{{1400, 400, SIZE, SIZE}, 0, 1},
                 {{1500, 700, SIZE, SIZE}, 0, -1},
                 {{900, 1050, SIZE, SIZE}, 1, 0},
                 {{2000, 50, SIZE, SIZE}, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        HoistBox box = sides[i].touching;
        assert_false(hoist_box_overlaps_slope(box, &band));
        box.x += sides[i].dx;
        box.y += sides[i].dy;
        assert_true(hoist_box_overlaps_slope(box, &band));
        assert_int_equal(hoist_box_overlaps_slope(box, &line), i == 0);
    }
    assert_true(hoist_box_overlaps_slope((HoistBox){0, -9000, 9000, 18000}, &line));
}

static void assert_refused(HoistBox start, HoistUnits dx, HoistUnits dy,
                           const HoistObstacles *obstacles)
{
    HoistBox box = start;
    assert_int_equal(hoist_box_walk(&box, dx, dy, obstacles, 0), HOIST_ERROR_ARGUMENT);
    assert_memory_equal(&box, &start, sizeof box);
}

static const HoistBox inside_the_hill = {1900, 500, SIZE, SIZE};

TEST(a_bad_box_or_delta_is_refused)
{
    static const HoistBox bad_boxes[] = {
        {1900, 500, 0, 1}, {1900, 500, 1, -1}, {0, 500, INT32_MAX, 1}, {1900, INT32_MIN, 1, 1}};
    HoistObstacles obstacles = among(hill, 2);
    for (size_t i = 0; i < COUNT_OF(bad_boxes); i++) {
        assert_refused(bad_boxes[i], 1, 1, &obstacles);
        assert_false(hoist_box_overlaps_slope(bad_boxes[i], hill));
    }
    assert_refused(inside_the_hill, HOIST_MAX_SLOPE_SIZE + 1, 0, &obstacles);
    assert_refused(inside_the_hill, 0, -HOIST_MAX_SLOPE_SIZE - 1, &obstacles);
    assert_refused(inside_the_hill, INT32_MIN, INT32_MAX, &obstacles);
    assert_int_equal(hoist_box_walk(NULL, 1, 1, &obstacles, 0), HOIST_ERROR_ARGUMENT);
}

TEST(a_malformed_slope_is_refused)
{
    static const HoistSlope bad_slopes[] = {
        {1950, 1950, {0, 0}, {1000, 1000}, SOLID},
        {2000, 1000, {0, 0}, {1000, 1000}, SOLID},
        {1000, 2000, {1001, 0}, {1000, 1000}, SOLID},
        {0, HOIST_MAX_SLOPE_SIZE + 1, {0, 0}, {1000, 1000}, SOLID},
        {1000, 2000, {0, 0}, {1000, HOIST_MAX_SLOPE_SIZE + 1}, SOLID},
        {INT32_MIN, INT32_MAX, {INT32_MIN, 0}, {INT32_MAX, INT32_MAX}, SOLID},
        {INT32_MAX - 9, INT32_MAX, {0, 0}, {1000, 1000}, SOLID},
    };
    for (size_t i = 0; i < COUNT_OF(bad_slopes); i++) {
        HoistObstacles obstacles = among(&bad_slopes[i], 1);
        assert_refused(inside_the_hill, 1, 1, &obstacles);
        assert_false(hoist_box_overlaps_slope(inside_the_hill, &bad_slopes[i]));
    }
    assert_false(hoist_box_overlaps_slope(inside_the_hill, NULL));
}

TEST(bad_obstacles_are_refused)
{
    const size_t size = sizeof(HoistObstacles);
    const HoistObstacles bad_obstacles[] = {
        {0, &grid},
        {size, &(HoistGrid){1, 1, 0, 1, tiles}},
        {size, .solid_count = 1},
        {size, .solids = &(HoistBox){0, 0, 0, 1}, .solid_count = 1},
        {size, .slope_count = 1},
        {size, .max_slope = -1},
        {size, .max_slope = 89 * HOIST_DEGREE + 1},
        {size, .step_up = -1},
        {size, .step_up = INT32_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(bad_obstacles); i++) {
        assert_refused(inside_the_hill, 1, 1, &bad_obstacles[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_on_the_ground_follows_it_up_and_down_at_any_speed),
        cmocka_unit_test(a_box_that_rises_or_is_in_the_air_is_not_pulled_down),
        cmocka_unit_test(a_steep_slope_is_a_wall_that_a_box_slides_down),
        cmocka_unit_test(max_slope_says_what_is_steep),
        cmocka_unit_test(a_sloping_ceiling_stops_a_rise_and_a_walk),
        cmocka_unit_test(a_one_way_slope_holds_only_from_above_and_a_hazard_not_at_all),
        cmocka_unit_test(a_box_on_the_ground_goes_up_a_step_of_step_up),
        cmocka_unit_test(a_walk_needs_no_grid_and_no_obstacles),
        cmocka_unit_test(the_largest_slope_and_move_do_not_overflow),
        cmocka_unit_test(a_box_overlaps_a_slope_only_past_its_edges),
        cmocka_unit_test(a_bad_box_or_delta_is_refused),
        cmocka_unit_test(a_malformed_slope_is_refused),
        cmocka_unit_test(bad_obstacles_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

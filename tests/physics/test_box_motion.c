/* The public, stateless box motion. Lengths here are in units, on tiles of 1,000 by 500. */
#include <hoist/motion.h>

#include "tests/support/check.h"

enum { S = HOIST_TILE_SOLID, O = HOIST_TILE_ONE_WAY, H = HOIST_TILE_HAZARD, GAME = 0x80 };

/* clang-format off */
static const uint8_t tiles[] = {
    0, 0, 0, 0, GAME,
    0, 0, 0, 0, H,
    0, S, 0, O, 0,
    0, 0, 0, 0, 0,
};
/* clang-format on */
static const HoistGrid grid = {5, 4, 1000, 500, tiles};
static const HoistGrid no_grid = {0, 0, 1, 1, NULL};

/* A move of a box of 100 by 100, and where it must end. */
typedef struct Case {
    HoistUnits x, y, dx, dy, end_x, end_y;
    int sides;
    unsigned options;
} Case;

#define check_moves(moves, on, solids, solid_count)                                                \
    check_each(moves, sizeof(moves) / sizeof *(moves), on, solids, solid_count)

static void check_each(const Case *moves, size_t count, const HoistGrid *on, const HoistBox *solids,
                       size_t solid_count)
{
    for (const Case *move = moves; move < moves + count; move++) {
        HoistBox box = {move->x, move->y, 100, 100};
        int sides =
            hoist_box_move(&box, move->dx, move->dy, on, solids, solid_count, move->options);
        if (box.x != move->end_x || box.y != move->end_y || box.w != 100 || box.h != 100 ||
            sides != move->sides) {
            fail_msg("move %td ends at %d,%d with sides %d", move - moves, box.x, box.y, sides);
        }
    }
}

TEST(a_box_stops_flush_on_every_side_at_any_speed)
{
    enum { FAR = HOIST_MOTION_RANGE };
    static const Case moves[] = {
        {-9000, 1200, FAR, 0, 900, 1200, HOIST_SIDE_RIGHT},
        {9000, 1200, -FAR, 0, 2000, 1200, HOIST_SIDE_LEFT},
        {1500, -9000, 0, FAR, 1500, 900, HOIST_SIDE_BOTTOM},
        {1500, 9000, 0, -FAR, 1500, 1500, HOIST_SIDE_TOP},
        {900, 1200, 1, 0, 900, 1200, HOIST_SIDE_RIGHT},
        {0, 901, 5000, 0, 900, 901, HOIST_SIDE_RIGHT},
    };
    check_moves(moves, &grid, NULL, 0);
    check_moves(moves, &no_grid, (&(HoistBox){1000, 1000, 1000, 500}), 1);
}

TEST(touching_is_not_hitting_and_outside_the_grid_is_empty)
{
    static const Case moves[] = {
        {800, 1200, 100, 0, 900, 1200},   {0, 900, 9000, 0, 9000, 900},
        {900, 0, 0, 9000, 900, 9000},     {2000, 9000, 0, -99999, 2000, -90999},
        {0, 1500, -9000, 0, -9000, 1500}, {900, 1200, 0, 0, 900, 1200},
    };
    check_moves(moves, &grid, NULL, 0);
}

TEST(x_comes_before_y_and_a_hit_ends_only_its_own_axis)
{
    static const Case moves[] = {
        {898, 898, 4, 4, 902, 900, HOIST_SIDE_BOTTOM},
        {898, 1200, 4, 700, 900, 1900, HOIST_SIDE_RIGHT},
        {2002, 1502, -4, -4, 1998, 1500, HOIST_SIDE_TOP},
    };
    check_moves(moves, &grid, NULL, 0);
}

TEST(the_nearest_obstacle_stops_a_box_however_thin_it_is)
{
    static const HoistBox solids[] = {{700, 0, 1, 9000}, {500, 0, 1, 9000}, {2500, 0, 1, 9000}};
    static const Case moves[] = {
        {0, 1200, 9000, 0, 400, 1200, HOIST_SIDE_RIGHT},
        {800, 1200, 9000, 0, 900, 1200, HOIST_SIDE_RIGHT},
        {800, 1200, -9000, 0, 701, 1200, HOIST_SIDE_LEFT},
    };
    check_moves(moves, &grid, solids, 3);
}

TEST(a_one_way_tile_stops_only_a_fall_onto_its_top)
{
    static const Case moves[] = {
        {3500, 0, 0, 9000, 3500, 900, HOIST_SIDE_BOTTOM},
        {3500, 900, 0, 1, 3500, 900, HOIST_SIDE_BOTTOM},
        {3500, 901, 0, 50, 3500, 951},
        {3500, 1600, 0, -1600, 3500, 0},
        {2500, 1200, 2000, 0, 4500, 1200},
        {3500, 900, 0, 50, 3500, 950, 0, HOIST_MOVE_DROP},
        {1500, 900, 0, 50, 1500, 900, HOIST_SIDE_BOTTOM, HOIST_MOVE_DROP},
    };
    check_moves(moves, &grid, NULL, 0);
}

TEST(an_overlapped_solid_does_not_block_but_lifts_a_falling_box_by_its_lower_half)
{
    static const HoistBox solid = {0, 1000, 1000, 1000};
    static const Case moves[] = {
        {500, 901, 0, 1, 500, 900, HOIST_SIDE_BOTTOM},
        {500, 950, 7, 30, 507, 900, HOIST_SIDE_BOTTOM},
        {500, 951, 7, 30, 507, 981},
        {500, 920, 900, 0, 1400, 920},
        {500, 920, 0, -5, 500, 915},
        {500, 1500, -900, 900, -400, 2400},
    };
    check_moves(moves, &no_grid, &solid, 1);
}

TEST(a_box_is_lifted_onto_the_highest_solid_that_it_has_room_on)
{
    static const HoistBox solids[] = {
        {0, 1620, 3000, 99}, {0, 1599, 3000, 99}, {0, 1400, 100, 121}};
    static const Case moves[] = {
        {2500, 1530, 0, 5, 2500, 1499, HOIST_SIDE_BOTTOM},
        {1500, 1530, 0, 5, 1500, 1520, HOIST_SIDE_BOTTOM},
        {0, 1530, 0, 5, 0, 1535},
    };
    check_moves(moves, &grid, solids, 3);
}

TEST(what_is_out_of_range_is_an_error_and_moves_nothing)
{
    const HoistBox start = {0, 0, 100, 100};
    const HoistBox bad_boxes[] = {
        {0, 0, 0, 1}, {0, 0, 1, -1}, {INT32_MAX, 0, INT32_MAX, 1}, {0, INT32_MIN, 1, 1}};
    const HoistGrid bad_grids[] = {
        {1, 1, 0, 1, tiles}, {-1, 1, 1, 1, tiles}, {1, 1, 1, 1, NULL}, {4, 1, INT32_MAX, 1, tiles}};
    HoistBox box = start;
    for (size_t i = 0; i < 4; i++) {
        HoistBox bad = bad_boxes[i];
        assert_int_equal(hoist_box_move(&bad, 1, 1, &grid, NULL, 0, 0), HOIST_ERROR_ARGUMENT);
        assert_int_equal(hoist_box_move(&box, 1, 1, &grid, &bad, 1, 0), HOIST_ERROR_ARGUMENT);
        assert_int_equal(hoist_box_move(&box, 1, 1, &bad_grids[i], NULL, 0, 0),
                         HOIST_ERROR_ARGUMENT);
        assert_false(hoist_box_is_on_ground(bad, &grid, NULL, 0, 0));
        assert_int_equal(hoist_box_touched_flags(bad, &grid), 0);
        assert_false(hoist_grid_is_solid_at(&bad_grids[i], 0, 0));
    }
    assert_int_equal(hoist_box_move(&box, HOIST_MOTION_RANGE + 1, 0, &grid, NULL, 0, 0),
                     HOIST_ERROR_ARGUMENT);
    assert_int_equal(hoist_box_move(&box, 0, INT32_MIN, &grid, NULL, 0, 0), HOIST_ERROR_ARGUMENT);
    assert_int_equal(hoist_box_move(&box, 1, 1, NULL, NULL, 0, 0), HOIST_ERROR_ARGUMENT);
    assert_int_equal(hoist_box_move(&box, 1, 1, &grid, NULL, 1, 0), HOIST_ERROR_ARGUMENT);
    assert_memory_equal(&box, &start, sizeof box);
}

static bool on_ground(HoistUnits x, HoistUnits feet, unsigned options)
{
    static const HoistBox solid = {6000, 1000, 1000, 1};
    return hoist_box_is_on_ground((HoistBox){x, feet - 100, 100, 100}, &grid, &solid, 1, options);
}

TEST(ground_is_what_lies_less_than_a_pixel_below)
{
    static const HoistUnits lefts[] = {1000, 3000, 6000}; /* a tile, a one-way tile and a solid */
    for (size_t i = 0; i < 3; i++) {
        assert_true(on_ground(lefts[i] - 99, 1000, 0));
        assert_false(on_ground(lefts[i] - 100, 1000, 0));
        assert_true(on_ground(lefts[i] + 999, 1001 - HOIST_PIXEL, 0));
        assert_false(on_ground(lefts[i], 1000 - HOIST_PIXEL, 0));
        assert_int_equal(on_ground(lefts[i], 1000, HOIST_MOVE_DROP), i != 1);
    }
    assert_false(on_ground(3000, 1001, 0));
    assert_false(on_ground(4000, 500, 0));
}

TEST(only_solid_tiles_are_solid_at_a_point)
{
    assert_true(hoist_grid_is_solid_at(&grid, 1000, 1000));
    assert_true(hoist_grid_is_solid_at(&grid, 1999, 1499));
    assert_false(hoist_grid_is_solid_at(&grid, 2000, 1499));
    assert_false(hoist_grid_is_solid_at(&grid, 1999, 1500));
    assert_false(hoist_grid_is_solid_at(&grid, 3500, 1000));
    assert_false(hoist_grid_is_solid_at(&grid, -1, -1));
    assert_false(hoist_grid_is_solid_at(&grid, INT32_MAX, INT32_MIN));
}

TEST(touched_flags_are_those_of_every_overlapped_tile)
{
    assert_int_equal(hoist_box_touched_flags((HoistBox){2000, 0, 2000, 1000}, &grid), 0);
    assert_int_equal(hoist_box_touched_flags((HoistBox){2000, 0, 2001, 1000}, &grid), GAME | H);
    assert_int_equal(hoist_box_touched_flags((HoistBox){1999, 0, 2001, 1001}, &grid), S | O);
    assert_int_equal(hoist_box_touched_flags((HoistBox){-5, -5, INT32_MAX, INT32_MAX}, &grid),
                     S | O | H | GAME);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_stops_flush_on_every_side_at_any_speed),
        cmocka_unit_test(touching_is_not_hitting_and_outside_the_grid_is_empty),
        cmocka_unit_test(x_comes_before_y_and_a_hit_ends_only_its_own_axis),
        cmocka_unit_test(the_nearest_obstacle_stops_a_box_however_thin_it_is),
        cmocka_unit_test(a_one_way_tile_stops_only_a_fall_onto_its_top),
        cmocka_unit_test(
            an_overlapped_solid_does_not_block_but_lifts_a_falling_box_by_its_lower_half),
        cmocka_unit_test(a_box_is_lifted_onto_the_highest_solid_that_it_has_room_on),
        cmocka_unit_test(what_is_out_of_range_is_an_error_and_moves_nothing),
        cmocka_unit_test(ground_is_what_lies_less_than_a_pixel_below),
        cmocka_unit_test(only_solid_tiles_are_solid_at_a_point),
        cmocka_unit_test(touched_flags_are_those_of_every_overlapped_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

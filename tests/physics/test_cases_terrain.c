/* The classic faults of tile collision, by their numbers in docs/physics.md. */
#include "tests/physics/stage.h"

enum { FLIGHT_TICKS = 60 };

static const char open_air[] = "[grid]\n"
                               "..\n"
                               "..\n"
                               "..\n"
                               "..\n"
                               "..\n"
                               "S.\n"
                               "##\n";

/* Holds jump, and notes the height of the feet on each tick up to the peak. Returns the count. */
static int ascend(Stage *stage, double heights[FLIGHT_TICKS])
{
    double ground = stage->feet;
    int count = 0;
    do {
        stage_run(stage, 1, JUMP);
        assert_true(stage->airborne);
        heights[count++] = ground - stage->feet;
    } while (stage->vy < 0);
    return count;
}

STAGE_TEST(case_02_jump_one_unit_short_of_a_one_way_top_falls_back)
{
    double heights[FLIGHT_TICKS];
    stage_set(stage, open_air);
    double peak = heights[ascend(stage, heights) - 2];

    for (int short_by = 1; short_by >= 0; short_by--) {
        stage_set(stage, "[grid]\n"
                         "..\n"
                         "==\n"
                         "..\n"
                         "..\n"
                         "..\n"
                         "S.\n"
                         "##\n");
        stage_put(stage, 2, 16 + peak + short_by * UNIT);
        stage_push(stage, 0, -7);
        double highest = stage->feet;
        for (int tick = 0; tick < FLIGHT_TICKS; tick++) {
            stage_run(stage, 1, NONE);
            highest = stage->feet < highest ? stage->feet : highest;
        }
        assert_pixels(highest, 16 + short_by * UNIT);
        assert_on_tiles_at(stage, short_by ? 96 : 16);
    }
}

STAGE_TEST(case_03_jump_through_three_ledges_rises_as_in_open_air)
{
    double open[FLIGHT_TICKS];
    double through[FLIGHT_TICKS];
    stage_set(stage, open_air);
    int count = ascend(stage, open);

    stage_set(stage, "[grid]\n"
                     "..\n"
                     "..\n"
                     "..\n"
                     "==\n"
                     "==\n"
                     "=S\n"
                     "##\n");
    stage_put(stage, 2, 96);
    assert_int_equal(ascend(stage, through), count);
    assert_memory_equal(through, open, (size_t)count * sizeof *open);
    assert_int_equal(stage->event_count, 0);
    stage_run(stage, FLIGHT_TICKS, NONE);
    assert_on_tiles_at(stage, 48);
}

STAGE_TEST(case_04_fall_into_the_side_of_a_ledge_or_cloud_is_unaffected)
{
    static const char *const maps[] = {
        "[grid]\n"
        "S.....\n"
        "......\n"
        "......\n",
        "[grid]\n"
        "S.....\n"
        "..==..\n"
        "......\n",
        "[platform cloud]\n"
        "size = 2 1\n"
        "at = 2 1\n"
        "[grid]\n"
        "S.....\n"
        "......\n"
        "......\n",
    };
    enum { TICKS = 10 };
    Edges free_fall[TICKS];
    for (size_t map = 0; map < 3; map++) {
        stage_set(stage, maps[map]);
        stage_put(stage, 20, 16 + UNIT);
        stage_push(stage, 2, 0);
        for (int tick = 0; tick < TICKS; tick++) {
            stage_run(stage, 1, RIGHT);
            if (map == 0) {
                free_fall[tick] = (Edges){.left = stage->left, .bottom = stage->feet};
            }
            assert_pixels(stage->left, free_fall[tick].left);
            assert_pixels(stage->feet, free_fall[tick].bottom);
        }
        assert_pixels(stage->left, 40);
    }
}

static const char shaft[] = "[grid]\n"
                            "############\n"
                            "...........#\n"
                            "...........#\n"
                            "...........#\n"
                            "...........#\n"
                            "...........#\n"
                            "S..........#\n"
                            "############\n";

STAGE_TEST(case_12_holding_into_a_wall_never_snags_on_its_seams)
{
    /* Up the wall and down again, against the same flight in the open. */
    double open[FLIGHT_TICKS];
    stage_set(stage, shaft);
    for (int tick = 0; tick < FLIGHT_TICKS; tick++) {
        stage_run(stage, 1, JUMP);
        open[tick] = stage->feet;
    }
    stage_set(stage, shaft);
    stage_put(stage, 164, 112);
    for (int tick = 0; tick < FLIGHT_TICKS; tick++) {
        stage_run(stage, 1, JUMP | RIGHT);
        assert_pixels(stage->feet, open[tick]);
        assert_pixels(stage->right, 176);
    }
}

STAGE_TEST(case_12_running_along_a_floor_or_ceiling_never_snags_on_its_seams)
{
    for (int ceiling = 0; ceiling <= 1; ceiling++) {
        stage_set(stage, shaft);
        stage_push(stage, 2, 0);
        for (int tick = 1; tick <= 80; tick++) {
            stage_push(stage, 0, ceiling ? -100 : 0);
            stage_run(stage, 1, RIGHT);
            assert_pixels(stage->left, 2 + 2 * tick);
            assert_pixels(stage->feet, ceiling ? 30 : 112);
            assert_int_equal(stage->airborne, ceiling);
        }
    }
}

STAGE_TEST(case_13_diagonal_move_at_a_corner_leaves_no_overlap)
{
    for (int way = -1; way <= 1; way += 2) {
        stage_set(stage, WEIGHTLESS "run_speed = 240\n"
                                    "[grid]\n"
                                    "S....\n"
                                    ".....\n"
                                    "..#..\n"
                                    ".....\n"
                                    ".....\n");
        stage_put(stage, 18, way > 0 ? 30 : 64);
        stage_push(stage, 4, 4 * way);
        stage_run(stage, 1, RIGHT);
        assert_pixels(stage->left, 22);
        assert_pixels(way > 0 ? stage->feet : stage->head, way > 0 ? 32 : 48);
    }
}

STAGE_TEST(case_14_lone_tile_at_the_waist_blocks_a_tall_body)
{
    stage_set(stage, "[physics]\n"
                     "body = 12 40\n"
                     "[grid]\n"
                     "......\n"
                     "...#..\n"
                     "S.....\n"
                     "######\n");
    stage_run(stage, 60, RIGHT);
    assert_pixels(stage->right, 48);
    assert_pixels(stage->vx, 0);
}

STAGE_TEST(case_14_lone_tile_at_the_middle_blocks_a_wide_body)
{
    for (int way = -1; way <= 1; way += 2) {
        stage_set(stage, WEIGHTLESS "body = 40 12\n"
                                    "[grid]\n"
                                    ".S.\n"
                                    "...\n"
                                    ".#.\n"
                                    "...\n"
                                    "...\n");
        stage_put(stage, 4, way > 0 ? 16 : 80);
        stage_push(stage, 0, 3 * way);
        stage_run(stage, 20, NONE);
        assert_pixels(way > 0 ? stage->feet : stage->head, way > 0 ? 32 : 48);
    }
}

STAGE_TEST(case_15_fast_fall_stops_flush_from_every_offset)
{
    stage_set(stage, WEIGHTLESS "[platform thin]\n"
                                "size = 1 0.0625\n"
                                "at = 4 1\n"
                                "[grid]\n"
                                "S....\n"
                                "#.=..\n"
                                ".....\n");
    for (int column = 0; column <= 4; column += 2) {
        for (int offset = 1; offset <= 40 * HOIST_PIXEL; offset++) {
            stage->event_count = 0;
            stage_put(stage, 16 * column + 2, 16 - offset * UNIT);
            stage_push(stage, 0, 40);
            stage_run(stage, 1, NONE);
            assert_pixels(stage->feet, 16);
            assert_pixels(stage->vy, 0);
            assert_last_event(stage, HOIST_EVENT_LANDED, column == 4 ? 0 : -1);
        }
    }
}

STAGE_TEST(case_15_fast_rise_and_run_stop_flush_from_every_offset)
{
    stage_set(stage, WEIGHTLESS "run_speed = 2400\n"
                                "[grid]\n"
                                "S...#...\n"
                                "........\n"
                                "........\n"
                                "........\n"
                                "........\n");
    for (int offset = 0; offset < 40 * HOIST_PIXEL; offset += 7) {
        stage_put(stage, 52 - offset * UNIT, 15);
        stage_push(stage, 40, 0);
        stage_run(stage, 1, RIGHT);
        assert_pixels(stage->right, 64);

        stage_put(stage, 66, 30 + offset * UNIT);
        stage_push(stage, 0, -40);
        stage_run(stage, 1, NONE);
        assert_pixels(stage->head, 16);
    }
}

STAGE_TEST(case_16_crossing_a_hazard_in_one_tick_is_one_death)
{
    static const struct {
        double left, feet, vx, vy;
    } crossings[] = {{66, 40, 0, 48}, {66, 86, 0, -48}, {44, 62, 48, 0}};
    for (size_t i = 0; i < 3; i++) {
        stage_set(stage, WEIGHTLESS "run_speed = 2880\n"
                                    "[grid]\n"
                                    "S........\n"
                                    ".........\n"
                                    ".........\n"
                                    "....^....\n"
                                    ".........\n"
                                    ".........\n"
                                    ".........\n");
        stage_put(stage, crossings[i].left, crossings[i].feet);
        stage_push(stage, crossings[i].vx, crossings[i].vy);
        stage_run(stage, 1, crossings[i].vx > 0 ? RIGHT : NONE);
        assert_last_event(stage, HOIST_EVENT_DIED, HOIST_DEATH_HAZARD);
        stage_run(stage, 30, NONE);
        assert_int_equal(stage->body.deaths, 1);
        assert_pixels(stage->left, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(case_02_jump_one_unit_short_of_a_one_way_top_falls_back),
        EVERY_WAY(case_03_jump_through_three_ledges_rises_as_in_open_air),
        EVERY_WAY(case_04_fall_into_the_side_of_a_ledge_or_cloud_is_unaffected),
        EVERY_WAY(case_12_holding_into_a_wall_never_snags_on_its_seams),
        EVERY_WAY(case_12_running_along_a_floor_or_ceiling_never_snags_on_its_seams),
        EVERY_WAY(case_13_diagonal_move_at_a_corner_leaves_no_overlap),
        EVERY_WAY(case_14_lone_tile_at_the_waist_blocks_a_tall_body),
        EVERY_WAY(case_14_lone_tile_at_the_middle_blocks_a_wide_body),
        EVERY_WAY(case_15_fast_fall_stops_flush_from_every_offset),
        EVERY_WAY(case_15_fast_rise_and_run_stop_flush_from_every_offset),
        EVERY_WAY(case_16_crossing_a_hazard_in_one_tick_is_one_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

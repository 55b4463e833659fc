/* The classic faults of pushing and crushing, by their numbers in docs/physics.md. */
#include <stdio.h>

#include "tests/physics/sim_fixture.h"

SIM_TEST(case_08_sideways_push_leaves_a_fall_alone)
{
    static const char map[] = "[platform wall]\n"
                              "kind = solid\n"
                              "size = 1 9\n"
                              "speed = 120\n"
                              "direction = right\n"
                              "range = 0 4\n"
                              "at = 0 0\n"
                              "[grid]\n"
                              "......S\n"
                              ".......\n"
                              ".......\n"
                              ".......\n"
                              ".......\n"
                              ".......\n";
    double free_fall[15];
    sim_set(sim, map);
    for (int tick = 0; tick < 15; tick++) {
        sim_run(sim, 1, NONE);
        free_fall[tick] = sim->feet;
    }
    sim_set(sim, map);
    sim_put(sim, 17, 16);
    for (int tick = 0; tick < 15; tick++) {
        sim_run(sim, 1, NONE);
        assert_pixels(sim->left, sim_platform(sim, 0).right);
        assert_pixels(sim->feet, free_fall[tick]);
    }
}

SIM_TEST(case_11_solid_lifts_its_rider_into_a_ceiling_and_never_into_the_wall)
{
    sim_set(sim, "[platform lift]\n"
                 "kind = solid\n"
                 "speed = 100\n"
                 "direction = up\n"
                 "range = -9 0\n"
                 "at = 2 3\n"
                 "[grid]\n"
                 "####\n"
                 "...#\n"
                 "...#\n"
                 "S..#\n"
                 "####\n");
    sim_put(sim, 36, 48);
    while (sim_platform(sim, 0).top >= 30) {
        assert_rides(sim, 0);
        assert_pixels(sim->right, 48);
        sim_run(sim, 1, RIGHT);
    }
    assert_last_event(sim, HOIST_EVENT_DIED, HOIST_DEATH_CRUSHED);
    assert_pixels(sim->left, 2);
    assert_pixels(sim->vx, 0);
    sim_run(sim, 60, NONE);
    assert_int_equal(sim->body.deaths, 1);
}

/* Sets a room with a body at its middle, and a solid that sets off toward it from the left, from
 * above or from below. Unhindered, it would go `travel` pixels. */
static void set_press(SimFixture *sim, int side, double thickness, int speed, double travel)
{
    const double t = thickness / 16;
    const double sizes[][2] = {{t, 3}, {3, t}, {3, t}};
    const double places[][2] = {{2 - t, 3}, {3, 2 - t}, {3, 7}};
    const double paths[][2] = {{travel / 16, 0}, {0, travel / 16}, {0, -travel / 16}};
    char text[1024];
    snprintf(text, sizeof text,
             WEIGHTLESS "body = 16 16\n"
                        "[platform press]\n"
                        "kind = solid\n"
                        "size = %.12f %.12f\n"
                        "at = %.12f %.12f\n"
                        "path = 0 0, %.12f %.12f\n"
                        "speed = %d\n"
                        "wait = 9\n"
                        "[grid]\n"
                        "#########\n"
                        "#S......#\n"
                        "#.......#\n"
                        "#.......#\n"
                        "#.......#\n"
                        "#.......#\n"
                        "#.......#\n"
                        "#.......#\n"
                        "#########\n",
             sizes[side][0], sizes[side][1], places[side][0], places[side][1], paths[side][0],
             paths[side][1], speed * HOIST_TICK_RATE);
    sim_set(sim, text);
    sim_put(sim, 64, 80);
}

/* From the face of the press to the body. */
static double gap_ahead(const SimFixture *sim, int side)
{
    Edges press = sim_platform(sim, 0);
    const double gaps[] = {sim->left - press.right, sim->head - press.bottom,
                           press.top - sim->feet};
    return gaps[side];
}

SIM_TEST(case_19_thin_fast_solid_pushes_a_body_ahead_of_it)
{
    for (int side = 0; side < 3; side++) {
        set_press(sim, side, 2, 20, 70);
        for (int tick = 1; tick <= 5; tick++) {
            sim_run(sim, 1, NONE);
            assert_pixels(gap_ahead(sim, side), tick == 1 ? 12 : 0);
            assert_pixels(side == 0 ? sim->feet : sim->left, side == 0 ? 80 : 64);
        }
        assert_int_equal(sim->body.deaths, 0);
    }
}

SIM_TEST(case_19_big_solid_rising_diagonally_lifts_and_does_not_throw)
{
    sim_set(sim, "[platform block]\n"
                 "kind = solid\n"
                 "size = 4 4\n"
                 "speed = 300\n"
                 "path = 0 0, 3 -4\n"
                 "at = 0 5.125\n"
                 "[grid]\n"
                 "........\n"
                 "........\n"
                 "........\n"
                 "........\n"
                 "..S.....\n"
                 "########\n");
    sim_run(sim, 1, NONE);
    assert_rides(sim, 0);
    assert_pixels(sim->left, 34);
    sim_run(sim, 10, NONE);
    assert_rides(sim, 0);
    assert_pixels(sim->left, 64);
}

SIM_TEST(case_20_crusher_over_the_spawn_kills_once)
{
    static const char *const maps[] = {
        "[platform crusher]\n"
        "kind = solid\n"
        "size = 3 2\n"
        "speed = 60\n"
        "direction = down\n"
        "range = 0 2\n"
        "at = 0 0\n"
        "[grid]\n"
        "...\n"
        "...\n"
        "...\n"
        ".S.\n"
        "###\n",
        "[platform crusher]\n"
        "kind = solid\n"
        "size = 2 1\n"
        "speed = 60\n"
        "direction = right\n"
        "range = 0 2\n"
        "at = 0 0\n"
        "[grid]\n"
        "...S#\n"
        "#####\n",
        "[platform crusher]\n"
        "kind = solid\n"
        "size = 3 2\n"
        "speed = 60\n"
        "direction = up\n"
        "range = -2 0\n"
        "at = 0 3\n"
        "[physics]\n"
        "body = 12 16\n"
        "[grid]\n"
        "###\n"
        ".S.\n"
        "###\n",
    };
    for (size_t i = 0; i < 3; i++) {
        sim_set(sim, maps[i]);
        for (uint32_t pass = 1; pass <= 3; pass++) {
            sim_run(sim, 64, NONE);
            assert_int_equal(sim->body.deaths, pass);
        }
    }
}

SIM_TEST(exact_fit_survives_and_one_unit_less_is_a_crush)
{
    for (int side = 0; side < 3; side++) {
        for (int over = 0; over <= 1; over++) {
            set_press(sim, side, 16, 3, 80 + over * UNIT);
            sim_run(sim, 60, NONE);
            assert_int_equal(sim->body.deaths, over);
        }
    }
}

SIM_TEST(two_solids_crush_between_them_and_so_does_the_edge_of_the_map)
{
    static const char *const maps[] = {
        "[platform press]\n"
        "kind = solid\n"
        "size = 1 1\n"
        "speed = 60\n"
        "direction = right\n"
        "range = 0 3\n"
        "at = 0 0\n"
        "[platform anvil]\n"
        "kind = solid\n"
        "size = 1 1\n"
        "at = 3 0\n"
        "[grid]\n"
        "..S..\n"
        "#####\n",
        "[platform press]\n"
        "kind = solid\n"
        "size = 1 1\n"
        "speed = 60\n"
        "direction = right\n"
        "range = 0 3\n"
        "at = 0 0\n"
        "[grid]\n"
        "..S\n"
        "###\n",
    };
    for (size_t i = 0; i < 2; i++) {
        sim_set(sim, maps[i]);
        sim_run(sim, 20, NONE);
        assert_pixels(sim->left, 36);
        sim_run(sim, 1, NONE);
        assert_last_event(sim, HOIST_EVENT_DIED, HOIST_DEATH_CRUSHED);
    }
}

SIM_TEST(solid_pushes_a_body_through_a_one_way_tile_and_a_cloud)
{
    for (int left = 2; left <= 18; left += 16) {
        sim_set(sim, "[platform press]\n"
                     "kind = solid\n"
                     "size = 2 1\n"
                     "speed = 90\n"
                     "direction = down\n"
                     "range = 0 2\n"
                     "at = 0 0\n"
                     "[platform cloud]\n"
                     "at = 1 2\n"
                     "[grid]\n"
                     "..\n"
                     "S.\n"
                     "=.\n"
                     "..\n"
                     "..\n"
                     "##\n");
        sim_put(sim, left, 32);
        sim_run(sim, 40, NONE);
        assert_on_tiles_at(sim, 80);
        assert_int_equal(sim->body.deaths, 0);
    }
}

SIM_TEST(solid_that_only_clips_a_cornered_body_goes_by_in_y_then_x)
{
    sim_set(sim, "[platform press]\n"
                 "kind = solid\n"
                 "size = 1 1\n"
                 "speed = 300\n"
                 "path = 0 0, 3 -4\n"
                 "at = 0 1.25\n"
                 "[grid]\n"
                 "..#\n"
                 "..#\n"
                 ".S#\n"
                 "###\n");
    sim_put(sim, 20, 48);
    sim_command(sim, (HoistCommand){HOIST_COMMAND_RESIZE, 0, 12 * HOIST_PIXEL, 18 * HOIST_PIXEL});
    sim_run(sim, 4, NONE);
    assert_int_equal(sim->body.deaths, 0);
    assert_pixels(sim->right, 32);
}

SIM_TEST(near_miss_that_whole_ticks_would_make_a_crush_is_survived)
{
    /* In one tick, a ram would push the body into a low wall, and a lift into a low ceiling. Moving
     * together, they take it through the gap between the two. */
    sim_set(sim, WEIGHTLESS "body = 8 8\n"
                            "[platform ram]\n"
                            "kind = solid\n"
                            "size = 1 4\n"
                            "speed = 1920\n"
                            "direction = right\n"
                            "range = 0 2\n"
                            "wait = 9\n"
                            "at = -1 0\n"
                            "[platform lift]\n"
                            "kind = solid\n"
                            "size = 5 1\n"
                            "speed = 1920\n"
                            "direction = up\n"
                            "range = -2 0\n"
                            "wait = 9\n"
                            "at = 0 4\n"
                            "[grid]\n"
                            "#...S\n"
                            "#....\n"
                            ".....\n"
                            "..###\n");
    sim_put(sim, 0, 64);
    sim_run(sim, 1, NONE);
    assert_int_equal(sim->body.deaths, 0);
    assert_pixels(sim->left, 32);
    assert_rides(sim, 1);
}

SIM_TEST(solid_blocks_a_run_and_a_jump_and_holds_a_body_that_holds_down)
{
    sim_set(sim, "[platform block]\n"
                 "kind = solid\n"
                 "size = 1 1\n"
                 "at = 0 0, 2 2\n"
                 "[grid]\n"
                 "....\n"
                 "....\n"
                 "S...\n"
                 "####\n");
    sim_run(sim, 3, JUMP);
    assert_pixels(sim->head, 16);
    assert_pixels(sim->vy, 0);
    sim_run(sim, 40, RIGHT);
    assert_pixels(sim->right, 32);
    assert_pixels(sim->vx, 0);
    sim_put(sim, 34, 30);
    sim_run(sim, 20, DOWN);
    assert_rides(sim, 1);
}

SIM_TEST(runner_follows_a_receding_solid_smoothly)
{
    sim_set(sim, "[platform block]\n"
                 "kind = solid\n"
                 "size = 1 1\n"
                 "speed = 60\n"
                 "direction = right\n"
                 "range = 0 5\n"
                 "at = 1 0\n"
                 "[grid]\n"
                 "S......\n"
                 "#######\n");
    sim_run(sim, 12, RIGHT);
    for (int tick = 0; tick < 40; tick++) {
        sim_run(sim, 1, RIGHT);
        assert_pixels(sim->right, sim_platform(sim, 0).left);
    }
}

SIM_TEST(upward_push_counts_toward_a_rise)
{
    sim_set(sim, WEIGHTLESS "[platform lift]\n"
                            "kind = solid\n"
                            "speed = 120\n"
                            "direction = up\n"
                            "range = -4 0\n"
                            "at = 0 1\n"
                            "[grid]\n"
                            "S\n"
                            ".\n");
    sim_put(sim, 2, 15);
    sim_push(sim, 0, -3);
    sim_run(sim, 1, NONE);
    assert_pixels(sim->feet, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(case_08_sideways_push_leaves_a_fall_alone),
        EVERY_WAY(case_11_solid_lifts_its_rider_into_a_ceiling_and_never_into_the_wall),
        EVERY_WAY(case_19_thin_fast_solid_pushes_a_body_ahead_of_it),
        EVERY_WAY(case_19_big_solid_rising_diagonally_lifts_and_does_not_throw),
        EVERY_WAY(case_20_crusher_over_the_spawn_kills_once),
        EVERY_WAY(exact_fit_survives_and_one_unit_less_is_a_crush),
        EVERY_WAY(two_solids_crush_between_them_and_so_does_the_edge_of_the_map),
        EVERY_WAY(solid_pushes_a_body_through_a_one_way_tile_and_a_cloud),
        EVERY_WAY(solid_that_only_clips_a_cornered_body_goes_by_in_y_then_x),
        EVERY_WAY(near_miss_that_whole_ticks_would_make_a_crush_is_survived),
        EVERY_WAY(solid_blocks_a_run_and_a_jump_and_holds_a_body_that_holds_down),
        EVERY_WAY(runner_follows_a_receding_solid_smoothly),
        EVERY_WAY(upward_push_counts_toward_a_rise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

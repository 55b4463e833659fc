/* Stacks of bodies on platforms, belts and springs. */
#include <math.h>

#include "tests/physics/hills.h"
#include "tests/physics/stack.h"

SIM_TEST(crates_that_the_map_stacks_are_carried_from_the_first_tick)
{
    sim_set_lift(sim, "cloud",
                 "speed = 600\n"
                 "path = 5 0\n"
                 "at = 1 3\n"
                 "[grid]\n"
                 ".B.....\n"
                 ".B.....\n"
                 "SB.....\n"
                 "#......\n");
    for (int tick = 0; tick < 20; tick++) {
        sim_run(sim, 1, NONE);
        for (int i = 0; i < 3; i++) {
            assert_body_at(sim, CRATE(i), sim_platform(sim, 0).left, 16 + 16 * i);
        }
    }
}

SIM_TEST(a_jump_from_a_stack_gains_the_rise_of_the_platform_under_it)
{
    static const char lift[] = COLLIDING "[platform lift]\n"
                                         "speed = 180\n"
                                         "path = 0 -20\n"
                                         "at = 0 1\n"
                                         "[grid]\n"
                                         "S.B\n"
                                         "###\n";
    sim_set(sim, lift);
    sim_set(sim_twin(sim), lift);
    sim_put(sim, 2, -14);
    sim_add(sim, 1, 2, 16);
    sim_put_body(sim, CRATE(0), 0, 2);
    sim_run_with_twin(sim, 5, NONE);
    for (int tick = 0; tick < 25; tick++) {
        sim_run_with_twin(sim, 1, JUMP);
        assert_body_at(sim, 0, 2, sim->twin->feet - 30);
        assert_pixels(sim->vy, sim->twin->vy);
    }
}

SIM_TEST(a_belt_carries_a_whole_stack_once)
{
    sim_set(sim, COLLIDING "[tile >]\n"
                           "belt = 90\n"
                           "[grid]\n"
                           "S.......\n"
                           ">>>>>>>>\n");
    stack_players(sim, 3);
    for (int tick = 1; tick <= 90; tick++) {
        sim_run(sim, 1, NONE);
        assert_body_at(sim, 0, fmin(2 + 1.5 * tick, 116), 16);
        assert_stacked(sim, 3);
    }
}

SIM_TEST(a_spring_throws_a_whole_stack_as_it_throws_one_body)
{
    static const char spring[] = COLLIDING "[tile j]\n"
                                           "bounce = 500\n"
                                           "[grid]\n"
                                           "S.\n"
                                           "jj\n";
    sim_set(sim, spring);
    sim_set(sim_twin(sim), spring);
    stack_players(sim, 3);
    for (int tick = 0; tick < 130; tick++) {
        sim_run_with_twin(sim, 1, NONE);
        assert_same_as_twin(sim);
        assert_stacked(sim, 3);
    }
}

SIM_TEST(a_cloud_scoops_up_a_stack_and_sets_it_down)
{
    static const char cloud[] = COLLIDING "[platform lift]\n"
                                          "speed = 200\n"
                                          "path = 0 -5\n"
                                          "at = 0 2\n"
                                          "[grid]\n"
                                          "S.\n"
                                          "##\n"
                                          "##\n";
    sim_set(sim, cloud);
    sim_set(sim_twin(sim), cloud);
    stack_players(sim, 3);
    for (int tick = 0; tick < 130; tick++) {
        sim_run_with_twin(sim, 1, NONE);
        assert_same_as_twin(sim);
        assert_stacked(sim, 3);
    }
}

SIM_TEST(a_cloud_that_lifts_a_stack_into_a_ceiling_passes_through_it)
{
    sim_set(sim, COLLIDING "[platform lift]\n"
                           "speed = 60\n"
                           "path = 0 -3\n"
                           "wait = 9\n"
                           "at = 0 4\n"
                           "[grid]\n"
                           "##\n"
                           "..\n"
                           "..\n"
                           "S.\n"
                           "##\n");
    stack_players(sim, 1);
    for (int tick = 0; tick < 70; tick++) {
        sim_run(sim, 1, NONE);
        assert_pixels(sim_body(sim, 1).left, 2);
        assert_true(sim_body(sim, 1).feet <= sim->head);
    }
    assert_on_tiles_at(sim, 64);
    assert_int_equal(sim_count(sim, HOIST_EVENT_DIED), 0);
}

SIM_TEST(a_piston_pushes_a_stack_over_a_hill_by_its_foot)
{
    for (size_t speed = 1; speed < HILL_SPEED_COUNT; speed++) {
        sim_setf(sim,
                 COLLIDING "[platform piston]\nkind = solid\nsize = 1 1\nat = 0 1.5\n"
                           "speed = %d\npath = 8 0\nwait = 9\n"
                           "[slope]\npoints = 0 0, 2 -0.4, 5 0\nat = 3 2\n"
                           "[grid]\n"
                           "............\n"
                           ".S..........\n"
                           "############\n",
                 hill_speeds[speed]);
        stack_players(sim, 3);
        while (sim_platform(sim, 0).left < 128) {
            sim_run(sim, 1, NONE);
            assert_pixels(sim->left, fmax(sim_platform(sim, 0).right, 18));
            assert_on_ground(sim, 0);
            assert_stacked(sim, 3);
        }
    }
}

SIM_TEST(a_piston_pushes_a_load_off_its_carrier)
{
    sim_set(sim, COLLIDING "[platform piston]\n"
                           "kind = solid\n"
                           "speed = 60\n"
                           "path = 2 0\n"
                           "at = 0 0.5\n"
                           "[grid]\n"
                           ".....\n"
                           ".S...\n"
                           "#####\n");
    stack_players(sim, 1);
    for (int tick = 1; tick <= 30; tick++) {
        sim_run(sim, 1, NONE);
        assert_body_at(sim, 0, 18, 32);
        if (tick < 14) {
            assert_body_at(sim, 1, fmax(16 + tick, 18), 18);
        }
    }
    assert_pixels(sim_body(sim, 1).feet, 32);
}

SIM_TEST(a_wall_scrapes_the_top_off_a_stack_on_a_ferry)
{
    sim_set(sim, COLLIDING "[platform ferry]\n"
                           "speed = 150\n"
                           "path = 7 0\n"
                           "at = 0 3\n"
                           "[grid]\n"
                           "...###..\n"
                           "........\n"
                           "S.......\n"
                           "........\n"
                           "########\n");
    stack_players(sim, 2);
    for (int tick = 1; tick <= 40; tick++) {
        sim_run(sim, 1, NONE);
        assert_body_at(sim, 0, 2 + 2.5 * tick, 48);
        assert_stacked(sim, 1);
        assert_pixels(sim_body(sim, 2).left, fmin(sim->left, 36));
    }
    assert_pixels(sim_body(sim, 2).feet, 64);
}

SIM_TEST(a_stack_falls_as_one_when_its_platform_crumbles)
{
    static const char lift[] = COLLIDING "[platform lift]\n"
                                         "speed = 120\n"
                                         "path = 0 4\n"
                                         "crumble = 0.2 9\n"
                                         "at = 0 1\n"
                                         "[grid]\n"
                                         "S\n.\n.\n.\n.\n.\n.\n#\n";
    sim_set(sim, lift);
    sim_set(sim_twin(sim), lift);
    stack_players(sim, 3);
    for (int tick = 0; tick < 40; tick++) {
        sim_run_with_twin(sim, 1, NONE);
        assert_same_as_twin(sim);
        assert_stacked(sim, 3);
    }
    assert_on_tiles_at(sim, 112);
}

SIM_TEST(a_body_on_two_crates_that_platforms_part_is_carried_by_neither)
{
    sim_set(sim, "[platform east]\n"
                 "speed = 30\n"
                 "path = 3 0\n"
                 "at = 3 2\n"
                 "[platform west]\n"
                 "speed = 15\n"
                 "path = -2 0\n"
                 "at = 2 2\n"
                 "[grid]\n"
                 "S......\n"
                 "#.BB...\n"
                 ".......\n");
    sim_put(sim, 42, 16);
    for (int tick = 1; tick < 11; tick++) {
        sim_run(sim, 1, NONE);
        assert_body_at(sim, CRATE(1), 48 + 0.5 * tick, 32);
        assert_body_at(sim, 0, 42, 16);
    }
}

SIM_TEST(a_jump_from_a_stack_gains_nothing_from_a_belt_that_runs_uphill)
{
    sim_setf(sim, COLLIDING "[slope]\nbelt = 120\npoints = 0 0, 4 -4\nat = 3 5\n%s",
             hill_free_floor);
    sim_add(sim, 1, 48, 68);
    sim_put(sim, 48, 54);
    sim_run(sim, 5, NONE);
    assert_body_at(sim, 0, 58, 44);
    sim_run(sim, 1, JUMP);
    assert_pixels(sim->vy, -6.6);
}

SIM_TEST(a_belt_stops_a_stack_that_it_takes_uphill_into_a_ceiling)
{
    sim_set(sim, COLLIDING "[slope]\nat = 0 4\npoints = 0 0, 8 -2\nbelt = 77\n"
                           "[grid]\n"
                           "########\n"
                           "S.......\n"
                           "........\n"
                           "........\n"
                           "########\n");
    sim_put(sim, 4, 60);
    sim_add(sim, 1, 4, sim->head);
    for (int tick = 0; tick < 120; tick++) {
        sim_run(sim, 1, NONE);
        assert_stands_on(sim, 1, 0);
    }
    assert_pixels(sim_body(sim, 1).head, 16);
    assert_on_tiles_at(sim, 44);
}

SIM_TEST(a_crusher_over_a_ledge_moves_nothing_beneath_the_ledge)
{
    sim_set_lift(sim, "solid",
                 "speed = 600\ndirection = down\nrange = 0 1\nwait = 1\nat = 0 0\n" COLLIDING
                 "[grid]\n"
                 "..\n"
                 "..\n"
                 "..\n"
                 "#.\n"
                 ".S\n"
                 "##\n");
    sim_add(sim, 1, 10, 48);
    sim_add(sim, 2, 10, 34);
    sim_put(sim, 16, 62);
    SimFixture *alone = sim_twin(sim);
    sim_set(alone, "[grid]\n..\n..\n..\n..\n.S\n##\n");
    sim_put(alone, 16, 62);
    for (int tick = 0; tick < 6; tick++) {
        sim_run_with_twin(sim, 1, NONE);
        assert_pixels(sim->feet, alone->feet);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(crates_that_the_map_stacks_are_carried_from_the_first_tick),
        EVERY_WAY(a_jump_from_a_stack_gains_the_rise_of_the_platform_under_it),
        EVERY_WAY(a_belt_carries_a_whole_stack_once),
        EVERY_WAY(a_spring_throws_a_whole_stack_as_it_throws_one_body),
        EVERY_WAY(a_cloud_scoops_up_a_stack_and_sets_it_down),
        EVERY_WAY(a_cloud_that_lifts_a_stack_into_a_ceiling_passes_through_it),
        EVERY_WAY(a_piston_pushes_a_stack_over_a_hill_by_its_foot),
        EVERY_WAY(a_piston_pushes_a_load_off_its_carrier),
        EVERY_WAY(a_wall_scrapes_the_top_off_a_stack_on_a_ferry),
        EVERY_WAY(a_stack_falls_as_one_when_its_platform_crumbles),
        EVERY_WAY(a_body_on_two_crates_that_platforms_part_is_carried_by_neither),
        EVERY_WAY(a_jump_from_a_stack_gains_nothing_from_a_belt_that_runs_uphill),
        EVERY_WAY(a_belt_stops_a_stack_that_it_takes_uphill_into_a_ceiling),
        EVERY_WAY(a_crusher_over_a_ledge_moves_nothing_beneath_the_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

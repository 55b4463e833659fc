/* Going up small steps without a jump. */
#include <stdio.h>

#include "tests/physics/hills.h"

/* For sim_setf: a step of 4 px at x = 64. */
static const char *const steps[] = {
    "[slope]\npoints = 0 0, 0 -0.25, 16 -0.25\nat = 4 5\n",
    "[slope]\npoints = 0 0, 0 -0.25, 16 -2\nat = 4 5\n",
    "[platform step]\nkind = solid\nsize = 16 1\nat = 4 4.75\n",
};

SIM_TEST(a_grounded_player_goes_up_a_step_as_high_as_step_up_and_no_higher)
{
    for (size_t step = 0; step < COUNT_OF(steps); step++) {
        for (size_t speed = 1; speed < HILL_SPEED_COUNT; speed++) {
            static const char format[] = "[physics]\nrun_speed = %d\nstep_up = %.8f\n%s%s";
            sim_setf(sim, format, hill_speeds[speed], 4.0, steps[step], hill_free_floor);
            sim_setf(sim_twin(sim), format, hill_speeds[speed], 4.0, "", hill_free_floor);
            while (sim->twin->right < HILL_WIDTH) {
                sim_run_with_twin(sim, 1, RIGHT);
                assert_pixels(sim->left, sim->twin->left);
                assert_false(sim->airborne);
                assert_true(sim->right > 64 ? sim->feet <= 76 : sim->feet == HILL_FLOOR);
            }

            sim_setf(sim, format, hill_speeds[speed], 4 - UNIT, steps[step], hill_free_floor);
            sim_run(sim, 60, RIGHT);
            assert_body_at(sim, 0, 52, HILL_FLOOR);
        }
    }
}

SIM_TEST(a_flight_of_steps_is_climbed_at_run_speed)
{
    for (size_t speed = 0; speed < HILL_SPEED_COUNT; speed++) {
        char physics[64];
        snprintf(physics, sizeof physics, "step_up = 16\nrun_speed = %d", hill_speeds[speed]);
        hills_set(sim, physics,
                  "[grid]\n"
                  ".......#############\n"
                  "......##############\n"
                  ".....###############\n"
                  "S...################\n"
                  "####################\n");
        while (sim->twin->right < HILL_WIDTH) {
            sim_run_with_twin(sim, 1, RIGHT);
            assert_pixels(sim->left, sim->twin->left);
            assert_on_ground(sim, 0);
        }
    }
}

SIM_TEST(a_step_needs_headroom)
{
    for (int short_by = 0; short_by <= 1; short_by++) {
        sim_setf(sim,
                 "[physics]\nstep_up = 4\n%s"
                 "[platform lid]\nkind = solid\nsize = 9 1\nat = 2 %.12f\n%s",
                 steps[0], (46 + short_by * UNIT) / 16, hill_free_floor);
        sim_run(sim, 60, RIGHT);
        assert_true(short_by ? sim->right == 64 : sim->right > 100);
    }
}

SIM_TEST(a_body_in_the_air_does_not_step_up)
{
    sim_set(sim, "[physics]\n"
                 "step_up = 8\n"
                 "[grid]\n"
                 "S..\n"
                 "..#\n"
                 "..#\n"
                 "###\n");
    sim_put(sim, 20, 16 + UNIT);
    sim_run(sim, 30, RIGHT);
    assert_body_at(sim, 0, 20, 48);
}

SIM_TEST(a_one_way_ledge_is_no_step)
{
    sim_set(sim, "[physics]\n"
                 "step_up = 16\n"
                 "body = 12 30\n"
                 "[grid]\n"
                 ".....\n"
                 "S.==.\n"
                 "#####\n");
    while (sim->right < 80) {
        sim_run(sim, 1, RIGHT);
        assert_on_tiles_at(sim, 32);
    }
}

SIM_TEST(a_body_is_no_step)
{
    static const int obstacles[] = {1, CRATE(0)};
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        sim_set(sim, COLLIDING "step_up = 20\n"
                               "[grid]\n"
                               ".....B\n"
                               "S....=\n"
                               "######\n");
        sim_add(sim, 1, 82, 0);
        sim_put_body(sim, obstacles[i], 80, 32);
        sim_run(sim, 60, RIGHT);
        assert_body_at(sim, 0, 68, 32);
    }
}

SIM_TEST(step_up_does_not_climb_a_steep_slope)
{
    for (size_t speed = 0; speed < HILL_SPEED_COUNT; speed++) {
        sim_setf(sim,
                 "[physics]\nstep_up = 4\nrun_speed = %d\n"
                 "[slope]\npoints = 0 0, 3 -5\nat = 2 5\n%s",
                 hill_speeds[speed], hill_free_floor);
        for (int tick = 0; tick < 150; tick++) {
            sim_run(sim, 1, RIGHT);
            assert_on_tiles_at(sim, HILL_FLOOR);
        }
        assert_pixels(sim->right, 32);
    }
}

SIM_TEST(a_pushed_row_goes_up_a_step_with_its_load)
{
    sim_set(sim, "[physics]\n"
                 "step_up = 4\n"
                 "[slope]\n"
                 "points = 0 0, 0 -0.25, 8 -0.25\n"
                 "at = 4 2\n"
                 "[grid]\n"
                 "..B.........\n"
                 "SBB.........\n"
                 "############\n");
    sim_run(sim, 8, RIGHT);
    double start = sim->right;
    for (int tick = 1; tick < 100; tick++) {
        sim_run(sim, 1, RIGHT);
        assert_pixels(sim->right, start + tick);
        assert_on_ground(sim, 0);
        for (int i = 1; i <= 2; i++) {
            assert_pixels(sim_body(sim, CRATE(i)).right, sim->right + 16 * i);
            assert_on_ground(sim, CRATE(i));
        }
        assert_body_at(sim, CRATE(0), sim->right + 16, sim_body(sim, CRATE(2)).head);
    }
}

SIM_TEST(a_belt_does_not_take_a_body_up_a_step)
{
    sim_set(sim, "[physics]\n"
                 "step_up = 16\n"
                 "[tile >]\n"
                 "belt = 60\n"
                 "[grid]\n"
                 "....\n"
                 "S..#\n"
                 ">>>#\n");
    sim_run(sim, 60, NONE);
    assert_body_at(sim, 0, 36, 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(a_grounded_player_goes_up_a_step_as_high_as_step_up_and_no_higher),
        EVERY_WAY(a_flight_of_steps_is_climbed_at_run_speed),
        EVERY_WAY(a_step_needs_headroom),
        EVERY_WAY(a_body_in_the_air_does_not_step_up),
        EVERY_WAY(a_one_way_ledge_is_no_step),
        EVERY_WAY(a_body_is_no_step),
        EVERY_WAY(step_up_does_not_climb_a_steep_slope),
        EVERY_WAY(a_pushed_row_goes_up_a_step_with_its_load),
        EVERY_WAY(a_belt_does_not_take_a_body_up_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

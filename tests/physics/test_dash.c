/* The dash. */
#include "tests/physics/hills.h"

/* Nine ticks at 6 px a tick. */
#define DASHING "dash = 360 0.15\n"

static bool dashes(SimFixture *sim)
{
    sim_run(sim, 1, DASH);
    return sim->body.dash_ticks == 9;
}

SIM_TEST(the_dash_button_does_nothing_on_a_map_without_the_dash)
{
    hills_set(sim, "", hill_free_floor);
    sim_run(sim, 5, DASH);
    assert_pixels(sim->left, 2);
}

SIM_TEST(a_dash_goes_the_way_that_the_body_faces_whatever_is_then_held)
{
    static const unsigned buttons[] = {NONE, DASH, LEFT, RIGHT | DOWN};
    for (size_t i = 0; i < COUNT_OF(buttons) * 2; i++) {
        int way = i % 2 ? -1 : 1;
        hills_set(sim, DASHING, hill_free_floor);
        sim_run(sim, 1, way > 0 ? RIGHT : LEFT);
        sim_put(sim, 150, HILL_FLOOR);
        for (int tick = 1; tick <= 9; tick++) {
            sim_run(sim, 1, tick == 1 ? DASH : buttons[i / 2]);
            assert_body_at(sim, 0, 150 + way * 6 * tick, HILL_FLOOR);
            assert_int_equal(sim->body.dash_ticks, 10 - tick);
        }
    }
}

SIM_TEST(a_dash_ends_at_run_speed_and_holding_the_button_starts_no_other)
{
    hills_set(sim, DASHING, hill_free_floor);
    sim_run(sim, 9, RIGHT | DASH);
    for (int tick = 1; tick < 60; tick++) {
        sim_run(sim, 1, RIGHT | DASH);
        assert_pixels(sim->left, 56 + 2 * tick);
        assert_int_equal(sim->body.dash_ticks, 0);
    }
}

SIM_TEST(a_dash_has_no_gravity_in_a_rise_or_a_fall)
{
    for (int delay = 2; delay < 30; delay += 9) {
        hills_set(sim, DASHING, hill_free_floor);
        sim_run(sim, delay, RIGHT | JUMP);
        double left = sim->left;
        double feet = sim->feet;
        for (int tick = 1; tick <= 9; tick++) {
            sim_run(sim, 1, DASH | JUMP);
            assert_body_at(sim, 0, left + 6 * tick, feet);
        }
        sim_run(sim, 1, RIGHT);
        assert_pixels(sim->vx, 2);
        assert_pixels(sim->vy, 0.4);
    }
}

SIM_TEST(a_dash_follows_ramps)
{
    for (size_t hill = 0; hill < HILL_COUNT; hill++) {
        hills_set(sim, "dash = 360 0.8", hills[hill]);
        for (int tick = 1; tick <= 48; tick++) {
            sim_run(sim, 1, RIGHT | DASH);
            assert_pixels(sim->left, 2 + 6 * tick);
            assert_on_ground(sim, 0);
        }
    }
}

SIM_TEST(a_dash_crosses_a_gap_level_and_a_wall_stops_it_flush)
{
    sim_set(sim, "[physics]\n"
                 "dash = 420 0.3\n"
                 "[grid]\n"
                 "S.....#\n"
                 "#...###\n");
    for (int tick = 1; tick <= 18; tick++) {
        sim_run(sim, 1, RIGHT | DASH);
        assert_body_at(sim, 0, tick < 12 ? 2 + 7 * tick : 84, 16);
    }
    assert_false(sim->airborne);
}

SIM_TEST(a_dash_in_the_air_that_meets_a_ramp_goes_up_it)
{
    hills_set(sim, "dash = 360 0.3", hills[3]);
    sim_put(sim, 30, 70);
    for (int tick = 1; tick <= 18; tick++) {
        sim_run(sim, 1, RIGHT | DASH);
        double ground = sim_ground(sim, sim->left, sim->right);
        assert_body_at(sim, 0, 30 + 6 * tick, ground < 70 ? ground : 70);
    }
}

SIM_TEST(there_are_four_tenths_of_a_second_between_two_dashes)
{
    for (int wait = 22; wait <= 25; wait++) {
        hills_set(sim, DASHING, hill_free_floor);
        sim_run(sim, 9, RIGHT | DASH);
        sim_run(sim, wait, NONE);
        assert_int_equal(dashes(sim), wait >= 24);
    }
}

SIM_TEST(there_is_one_dash_for_each_time_in_the_air)
{
    hills_set(sim, DASHING "air_jumps = 1", hill_free_floor);
    for (int flight = 0; flight < 2; flight++) {
        sim_put(sim, 150, -400);
        assert_true(dashes(sim));
        sim_run(sim, 40, NONE);
        sim_run(sim, 1, JUMP);
        assert_true(sim->airborne);
        assert_false(dashes(sim));
        sim_run(sim, 90, NONE);
    }
}

SIM_TEST(a_jump_ends_a_dash)
{
    hills_set(sim, DASHING, hill_free_floor);
    sim_run(sim, 3, RIGHT | DASH);
    for (int tick = 0; tick < 20; tick++) {
        sim_run_with_twin(sim, 1, RIGHT | JUMP);
        assert_pixels(sim->feet, sim->twin->feet);
        assert_int_equal(sim->body.dash_ticks, 0);
    }
}

SIM_TEST(a_spring_throws_a_body_that_dashes_onto_it)
{
    sim_set(sim, "[physics]\n" DASHING "[tile j]\n"
                 "bounce = 600\n"
                 "[grid]\n"
                 "S.......\n"
                 "##j#####\n");
    sim_run(sim, 20, RIGHT | DASH);
    assert_true(sim->feet < -60);
}

SIM_TEST(a_dash_pushes_a_crate_no_faster_than_a_walk)
{
    sim_set(sim, "[physics]\n" DASHING "[grid]\n"
                 "SB......\n"
                 "########\n");
    sim_put(sim, 4, 16);
    for (int tick = 1; tick <= 9; tick++) {
        sim_run(sim, 1, RIGHT | DASH);
        assert_body_at(sim, CRATE(0), 16 + tick, 16);
        assert_pixels(sim->right, 16 + tick);
    }
}

SIM_TEST(a_death_ends_a_dash)
{
    sim_set(sim, "[physics]\n" DASHING "[grid]\n"
                 "S.^.\n"
                 "####\n");
    sim_run(sim, 1, RIGHT | DASH);
    sim_run(sim, 20, NONE);
    assert_int_equal(sim->body.deaths, 1);
    assert_pixels(sim->left, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(the_dash_button_does_nothing_on_a_map_without_the_dash),
        EVERY_WAY(a_dash_goes_the_way_that_the_body_faces_whatever_is_then_held),
        EVERY_WAY(a_dash_ends_at_run_speed_and_holding_the_button_starts_no_other),
        EVERY_WAY(a_dash_has_no_gravity_in_a_rise_or_a_fall),
        EVERY_WAY(a_dash_follows_ramps),
        EVERY_WAY(a_dash_crosses_a_gap_level_and_a_wall_stops_it_flush),
        EVERY_WAY(a_dash_in_the_air_that_meets_a_ramp_goes_up_it),
        EVERY_WAY(there_are_four_tenths_of_a_second_between_two_dashes),
        EVERY_WAY(there_is_one_dash_for_each_time_in_the_air),
        EVERY_WAY(a_jump_ends_a_dash),
        EVERY_WAY(a_spring_throws_a_body_that_dashes_onto_it),
        EVERY_WAY(a_dash_pushes_a_crate_no_faster_than_a_walk),
        EVERY_WAY(a_death_ends_a_dash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

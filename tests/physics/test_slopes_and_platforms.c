/* What platforms do to a body on a slope. */
#include <math.h>

#include "tests/physics/hills.h"

SIM_TEST(a_platform_that_carries_a_body_onto_a_slope_moves_it_up)
{
    static const char *const kinds[] = {"cloud", "solid"};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        sim_set_lift(sim, kinds[kind],
                     "size = 3 0.5\n"
                     "speed = 180\n"
                     "path = 6 0\n"
                     "at = 0 2\n"
                     "[grid]\n"
                     "....../...\n"
                     ".S.../#...\n"
                     "..../##...\n"
                     "##########\n");
        sim_put(sim, 18, 32);
        for (int tick = 1; tick <= 16; tick++) {
            sim_run(sim, 1, NONE);
            assert_body_at(sim, 0, 18 + 3 * tick, 32);
        }
        sim_run(sim, 10, NONE);
        assert_body_at(sim, 0, 69, 31);
        assert_on_ground(sim, 0);
    }
}

SIM_TEST(a_solid_pushes_a_body_up_a_slope_and_down_the_other_side)
{
    for (size_t hill = 0; hill < HILL_COUNT; hill++) {
        for (size_t speed = 1; speed < HILL_SPEED_COUNT; speed++) {
            sim_setf(sim,
                     "[platform piston]\nkind = solid\nsize = 1 6\nat = 0 -1\n"
                     "speed = %d\npath = 18 0\nwait = 9\n%s",
                     hill_speeds[speed], hills[hill]);
            sim_put(sim, 16, HILL_FLOOR);
            while (sim_platform(sim, 0).right < 304) {
                sim_run(sim, 1, NONE);
                assert_pixels(sim->left, sim_platform(sim, 0).right);
                assert_on_ground(sim, 0);
            }
        }
    }
}

SIM_TEST(a_solid_crushes_a_body_against_a_steep_slope)
{
    sim_setf(sim,
             "[platform piston]\nkind = solid\nsize = 1 6\nat = 1 -1\nspeed = 60\npath = 9 0\n"
             "[slope]\nat = 3 5\npoints = 0 0, 1 -4\n%s",
             hill_free_floor);
    sim_put(sim, 32, HILL_FLOOR);
    sim_run(sim, 4, NONE);
    assert_body_at(sim, 0, 36, HILL_FLOOR);
    sim_run(sim, 1, NONE);
    assert_last_event(sim, HOIST_EVENT_DIED, HOIST_DEATH_CRUSHED);
}

SIM_TEST(a_walker_goes_from_a_slope_onto_a_platform_and_back)
{
    static const char format[] = "%s"
                                 "[grid]\n"
                                 "........\n"
                                 "S./%s`..\n"
                                 "########\n";
    static const char *const bridges[] = {"[platform a]\nkind = cloud\nsize = 2 1\nat = 3 1\n",
                                          "[platform a]\nkind = solid\nsize = 2 1\nat = 3 1\n"};
    for (size_t i = 0; i < COUNT_OF(bridges); i++) {
        sim_setf(sim, format, bridges[i], "..");
        sim_setf(sim_twin(sim), format, "", "##");
        for (int tick = 0; tick < 120; tick++) {
            sim_run_with_twin(sim, 1, tick < 60 ? RIGHT : LEFT);
            assert_same_as_twin(sim);
        }
    }
}

SIM_TEST(a_platform_sets_a_body_down_on_a_slope_and_picks_it_up_again)
{
    static const char *const kinds[] = {"cloud", "solid"};
    for (size_t i = 0; i < HILL_COUNT * COUNT_OF(kinds); i++) {
        sim_setf(sim,
                 "[platform lift]\nkind = %s\nsize = 2 0.5\nspeed = 170\npath = 0 6\nat = 4 0\n%s",
                 kinds[i % 2], hills[i / 2]);
        sim_put(sim, 70, 0);
        for (int tick = 0; tick < 150; tick++) {
            sim_run(sim, 1, NONE);
            assert_body_at(sim, 0, 70, fmin(sim_platform(sim, 0).top, sim_ground(sim, 70, 82)));
            assert_false(sim->airborne);
        }
    }
}

SIM_TEST(a_press_crushes_a_body_on_a_slope_once_it_has_no_room)
{
    sim_set_lift(sim, "solid",
                 "size = 3 1\n"
                 "speed = 60\n"
                 "path = 0 3\n"
                 "at = 1 0\n"
                 "[grid]\n"
                 ".....\n"
                 ".....\n"
                 ".....\n"
                 "S.//.\n"
                 "#####\n");
    sim_put(sim, 36, 56);
    sim_run(sim, 26, NONE);
    assert_body_at(sim, 0, 36, 56);
    sim_run(sim, 1, NONE);
    assert_last_event(sim, HOIST_EVENT_DIED, HOIST_DEATH_CRUSHED);
}

SIM_TEST(a_jump_gains_nothing_from_being_pushed_or_carried_uphill)
{
    static const char *const movers[] = {
        "[platform piston]\nkind = solid\nsize = 1 9\nspeed = 120\npath = 9 0\nat = 2 -4\n"
        "[slope]\n",
        "[slope]\nbelt = 120\n"};
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        sim_setf(sim, "%spoints = 0 0, 4 -4\nat = 3 5\n%s", movers[i], hill_free_floor);
        sim_stand(sim, 0, 48);
        sim_run(sim, 5, NONE);
        assert_body_at(sim, 0, 58, 58);
        sim_run(sim, 1, JUMP);
        assert_pixels(sim->vy, -6.6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(a_platform_that_carries_a_body_onto_a_slope_moves_it_up),
        EVERY_WAY(a_solid_pushes_a_body_up_a_slope_and_down_the_other_side),
        EVERY_WAY(a_solid_crushes_a_body_against_a_steep_slope),
        EVERY_WAY(a_walker_goes_from_a_slope_onto_a_platform_and_back),
        EVERY_WAY(a_platform_sets_a_body_down_on_a_slope_and_picks_it_up_again),
        EVERY_WAY(a_press_crushes_a_body_on_a_slope_once_it_has_no_room),
        EVERY_WAY(a_jump_gains_nothing_from_being_pushed_or_carried_uphill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

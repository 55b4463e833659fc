/* Crates that gravity, platforms and belts move, and what ends a crate. */
#include <math.h>

#include "tests/physics/hills.h"
#include "tests/physics/id_orders.h"

SIM_TEST(crates_take_ids_downward_in_reading_order)
{
    sim_set(sim, "[grid]\n"
                 "...B\n"
                 "SB.#\n"
                 "####\n");
    assert_body_at(sim, 511, 48, 16);
    assert_body_at(sim, 510, 16, 32);
    assert_pixels(sim_body(sim, 510).right, 32);
    assert_pixels(sim_body(sim, 510).head, 16);
    assert_true(hoist_world_body(sim->world, 510)->crate && !sim->body.crate);
    assert_null(hoist_world_body(sim->world, 509));
}

SIM_TEST(a_crate_falls_rides_and_bounces_as_an_idle_player_does)
{
    static const char *const grounds[] = {
        "[platform lift]\nsize = 2 0.5\nspeed = 170\npath = 3 -3, 3 1\nloop = yes\nat = 2 3\n",
        "[platform spring]\nbounce = 500\nat = 2 3\n",
        "[platform belt]\nbelt = 70\nsize = 2 0.5\nat = 2 3\n",
        ("[platform piston]\nkind = solid\nsize = 1 3\nspeed = 50\npath = 8 0\nat = 0 2\n"
         "[slope]\npoints = 0 0, 3 -2, 5 0\nat = 4 5\n"),
        "[slope]\npoints = 0 -4, 2 0\nat = 1.5 5\n",
    };
    static const char format[] = "[physics]\n"
                                 "body = 16 16\n"
                                 "%s"
                                 "[grid]\n"
                                 "..%c...........%c\n"
                                 "..............#\n"
                                 "...............\n"
                                 "...............\n"
                                 "...............\n"
                                 "###############\n";
    for (size_t i = 0; i < COUNT_OF(grounds); i++) {
        sim_setf(sim, format, grounds[i], 'B', 'S');
        sim_setf(sim_twin(sim), format, grounds[i], 'S', '.');
        for (int tick = 0; tick < 200; tick++) {
            sim_run_with_twin(sim, 1, NONE);
            assert_body_at(sim, CRATE(0), sim->twin->left, sim->twin->feet);
            assert_int_equal(sim_body(sim, CRATE(0)).support, sim->twin->body.support);
        }
    }
}

SIM_TEST(a_crate_ignores_hazards_and_triggers)
{
    sim_set(sim, "[zone]\n"
                 "at = 2 4\n"
                 "[grid]\n"
                 "..B\n"
                 "..^\n"
                 "..C\n"
                 "..G\n"
                 "S..\n"
                 "###\n");
    sim_run(sim, 40, NONE);
    assert_body_at(sim, CRATE(0), 32, 80);
    assert_int_equal(sim->event_count, sim_count(sim, HOIST_EVENT_LANDED));
}

SIM_TEST(a_crate_that_falls_out_of_the_map_returns_to_its_start)
{
    sim_set(sim, "[grid]\n"
                 "S.B...\n"
                 "####..\n");
    while (sim_body(sim, CRATE(0)).support != HOIST_SUPPORT_AIR) {
        sim_run(sim, 1, RIGHT);
    }
    sim_put(sim, 2, 16);
    sim_run(sim, 30, NONE);
    assert_body_at(sim, CRATE(0), 32, 16);
    assert_int_equal(sim_body(sim, CRATE(0)).deaths, 1);
}

SIM_TEST(a_piston_pushes_a_row_over_a_hill)
{
    int crates[] = {CRATE(2), CRATE(1), CRATE(0)};
    do {
        for (size_t speed = 1; speed < HILL_SPEED_COUNT; speed++) {
            sim_setf(sim,
                     "[platform piston]\nkind = solid\nsize = 1 3\nat = 0 0\n"
                     "speed = %d\npath = 11 0\nwait = 9\n"
                     "[grid]\n"
                     ".................S\n"
                     ".......//`.......#\n"
                     ".BBB.//###`.......\n"
                     "##################\n",
                     hill_speeds[speed]);
            for (int i = 0; i < 3; i++) {
                sim_put_body(sim, crates[i], 16 + 16 * i, 48);
            }
            while (sim_platform(sim, 0).left < 176) {
                sim_run(sim, 1, NONE);
                for (int i = 0; i < 3; i++) {
                    assert_pixels(sim_body(sim, crates[i]).left,
                                  sim_platform(sim, 0).right + 16 * i);
                    assert_on_ground(sim, crates[i]);
                }
            }
        }
    } while (next_id_order(crates, COUNT_OF(crates)));
}

SIM_TEST(a_piston_pushes_a_player_by_way_of_a_crate_and_crushes_the_crate_first)
{
    sim_set(sim, "[platform piston]\n"
                 "kind = solid\n"
                 "size = 1 1\n"
                 "speed = 60\n"
                 "path = 4.25 0\n"
                 "at = 0 0\n"
                 "[grid]\n"
                 ".B.S..#\n"
                 "#######\n");
    for (int tick = 1; tick <= 64; tick++) {
        sim_run(sim, 1, NONE);
        assert_body_at(sim, CRATE(0), 16 + tick, 16);
        assert_body_at(sim, 0, fmin(fmax(50, 32 + tick), 84), 16);
    }
    sim_run(sim, 1, NONE);
    assert_last_event(sim, HOIST_EVENT_DIED, HOIST_DEATH_CRUSHED);
    assert_body_at(sim, CRATE(0), 16, 16);
    sim_run(sim, 10, NONE);
    assert_int_equal(sim->body.deaths, 0);
}

SIM_TEST(a_belt_lines_crates_up_against_a_wall)
{
    sim_set(sim, "[tile >]\n"
                 "belt = 105\n"
                 "[grid]\n"
                 "S.B.BB.B..#\n"
                 "#>>>>>>>>>#\n");
    static const double starts[] = {32, 64, 80, 112};
    for (int tick = 1; tick <= 60; tick++) {
        sim_run(sim, 1, NONE);
        for (int i = 0; i < 4; i++) {
            assert_body_at(sim, CRATE(i), fmin(starts[i] + 1.75 * tick, 96 + 16 * i), 16);
        }
    }
}

SIM_TEST(a_crate_that_returns_onto_a_player_passes_through_until_they_part)
{
    sim_set(sim, "[grid]\n"
                 "S.B....\n"
                 "######.\n");
    sim_put_body(sim, CRATE(0), 96, 16);
    sim_put(sim, 34, 16);
    sim_run(sim, 30, NONE);
    assert_body_at(sim, 0, 34, 16);
    sim_run(sim, 20, RIGHT);
    assert_body_at(sim, CRATE(0), 32, 16);
    sim_run(sim, 60, LEFT);
    assert_body_at(sim, CRATE(0), 0, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(crates_take_ids_downward_in_reading_order),
        EVERY_WAY(a_crate_falls_rides_and_bounces_as_an_idle_player_does),
        EVERY_WAY(a_crate_ignores_hazards_and_triggers),
        EVERY_WAY(a_crate_that_falls_out_of_the_map_returns_to_its_start),
        EVERY_WAY(a_piston_pushes_a_row_over_a_hill),
        EVERY_WAY(a_piston_pushes_a_player_by_way_of_a_crate_and_crushes_the_crate_first),
        EVERY_WAY(a_belt_lines_crates_up_against_a_wall),
        EVERY_WAY(a_crate_that_returns_onto_a_player_passes_through_until_they_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

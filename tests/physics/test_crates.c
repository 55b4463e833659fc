/* Crates: pushing them, and what else moves them. */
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

/* Pushes for a tick. The player and a row of crates in front of it must all move by `distance`. */
static void push_row(SimFixture *sim, int count, double distance)
{
    double left = sim->left;
    sim_run(sim, 1, RIGHT);
    assert_pixels(sim->left, left + distance);
    assert_on_ground(sim, 0);
    for (int i = 0; i < count; i++) {
        assert_pixels(sim_body(sim, CRATE(i)).left, sim->right + 16 * i);
        assert_on_ground(sim, CRATE(i));
    }
}

SIM_TEST(a_grounded_player_pushes_a_crate_or_a_row_at_push_speed)
{
    static const char *const rows[] = {"B....", "BB...", "BBBBB"};
    static const int counts[] = {1, 2, 5};
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        for (int speed = 15; speed <= 120; speed *= 2) {
            sim_setf(sim,
                     "[physics]\npush_speed = %d\n"
                     "[grid]\n"
                     "S.%s........\n"
                     "###############\n",
                     speed, rows[row]);
            sim_run(sim, 16, RIGHT);
            for (int tick = 0; tick < 40; tick++) {
                push_row(sim, counts[row], speed / 60.0);
            }
        }
    }
}

SIM_TEST(a_crate_stops_when_the_push_does_and_is_never_pulled)
{
    sim_set(sim, "[grid]\n"
                 "S.B.....\n"
                 "########\n");
    sim_run(sim, 30, RIGHT);
    sim_run(sim, 5, NONE);
    double left = sim_body(sim, CRATE(0)).left;
    assert_true(left - sim->right < 1);
    for (int tick = 0; tick < 30; tick++) {
        sim_run(sim, 1, tick < 10 ? NONE : LEFT);
        assert_body_at(sim, CRATE(0), left, 16);
    }
}

SIM_TEST(a_player_in_the_air_does_not_push)
{
    sim_set(sim, "[grid]\n"
                 ".B..\n"
                 ".B..\n"
                 "SB..\n"
                 "####\n");
    sim_put(sim, 4, 16);
    do {
        sim_run(sim, 1, RIGHT);
        assert_pixels(sim->right, 16);
        for (int i = 0; i < 3; i++) {
            assert_body_at(sim, CRATE(i), 16, 16 + 16 * i);
        }
    } while (sim->airborne);
}

SIM_TEST(a_pushed_crate_carries_its_load)
{
    sim_set(sim, "[grid]\n"
                 "..B.......\n"
                 "S.B.......\n"
                 "##########\n");
    sim_add(sim, 1, 34, 0);
    for (int tick = 0; tick < 130; tick++) {
        sim_run(sim, 1, RIGHT);
        double left = fmax(sim->right, 32);
        assert_body_at(sim, CRATE(1), left, 32);
        assert_body_at(sim, CRATE(0), left, 16);
        assert_body_at(sim, 1, left + 2, 0);
    }
    assert_pixels(sim->right, 144);
}

SIM_TEST(two_who_push_against_each_other_hold_a_row_still)
{
    static const char *const rows[] = {"B..", "BBB"};
    for (int row = 0; row < 2; row++) {
        for (int delay = 0; delay < 12; delay++) {
            sim_setf(sim, "[grid]\nS.%s....\n#########\n", rows[row]);
            sim_put(sim, 20, 16);
            sim_add(sim, 1, 48 + 32 * row + delay, 16);
            sim_hold(sim, 1, LEFT);
            sim_run(sim, 12, RIGHT);
            double left = sim_body(sim, CRATE(0)).left;
            for (int tick = 0; tick < 60; tick++) {
                sim_run(sim, 1, RIGHT);
                assert_body_at(sim, CRATE(0), left, 16);
            }
            assert_true(left >= 32 && left <= 32 + delay);
        }
    }
}

SIM_TEST(two_who_push_the_same_way_go_no_faster)
{
    sim_set(sim, "[grid]\n"
                 "S.B.......\n"
                 "##########\n");
    sim_add(sim, 1, 9, 16);
    sim_hold(sim, 1, RIGHT);
    sim_run(sim, 20, RIGHT);
    for (int tick = 0; tick < 40; tick++) {
        push_row(sim, 1, 1);
        assert_pixels(sim_body(sim, 1).left, sim->left);
    }
}

SIM_TEST(a_player_is_not_pushed_by_way_of_a_crate)
{
    sim_set(sim, "[grid]\n"
                 "S.B.......\n"
                 "##########\n");
    sim_add(sim, 1, 60.5, 16);
    sim_run(sim, 60, RIGHT);
    assert_body_at(sim, 1, 60.5, 16);
    assert_body_at(sim, CRATE(0), 44.5, 16);
    assert_pixels(sim->right, 44.5);
}

SIM_TEST(a_row_is_pushed_up_and_down_ramps_and_over_crests)
{
    static const char *const ramps[][2] = {
        {".......", "./##`.."},
        {".......", "./`/`.."},
        {".......", "///````"},
        {"..../`.", "..//##`"},
        {".../`..", ".//##``"},
    };
    static const char *const rows[] = {"B..", "BB.", "BBB"};
    for (size_t ramp = 0; ramp < COUNT_OF(ramps); ramp++) {
        for (int count = 1; count <= 3; count++) {
            sim_setf(sim,
                     "[grid]\n"
                     ".....%s\n"
                     "S%s.%s\n"
                     "######################\n",
                     ramps[ramp][0], rows[count - 1], ramps[ramp][1]);
            sim_run(sim, 8, RIGHT);
            while (sim->left < 230) {
                push_row(sim, count, 1);
            }
        }
    }
}

SIM_TEST(a_pushed_crate_drops_into_a_hole_of_its_own_width)
{
    for (int speed = 60; speed <= 120; speed += 15) {
        for (int start = 0; start < 8; start++) {
            sim_setf(sim,
                     "[physics]\npush_speed = %d\n"
                     "[grid]\n"
                     "S.B.....\n"
                     "####.###\n"
                     "########\n",
                     speed);
            sim_put(sim, start / 4.0, 16);
            sim_run(sim, 120, RIGHT);
            assert_body_at(sim, CRATE(0), 64, 32);
            assert_body_at(sim, 0, 116, 16);
        }
    }
}

SIM_TEST(a_crate_falls_rides_and_bounces_as_an_idle_player_does)
{
    static const char *const grounds[] = {
        "[platform lift]\nsize = 2 0.5\nspeed = 170\npath = 3 -3, 3 1\nloop = yes\nat = 2 3\n",
        "[platform spring]\nbounce = 500\nat = 2 3\n",
        "[platform belt]\nbelt = 70\nsize = 2 0.5\nat = 2 3\n",
        "[platform piston]\nkind = solid\nsize = 1 3\nspeed = 50\npath = 8 0\nat = 0 2\n"
        "[slope]\npoints = 0 0, 3 -2, 5 0\nat = 4 5\n",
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

SIM_TEST(a_crate_is_pushed_along_a_moving_platform)
{
    sim_set(sim, "[platform ferry]\n"
                 "size = 8 0.5\n"
                 "speed = 200\n"
                 "path = 4 -2\n"
                 "at = 0 1\n"
                 "[grid]\n"
                 "SB...........\n"
                 ".............\n");
    sim_run(sim, 8, RIGHT);
    double along = sim->right - sim_platform(sim, 0).left;
    for (int tick = 1; tick < 80; tick++) {
        sim_run(sim, 1, RIGHT);
        Edges ferry = sim_platform(sim, 0);
        assert_pixels(sim->right, ferry.left + along + tick);
        assert_body_at(sim, CRATE(0), sim->right, ferry.top);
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
    while (sim_body(sim, CRATE(0)).support != HOIST_SUPPORT_AIR || sim->left == 2) {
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(crates_take_ids_downward_in_reading_order),
        EVERY_WAY(a_grounded_player_pushes_a_crate_or_a_row_at_push_speed),
        EVERY_WAY(a_crate_stops_when_the_push_does_and_is_never_pulled),
        EVERY_WAY(a_player_in_the_air_does_not_push),
        EVERY_WAY(a_pushed_crate_carries_its_load),
        EVERY_WAY(two_who_push_against_each_other_hold_a_row_still),
        EVERY_WAY(two_who_push_the_same_way_go_no_faster),
        EVERY_WAY(a_player_is_not_pushed_by_way_of_a_crate),
        EVERY_WAY(a_row_is_pushed_up_and_down_ramps_and_over_crests),
        EVERY_WAY(a_pushed_crate_drops_into_a_hole_of_its_own_width),
        EVERY_WAY(a_crate_falls_rides_and_bounces_as_an_idle_player_does),
        EVERY_WAY(a_crate_is_pushed_along_a_moving_platform),
        EVERY_WAY(a_crate_ignores_hazards_and_triggers),
        EVERY_WAY(a_crate_that_falls_out_of_the_map_returns_to_its_start),
        EVERY_WAY(a_piston_pushes_a_row_over_a_hill),
        EVERY_WAY(a_piston_pushes_a_player_by_way_of_a_crate_and_crushes_the_crate_first),
        EVERY_WAY(a_belt_lines_crates_up_against_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

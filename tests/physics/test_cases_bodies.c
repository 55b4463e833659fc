/* The classic faults of crates and stacks, by their numbers in docs/physics.md. */
#include <math.h>

#include "tests/physics/id_orders.h"
#include "tests/physics/sim_fixture.h"

SIM_TEST(case_43_a_row_pushed_against_a_wall_stops_flush)
{
    static const int speeds[] = {13, 60, 120, 1000};
    int crates[] = {CRATE(2), CRATE(1), CRATE(0)};
    do {
        for (size_t speed = 0; speed < COUNT_OF(speeds); speed++) {
            sim_setf(sim,
                     "[physics]\nrun_speed = 1000\npush_speed = %d\n"
                     "[grid]\n"
                     "S.B.B.B..#\n"
                     "##########\n",
                     speeds[speed]);
            for (int i = 0; i < 3; i++) {
                sim_put_body(sim, crates[i], 32 + 21 * i + i * UNIT, 16);
            }
            for (int tick = 0; tick < 400; tick++) {
                sim_run(sim, 1, RIGHT);
                double edge = sim->right;
                for (int i = 0; i < 3; i++) {
                    assert_true(sim_body(sim, crates[i]).left >= edge);
                    edge = sim_body(sim, crates[i]).right;
                }
                assert_true(edge <= 144);
            }
            assert_pixels(sim->right, 96);
            for (int i = 0; i < 3; i++) {
                assert_body_at(sim, crates[i], 96 + 16 * i, 16);
            }
        }
    } while (next_id_order(crates, COUNT_OF(crates)));
}

static void ride_in_a_stack(SimFixture *sim, const int *ids, int count)
{
    Edges lift = sim_platform(sim, 0);
    double feet = lift.top;
    for (int i = 0; i < count; i++) {
        sim_put_body(sim, ids[i], lift.left + 2 * i, feet);
        feet = sim_body(sim, ids[i]).head;
    }
    for (int tick = 0; tick < 90; tick++) {
        sim_run(sim, 1, NONE);
        lift = sim_platform(sim, 0);
        assert_body_at(sim, ids[0], lift.left, lift.top);
        assert_int_equal(sim_body(sim, ids[0]).support, HOIST_SUPPORT_PLATFORM);
        for (int i = 1; i < count; i++) {
            assert_pixels(sim_body(sim, ids[i]).left, lift.left + 2 * i);
            assert_stands_on(sim, ids[i], ids[i - 1]);
        }
    }
}

SIM_TEST(case_44_a_stack_on_a_fast_turning_platform_neither_sinks_nor_lags)
{
    static const char *const lifts[] = {"kind = cloud\nspeed = 777", "kind = solid\nspeed = 777",
                                        "kind = cloud\nspeed = 2500\nease = sine",
                                        "kind = solid\nspeed = 2500\nease = sine"};
    int ids[] = {0, 1, CRATE(1), CRATE(0)};
    do {
        for (size_t lift = 0; lift < COUNT_OF(lifts); lift++) {
            sim_setf(sim,
                     COLLIDING "[platform lift]\n"
                               "%s\n"
                               "size = 2 0.5\n"
                               "path = 0 -9, 7 -9, 2 -1, 7 0, 3 -6\n"
                               "loop = yes\n"
                               "at = 0 1\n"
                               "[grid]\n"
                               "............\n"
                               "............\n"
                               "........SSBB\n"
                               "############\n",
                     lifts[lift]);
            sim_add(sim, 1, 144, 48);
            ride_in_a_stack(sim, ids, COUNT_OF(ids));
        }
    } while (next_id_order(ids, COUNT_OF(ids)));
}

SIM_TEST(case_45_nobody_moves_the_crate_that_they_stand_on)
{
    sim_set(sim, "[grid]\n"
                 "......\n"
                 "S.B...\n"
                 "######\n");
    sim_put(sim, 34, 16);
    for (int tick = 0; tick < 200; tick++) {
        sim_run(sim, 1, (tick + 3) / 6 % 2 ? LEFT : RIGHT);
        assert_stands_on(sim, 0, CRATE(0));
        assert_body_at(sim, CRATE(0), 32, 32);
    }
    for (int tick = 0; tick < 60; tick++) {
        sim_run(sim, 1, tick < 10 ? JUMP : RIGHT);
        assert_body_at(sim, CRATE(0), 32, 32);
    }
}

SIM_TEST(case_45_pushing_a_crate_on_the_same_crate_leaves_that_one_still)
{
    sim_set(sim, "[grid]\n"
                 "...B...\n"
                 "S.BB...\n"
                 "#######\n");
    sim_put(sim, 34, 16);
    for (int tick = 0; tick < 20; tick++) {
        sim_run(sim, 1, RIGHT);
        assert_body_at(sim, CRATE(1), 32, 32);
        assert_body_at(sim, CRATE(2), 48, 32);
    }
    assert_true(sim_body(sim, CRATE(0)).left > 60);
}

SIM_TEST(case_45_nobody_pushes_their_own_crate_by_way_of_another)
{
    sim_set(sim, "[grid]\n"
                 "S.B.B..\n"
                 "#######\n");
    sim_put_body(sim, CRATE(1), 44, 0);
    sim_put(sim, 32, 0);
    for (int tick = 0; tick < 15; tick++) {
        sim_run(sim, 1, RIGHT);
        assert_body_at(sim, CRATE(0), 32, 16);
    }
}

SIM_TEST(case_45_no_two_bodies_lift_each_other)
{
    for (int i = 0; i < 2 * 12; i++) {
        int lower = i % 2;
        int period = 2 + i / 2;
        sim_set(sim, COLLIDING "[grid]\n"
                               "S..\n"
                               "###\n");
        sim_add(sim, 1, 20, 16);
        sim_put_body(sim, 1 - lower, 20, 2);
        sim_put_body(sim, lower, 20, 16);
        for (int tick = 0; tick < 300; tick++) {
            sim_hold(sim, 1, tick % period ? JUMP : NONE);
            sim_run(sim, 1, (tick + 1) % (period + 5) ? JUMP : NONE);
            assert_true(sim_body(sim, lower).feet > 16 - 58);
            assert_true(sim_body(sim, 1 - lower).feet <= sim_body(sim, lower).head);
            assert_int_not_equal(sim_body(sim, lower).support, HOIST_SUPPORT_BODY);
        }
    }
}

/* The loads are a crate and a player. */
static const int loads[] = {CRATE(0), 1};

static void set_with_a_load(SimFixture *sim, const char *map, int load)
{
    sim_set(sim, map);
    if (load < HOIST_MAX_SEATS) {
        sim_add(sim, load, sim->left, sim->head);
    }
    sim_put_body(sim, load, sim->left, sim->head);
    sim_set(sim_twin(sim), map);
}

SIM_TEST(case_46_a_load_that_meets_a_wall_is_scraped_off)
{
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        set_with_a_load(sim,
                        COLLIDING "[grid]\n"
                                  "....####B\n"
                                  "....#####\n"
                                  "S........\n"
                                  "#########\n",
                        loads[i]);
        double width = sim_body(sim, loads[i]).right - sim->left;
        for (int tick = 0; tick < 60; tick++) {
            sim_run_with_twin(sim, 1, RIGHT);
            assert_same_as_twin(sim);
            assert_pixels(sim_body(sim, loads[i]).right, fmin(sim->left + width, 64));
            if (sim->left < 64) {
                assert_stands_on(sim, loads[i], 0);
            }
        }
        assert_body_at(sim, loads[i], 64 - width, 48);
    }
}

SIM_TEST(case_46_a_load_that_meets_a_ceiling_ends_the_jump_beneath)
{
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        set_with_a_load(sim,
                        COLLIDING "[grid]\n"
                                  "###.\n"
                                  "....\n"
                                  "....\n"
                                  "....\n"
                                  ".S.B\n"
                                  "####\n",
                        loads[i]);
        double stop = 16 + sim->feet - sim_body(sim, loads[i]).head;
        do {
            sim_run_with_twin(sim, 1, JUMP);
            assert_pixels(sim->feet, fmax(sim->twin->feet, stop));
            assert_stands_on(sim, loads[i], 0);
        } while (sim->twin->feet > stop);
        assert_pixels(sim->vy, 0);
        while (sim->airborne) {
            double feet = sim->feet;
            sim_run(sim, 1, JUMP);
            assert_true(sim->feet > feet);
            assert_stands_on(sim, loads[i], 0);
        }
        assert_int_equal(sim_count(sim, HOIST_EVENT_DIED), 0);
    }
}

SIM_TEST(case_47_a_crate_that_falls_on_a_player_rests_there_until_the_player_leaves)
{
    for (int height = 0; height < 400; height += 37) {
        sim_set(sim, "[grid]\n"
                     ".B###\n"
                     "..###\n"
                     ".S...\n"
                     "#####\n");
        sim_put_body(sim, CRATE(0), 16, 34 - height);
        for (int tick = 0; tick < 90; tick++) {
            sim_run(sim, 1, NONE);
            assert_body_at(sim, 0, 18, 48);
            assert_true(sim_body(sim, CRATE(0)).feet <= 34);
        }
        assert_stands_on(sim, CRATE(0), 0);
        sim_run(sim, 30, RIGHT);
        assert_body_at(sim, CRATE(0), 16, 48);
        assert_int_equal(sim_count(sim, HOIST_EVENT_DIED), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(case_43_a_row_pushed_against_a_wall_stops_flush),
        EVERY_WAY(case_44_a_stack_on_a_fast_turning_platform_neither_sinks_nor_lags),
        EVERY_WAY(case_45_nobody_moves_the_crate_that_they_stand_on),
        EVERY_WAY(case_45_pushing_a_crate_on_the_same_crate_leaves_that_one_still),
        EVERY_WAY(case_45_nobody_pushes_their_own_crate_by_way_of_another),
        EVERY_WAY(case_45_no_two_bodies_lift_each_other),
        EVERY_WAY(case_46_a_load_that_meets_a_wall_is_scraped_off),
        EVERY_WAY(case_46_a_load_that_meets_a_ceiling_ends_the_jump_beneath),
        EVERY_WAY(case_47_a_crate_that_falls_on_a_player_rests_there_until_the_player_leaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The classic faults of riding and landing on platforms, by their numbers in docs/physics.md. */
#include <stdio.h>

#include "tests/physics/sim_fixture.h"

/* A rider fares the same on either kind of platform. */
static const char *const kinds[] = {"cloud", "solid"};

SIM_TEST(case_01_falling_body_lands_on_a_rising_platform)
{
    for (size_t kind = 0; kind < 2; kind++) {
        sim_set_lift(sim, kinds[kind],
                     "speed = 120\n"
                     "direction = up\n"
                     "range = -4 0\n"
                     "at = 0 6.25\n"
                     "[grid]\n"
                     "S\n"
                     ".\n"
                     ".\n"
                     ".\n"
                     ".\n"
                     ".\n"
                     ".\n");
        sim_put(sim, 2, 99);
        sim_push(sim, 0, 5);
        sim_run(sim, 1, NONE);
        assert_pixels(sim->feet, 98);
        assert_rides(sim, 0);
        assert_pixels(sim->vy, 0);
        assert_last_event(sim, HOIST_EVENT_LANDED, 0);
    }
}

SIM_TEST(case_05_idle_rider_neither_sinks_nor_drifts)
{
    static const char *const routes[] = {"0 0.5", "0 -0.5", "0.5 0", "0.4 0.3", "0.4 -0.3"};
    enum { CYCLE_TICKS = 54 }; /* 16 pixels at 0.3 */
    for (size_t i = 0; i < 10; i++) {
        char keys[256];
        snprintf(keys, sizeof keys,
                 "speed = 18\n"
                 "path = 0 0, %s\n"
                 "at = 1 1\n"
                 "[grid]\n"
                 ".S.\n"
                 "...\n",
                 routes[i / 2]);
        sim_set_lift(sim, kinds[i % 2], keys);
        for (int tick = 0; tick < 100 * CYCLE_TICKS; tick++) {
            sim_run(sim, 1, NONE);
            assert_rides(sim, 0);
            assert_pixels(sim->left, sim_platform(sim, 0).left + 2);
        }
        assert_int_equal(sim->event_count, 0);
    }
}

SIM_TEST(case_06_jump_fires_on_every_tick_around_a_turn)
{
    /* It turns in the midst of ticks 11 and 22. */
    for (int wait = 0; wait < 2 * 30; wait++) {
        sim_set_lift(sim, kinds[wait % 2],
                     "speed = 180\n"
                     "direction = down\n"
                     "range = 0 2\n"
                     "at = 0 1\n"
                     "[grid]\n"
                     "S\n"
                     ".\n"
                     ".\n"
                     ".\n");
        sim_run(sim, wait / 2, NONE);
        double gap = 0;
        for (int tick = 0; tick < 3; tick++) {
            sim_run(sim, 1, JUMP);
            assert_true(sim->airborne && sim->vy < 0);
            assert_true(sim_platform(sim, 0).top - sim->feet > gap);
            gap = sim_platform(sim, 0).top - sim->feet;
        }
    }
}

SIM_TEST(case_07_straddling_two_platforms_carries_once)
{
    static const struct {
        const char *direction;
        int dx, dy;
    } ways[] = {{"right", 1, 0}, {"up", 0, -1}, {"down", 0, 1}};
    for (size_t i = 0; i < 6; i++) {
        char keys[256];
        snprintf(keys, sizeof keys,
                 "speed = 60\n"
                 "direction = %s\n"
                 "range = -2 2\n"
                 "at = 1 2, 2 2\n"
                 "[grid]\n"
                 "S.....\n"
                 "......\n"
                 "......\n"
                 "......\n"
                 "......\n",
                 ways[i / 2].direction);
        sim_set_lift(sim, kinds[i % 2], keys);
        sim_put(sim, 26, 32);
        int dx = ways[i / 2].dx;
        int dy = ways[i / 2].dy;
        for (int tick = 1; tick <= 30; tick++) {
            sim_run(sim, 1, NONE);
            assert_pixels(sim->left, 26 + tick * dx);
            assert_pixels(sim->feet, 32 + tick * dy);
        }
    }
}

enum { FLIGHT_TICKS = 30 };

SIM_TEST(case_09_descending_cloud_leaves_a_jump_under_it_alone)
{
    static const char map[] = "[platform cloud]\n"
                              "speed = 15\n"
                              "direction = down\n"
                              "range = 0 4\n"
                              "at = 2 0.5\n"
                              "[grid]\n"
                              "...\n"
                              "...\n"
                              "...\n"
                              "...\n"
                              "S..\n"
                              "###\n";
    double open[FLIGHT_TICKS];
    bool met = false;
    sim_set(sim, map);
    for (int tick = 0; tick < FLIGHT_TICKS; tick++) {
        sim_run(sim, 1, JUMP);
        open[tick] = sim->feet;
    }
    sim_set(sim, map);
    sim_put(sim, 34, 80);
    for (int tick = 0; tick < FLIGHT_TICKS; tick++) {
        sim_run(sim, 1, JUMP);
        assert_pixels(sim->feet, open[tick]);
        met |= sim->head < sim_platform(sim, 0).bottom;
    }
    assert_true(met);
}

/* Jumps from platform 0, holding the button for so long. Returns the peak above the platform. */
static double jump_height(SimFixture *sim, int hold)
{
    double peak = 0;
    int tick = 0;
    do {
        sim_run(sim, 1, tick++ < hold ? JUMP : NONE);
        double height = sim_platform(sim, 0).top - sim->feet;
        peak = height > peak ? height : peak;
    } while (sim->airborne);
    assert_rides(sim, 0);
    return peak;
}

SIM_TEST(case_10_jumps_on_a_fast_lift_are_as_high_as_on_still_ground)
{
    for (size_t kind = 0; kind < 2; kind++) {
        double still[10];
        sim_set_lift(sim, kinds[kind],
                     "at = 0 1\n"
                     "[grid]\n"
                     "S\n"
                     ".\n");
        for (int i = 0; i < 10; i++) {
            still[i] = jump_height(sim, 1 + 2 * i);
        }
        assert_true(still[0] > 16 && still[9] > 3 * 16);

        sim_set_lift(sim, kinds[kind],
                     "speed = 480\n"
                     "direction = up\n"
                     "range = -400 0\n"
                     "at = 0 1\n"
                     "[grid]\n"
                     "S\n"
                     ".\n");
        for (int i = 0; i < 10; i++) {
            assert_pixels(jump_height(sim, 1 + 2 * i), still[i]);
        }
    }
}

SIM_TEST(case_17_cloud_scoops_a_body_off_the_floor_and_sets_it_down_again)
{
    static const char *const floors[] = {"#", "="};
    for (size_t i = 0; i < 4; i++) {
        char keys[256];
        snprintf(keys, sizeof keys,
                 "speed = 100\n"
                 "direction = up\n"
                 "range = -3 0\n"
                 "at = 0 4.5\n"
                 "[grid]\n"
                 ".\n"
                 ".\n"
                 "S\n"
                 "%s\n"
                 ".\n",
                 floors[i / 2]);
        sim_set_lift(sim, kinds[i % 2], keys);
        for (int tick = 0; tick < 57; tick++) {
            sim_run(sim, 1, NONE);
            if (sim_platform(sim, 0).top < 48) {
                assert_rides(sim, 0);
            } else {
                assert_on_tiles_at(sim, 48);
            }
        }
        assert_int_equal(sim->event_count, 2);
        assert_int_equal(sim->events[0].index, 0);
        assert_last_event(sim, HOIST_EVENT_LANDED, -1);
    }
}

SIM_TEST(case_18_wall_scrapes_a_rider_off)
{
    for (size_t kind = 0; kind < 2; kind++) {
        sim_set_lift(sim, kinds[kind],
                     "speed = 100\n"
                     "direction = right\n"
                     "range = 0 9\n"
                     "at = 0 1\n"
                     "[grid]\n"
                     "S..#..\n"
                     "...#..\n"
                     "...#..\n"
                     "######\n");
        while (sim_platform(sim, 0).left < 48) {
            assert_rides(sim, 0);
            double carried = sim_platform(sim, 0).left + 14;
            assert_pixels(sim->right, carried < 48 ? carried : 48);
            sim_run(sim, 1, NONE);
        }
        assert_true(sim->airborne);
        sim_run(sim, 20, NONE);
        assert_pixels(sim->right, 48);
        assert_on_tiles_at(sim, 48);
        assert_int_equal(sim->body.deaths, 0);
    }
}

SIM_TEST(case_18_ceiling_scrapes_a_rider_off_a_cloud)
{
    sim_set_lift(sim, "cloud",
                 "speed = 100\n"
                 "direction = up\n"
                 "range = -9 0\n"
                 "at = 0 3\n"
                 "[grid]\n"
                 "#\n"
                 ".\n"
                 "S\n"
                 ".\n"
                 "#\n");
    while (sim_platform(sim, 0).top >= 30) {
        assert_rides(sim, 0);
        sim_run(sim, 1, NONE);
    }
    assert_pixels(sim->head, 16);
    assert_true(sim->airborne);
    sim_run(sim, 20, NONE);
    assert_on_tiles_at(sim, 64);
    assert_int_equal(sim->body.deaths, 0);
}

SIM_TEST(case_21_holding_down_drops_through_a_descending_cloud_for_good)
{
    for (int wait = 0; wait < 8; wait++) {
        sim_set_lift(sim, "cloud",
                     "speed = 120\n"
                     "direction = down\n"
                     "range = 0 9\n"
                     "at = 0 1\n"
                     "[grid]\n"
                     "S\n"
                     ".\n"
                     ".\n"
                     ".\n"
                     ".\n"
                     ".\n"
                     ".\n"
                     "#\n");
        sim_run(sim, wait, NONE);
        sim_run(sim, 3, DOWN);
        while (sim->airborne) {
            assert_true(sim->feet > sim_platform(sim, 0).top);
            sim_run(sim, 1, NONE);
        }
        assert_on_tiles_at(sim, 112);
    }
}

SIM_TEST(case_22_rollback_while_riding_repeats_the_straight_run)
{
    static const unsigned buttons[] = {RIGHT, RIGHT, NONE, NONE, LEFT, LEFT, NONE, NONE};
    sim_set_lift(sim, "cloud",
                 "size = 3 0.5\n"
                 "speed = 77\n"
                 "path = 0 0, 2 1, 1 -1\n"
                 "ease = sine\n"
                 "at = 1 2\n"
                 "[grid]\n"
                 ".......\n"
                 "..S....\n"
                 ".......\n"
                 ".......\n");
    HoistWorld *saved = hoist_world_create(&sim->variant.map, NULL);
    for (int round = 0; round < 30; round++) {
        uint64_t straight[8];
        hoist_world_copy(saved, sim->world);
        for (size_t i = 0; i < 8; i++) {
            sim_run(sim, 1, buttons[i]);
            straight[i] = hoist_world_hash(sim->world);
        }
        sim_run(sim, 5, JUMP | LEFT); /* a wrong guess, to be forgotten */
        hoist_world_copy(sim->world, saved);
        for (size_t i = 0; i < 8; i++) {
            sim_run(sim, 1, buttons[i]);
            assert_int_equal(hoist_world_hash(sim->world), straight[i]);
            assert_rides(sim, 0);
        }
    }
    hoist_world_destroy(saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(case_01_falling_body_lands_on_a_rising_platform),
        EVERY_WAY(case_05_idle_rider_neither_sinks_nor_drifts),
        EVERY_WAY(case_06_jump_fires_on_every_tick_around_a_turn),
        EVERY_WAY(case_07_straddling_two_platforms_carries_once),
        EVERY_WAY(case_09_descending_cloud_leaves_a_jump_under_it_alone),
        EVERY_WAY(case_10_jumps_on_a_fast_lift_are_as_high_as_on_still_ground),
        EVERY_WAY(case_17_cloud_scoops_a_body_off_the_floor_and_sets_it_down_again),
        EVERY_WAY(case_18_wall_scrapes_a_rider_off),
        EVERY_WAY(case_18_ceiling_scrapes_a_rider_off_a_cloud),
        EVERY_WAY(case_21_holding_down_drops_through_a_descending_cloud_for_good),
        EVERY_WAY(case_22_rollback_while_riding_repeats_the_straight_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

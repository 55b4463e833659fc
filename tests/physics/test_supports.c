/* Which surface holds a body, and what the body keeps when it leaves one. */
#include <stdio.h>

#include "tests/physics/sim_fixture.h"

SIM_TEST(walking_off_keeps_a_downward_speed_and_no_other)
{
    static const struct {
        const char *path;
        double kept;
    } lifts[] = {{"0 20", 3}, {"0 -20", 0}, {"20 0", 0}};
    for (size_t i = 0; i < 3; i++) {
        char keys[256];
        snprintf(keys, sizeof keys,
                 "speed = 180\n"
                 "path = 0 0, %s\n"
                 "at = 0 1\n"
                 "[grid]\n"
                 "S.......\n"
                 "........\n"
                 "........\n"
                 "........\n"
                 "........\n",
                 lifts[i].path);
        sim_set_lift(sim, "cloud", keys);
        while (!sim->airborne) {
            sim_run(sim, 1, RIGHT);
        }
        assert_int_equal(sim->body.vy, (lifts[i].kept * HOIST_TICK_RATE + 24) * HOIST_PIXEL);
        assert_pixels(sim->vx, 2);
    }
}

SIM_TEST(jump_gains_no_downward_or_sideways_speed)
{
    sim_set_lift(sim, "cloud",
                 "speed = 300\n"
                 "path = 0 0, 4 3\n"
                 "at = 0 1\n"
                 "[grid]\n"
                 "S.....\n"
                 "......\n");
    sim_run(sim, 1, JUMP);
    assert_int_equal(sim->body.vy, (24 - 420) * HOIST_PIXEL);
    assert_pixels(sim->vx, 0);
    assert_pixels(sim->left, 6);
}

SIM_TEST(ties_go_to_the_fastest_riser_then_the_present_support_then_tiles_then_the_first)
{
    sim_set(sim, "[platform still]\n"
                 "at = 1 1, 1 1, 2 1\n"
                 "[platform riser]\n"
                 "speed = 60\n"
                 "direction = up\n"
                 "range = -1 0\n"
                 "at = 4 1.0625\n"
                 "[grid]\n"
                 "S.....\n"
                 "#...#.\n");
    sim_put(sim, 66, 16);
    sim_run(sim, 1, NONE);
    assert_rides(sim, 3);

    static const struct {
        double left;
        int platform;
    } drops[] = {{10, -1}, {18, 0}, {26, 0}, {34, 2}};
    for (size_t i = 0; i < 4; i++) {
        sim_put(sim, drops[i].left, 15);
        sim_run(sim, 3, NONE);
        assert_last_event(sim, HOIST_EVENT_LANDED, drops[i].platform);
    }
    while (sim->right > 32) {
        assert_rides(sim, 2);
        sim_run(sim, 1, LEFT);
    }
    assert_rides(sim, 0);
}

SIM_TEST(still_cloud_takes_a_rider_off_a_descending_one)
{
    sim_set_lift(sim, "cloud",
                 "speed = 200\n"
                 "direction = down\n"
                 "range = 0 9\n"
                 "at = 0 1\n"
                 "[platform still]\n"
                 "at = 0 2\n"
                 "[grid]\n"
                 "S\n"
                 ".\n"
                 ".\n");
    for (int tick = 0; tick < 20; tick++) {
        sim_run(sim, 1, NONE);
        assert_rides(sim, sim_platform(sim, 0).top < 32 ? 0 : 1);
    }
}

SIM_TEST(cloud_passes_through_a_body_with_no_room_to_be_lifted)
{
    sim_set_lift(sim, "cloud",
                 "speed = 100\n"
                 "direction = up\n"
                 "range = -9 0\n"
                 "at = 0 3\n"
                 "[physics]\n"
                 "body = 12 16\n"
                 "[grid]\n"
                 "#\n"
                 "S\n"
                 "#\n");
    for (int tick = 0; tick < 40; tick++) {
        sim_run(sim, 1, NONE);
        assert_on_tiles_at(sim, 32);
    }
}

/* A lift that sinks by 10 px a tick from y = 13, over a cloud at y = 16 with these keys. */
static void set_lift_over_cloud(SimFixture *sim, const char *kind, const char *keys, char under)
{
    char text[256];
    snprintf(text, sizeof text,
             "speed = 600\n"
             "direction = down\n"
             "range = 0 9\n"
             "at = 0 0.8125\n"
             "[platform cloud]\n"
             "at = 0 1\n"
             "%s"
             "[grid]\n"
             "...S\n"
             "%c..#\n",
             keys, under);
    sim_set_lift(sim, kind, text);
    sim_put(sim, 2, 13);
    assert_rides(sim, 0);
}

SIM_TEST(cloud_that_takes_a_rider_over_keeps_it_out_of_a_hazard_below)
{
    static const char *const clouds[] = {"", "speed = 60\ndirection = up\nrange = -9 0\n",
                                         "speed = 480\ndirection = up\nrange = -9 0\n"};
    for (size_t i = 0; i < 6; i++) {
        set_lift_over_cloud(sim, i % 2 ? "solid" : "cloud", clouds[i / 2], '^');
        sim_run(sim, 1, NONE);
        assert_int_equal(sim->body.deaths, 0);
        assert_rides(sim, 1);
    }
}

SIM_TEST(jump_fires_from_a_cloud_as_it_takes_a_rider_over)
{
    set_lift_over_cloud(sim, "cloud", "", '.');
    sim_run(sim, 1, JUMP);
    assert_int_equal(sim->body.vy, (24 - 420) * HOIST_PIXEL);
    assert_true(sim->airborne && sim->feet < 10 && sim->feet > 9);
}

SIM_TEST(holding_down_carries_a_rider_through_a_cloud)
{
    set_lift_over_cloud(sim, "solid", "", '.');
    sim_run(sim, 1, DOWN);
    assert_rides(sim, 0);
}

/* Jumps from y = `feet`, at or above a cloud at y = 16 that rises by 8 px a tick. */
static void jump_over_fast_cloud(SimFixture *sim, double feet, int held_ticks)
{
    sim_set_lift(sim, "cloud",
                 "speed = 480\n"
                 "direction = up\n"
                 "range = -40 0\n"
                 "at = 0 1\n"
                 "[platform floor]\n"
                 "at = 0 0.9375\n"
                 "[grid]\n"
                 "S..\n"
                 "...\n");
    sim_put(sim, 2, feet);
    for (int tick = 0; tick < 12; tick++) {
        sim_run(sim, 1, tick < held_ticks ? JUMP : NONE);
        assert_true(sim->airborne);
    }
}

SIM_TEST(jump_that_a_cloud_overtakes_at_once_is_a_jump_from_that_cloud)
{
    for (int held_ticks = 1; held_ticks <= 12; held_ticks++) {
        jump_over_fast_cloud(sim, 16, held_ticks);
        HoistBody rider = sim->body;
        jump_over_fast_cloud(sim, 15, held_ticks);
        assert_int_equal(sim->body.box.y, rider.box.y);
        assert_int_equal(sim->body.vy, rider.vy);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(walking_off_keeps_a_downward_speed_and_no_other),
        EVERY_WAY(jump_gains_no_downward_or_sideways_speed),
        EVERY_WAY(ties_go_to_the_fastest_riser_then_the_present_support_then_tiles_then_the_first),
        EVERY_WAY(still_cloud_takes_a_rider_off_a_descending_one),
        EVERY_WAY(cloud_passes_through_a_body_with_no_room_to_be_lifted),
        EVERY_WAY(cloud_that_takes_a_rider_over_keeps_it_out_of_a_hazard_below),
        EVERY_WAY(jump_fires_from_a_cloud_as_it_takes_a_rider_over),
        EVERY_WAY(holding_down_carries_a_rider_through_a_cloud),
        EVERY_WAY(jump_that_a_cloud_overtakes_at_once_is_a_jump_from_that_cloud),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Where platforms go, and how crumbling and commands change that. */
#include <math.h>
#include <stdio.h>

#include "shared/base/random.h"
#include "shared/sim/limits.h"
#include "shared/sim/world_data.h"
#include "tests/physics/sim_fixture.h"

#define YEAR (365U * 24 * 3600 * HOIST_TICK_RATE)

/* Sets a map with one platform at the origin, and the body out of its way. */
static void set_route(SimFixture *sim, const char *keys)
{
    char text[512];
    snprintf(text, sizeof text, "[platform p]\nat = 0 0\n%s\n[grid]\n.........S\n.........#\n",
             keys);
    sim_set(sim, text);
}

static Edges at_tick(SimFixture *sim, HoistTick tick)
{
    sim->world->tick = tick;
    return sim_platform(sim, 0);
}

#define assert_corner(sim, tick, x, y)                                                             \
    (assert_pixels(at_tick(sim, tick).left, x), assert_pixels(at_tick(sim, tick).top, y))

SIM_TEST(no_distance_is_lost_at_a_turn_even_after_a_year)
{
    set_route(sim, "speed = 37\ndirection = right\nrange = -1 2");
    for (HoistTick i = 0; i < 2000; i++) {
        HoistTick tick = i < 1000 ? i : YEAR + i;
        int64_t length = 48 * HOIST_PIXEL;
        int64_t run = (16 * HOIST_PIXEL + 37 * HOIST_PIXEL * (int64_t)tick / 60) % (2 * length);
        assert_corner(sim, tick, (double)(length - llabs(run - length)) * UNIT - 16, 0);
    }
}

SIM_TEST(a_path_is_run_there_and_back_with_a_wait_at_each_arrival)
{
    set_route(sim, "speed = 60\npath = 0 0, 1 0, 1 -2\nwait = 0.5");
    assert_corner(sim, 1, 1, 0);
    assert_corner(sim, 16, 16, 0);
    assert_corner(sim, 46, 16, 0);
    assert_corner(sim, 47, 16, -1);
    assert_corner(sim, 108, 16, -32);
    assert_corner(sim, 109, 16, -31);
    assert_corner(sim, 170, 16, 0);
    assert_corner(sim, 171, 15, 0);
    assert_corner(sim, 216, 0, 0);
    assert_corner(sim, 217, 1, 0);
}

SIM_TEST(a_loop_closes_along_a_diagonal_at_the_same_speed)
{
    set_route(sim, "speed = 60\npath = 0 0, 3 0, 3 4\nloop = yes");
    assert_corner(sim, 112, 48, 64);
    assert_corner(sim, 117, 45, 60);
    assert_corner(sim, 192, 0, 0);
    assert_corner(sim, 193, 1, 0);
}

SIM_TEST(phase_is_a_share_of_the_cycle_with_its_waits)
{
    set_route(sim, "speed = 60\npath = 0 0, 1.25 0\nwait = 1\nphase = 0.5625");
    assert_corner(sim, 0, 10, 0);
    assert_corner(sim, 1, 9, 0);
}

SIM_TEST(an_eased_platform_starts_where_it_is_placed_and_reaches_each_end)
{
    set_route(sim, "speed = 64\ndirection = down\nrange = -1 3\nease = sine");
    assert_corner(sim, 0, 0, 0);
    assert_corner(sim, 10, 0, 16);
    assert_corner(sim, 40, 0, 48);
    assert_corner(sim, 100, 0, -16);
}

/* How far a platform on one straight leg, there and back, should be from its start. */
static double model_distance(const PlatformData *platform, double length, uint64_t clock)
{
    uint64_t leg = (uint64_t)length * HOIST_TICK_RATE;
    uint64_t progress = clock * (uint64_t)platform->speed % (2 * leg);
    double share = (double)(progress > leg ? 2 * leg - progress : progress) / (double)leg;
    return length * (platform->eased ? (1 - cos(M_PI * share)) / 2 : share);
}

TEST(routes_of_any_size_follow_the_real_curve_and_keep_within_their_reach)
{
    Random random = {1};
    for (int i = 0; i < 100000; i++) {
        int64_t far = (LIMIT_EXTENT - 1) >> (i % 20);
        Point points[2];
        for (size_t j = 0; j < 2; j++) {
            points[j].x = (HoistUnits)random_between(&random, -far, far);
            points[j].y = (HoistUnits)random_between(&random, -far, far);
        }
        PlatformData platform = {{"", 1, 1}, points, 2, .eased = random_chance(&random, 0.5)};
        platform.speed = (HoistUnits)random_between(&random, 1, LIMIT_SPEED >> (i % 13));
        uint64_t clock = (uint64_t)random_between(&random, 0, UINT32_MAX);
        Leg legs[2];
        Route route = route_plan(&platform, legs);
        Bounds now = route_box(&route, clock);
        Bounds next = route_box(&route, clock + 1);

        double dx = points[1].x - points[0].x;
        double dy = points[1].y - points[0].y;
        double length = round(hypot(dx, dy));
        double share = model_distance(&platform, length, clock) / length;
        double error = hypot(now.min[AXIS_X] - points[0].x - dx * share,
                             now.min[AXIS_Y] - points[0].y - dy * share);
        assert_true(error < 2.5 + length * 1e-8);
        assert_true(bounds_contain(route_area(&route), now));
        assert_true(
            bounds_contain(bounds_grown(now, route_reach(&route), route_reach(&route)), next));
    }
}

static const char bridge[] = "[platform bridge]\n"
                             "crumble = 0.5 2\n"
                             "at = 1 1\n"
                             "[grid]\n"
                             "S.\n"
                             "#.\n"
                             "..\n"
                             "##\n";

SIM_TEST(a_platform_crumbles_after_it_is_first_stood_on_and_comes_back)
{
    sim_set(sim, bridge);
    for (int round = 0; round < 2; round++) {
        sim_run(sim, 300, NONE);
        assert_int_equal(sim->world->platform_state_count, 0);
        sim_put(sim, 18, 16 - UNIT);
        sim_run(sim, 1, NONE);
        assert_last_event(sim, HOIST_EVENT_LANDED, 0);
        sim_run(sim, 29, NONE);
        assert_rides(sim, 0);
        sim_run(sim, 1, NONE);
        assert_true(sim->airborne && !sim_has_platform(sim, 0));
        sim_run(sim, 119, NONE);
        assert_false(sim_has_platform(sim, 0));
        sim_run(sim, 1, NONE);
        assert_true(sim_has_platform(sim, 0));
    }
}

SIM_TEST(leaving_does_not_save_a_crumbling_platform_and_passing_through_does_not_start_it)
{
    sim_set(sim, bridge);
    sim_put(sim, 18, 10);
    sim_run(sim, 40, DOWN);
    assert_int_equal(sim->world->platform_state_count, 0);
    sim_put(sim, 18, 16);
    sim_put(sim, 2, 16);
    sim_run(sim, 30, NONE);
    assert_false(sim_has_platform(sim, 0));
    sim_command(sim, (HoistCommand){HOIST_COMMAND_RESTORE_PLATFORM, 0});
    assert_true(sim_has_platform(sim, 0));
}

SIM_TEST(a_solid_that_comes_back_around_a_body_lets_it_out)
{
    sim_set(sim, "[platform block]\n"
                 "kind = solid\n"
                 "size = 1 1\n"
                 "crumble = 0.1 1\n"
                 "at = 0 1\n"
                 "[grid]\n"
                 "S..\n"
                 "...\n"
                 "###\n");
    sim_run(sim, 70, NONE);
    assert_true(sim_has_platform(sim, 0));
    assert_on_tiles_at(sim, 32);
    sim_run(sim, 15, RIGHT);
    sim_run(sim, 30, LEFT);
    assert_pixels(sim->left, 16);
    assert_int_equal(sim->body.deaths, 0);
}

static const char lift[] = "[platform lift]\n"
                           "speed = 60\n"
                           "direction = down\n"
                           "range = 0 9\n"
                           "at = 0 1\n"
                           "[grid]\n"
                           "S\n"
                           ".\n"
                           ".\n"
                           ".\n"
                           ".\n"
                           ".\n";

static void command_lift(SimFixture *sim, HoistCommandType type, int32_t a)
{
    sim_command(sim, (HoistCommand){(uint16_t)type, 0, a});
}

SIM_TEST(a_paused_platform_holds_its_rider_and_goes_on_from_where_it_was)
{
    sim_set(sim, lift);
    sim_run(sim, 10, NONE);
    for (int twice = 0; twice < 2; twice++) {
        command_lift(sim, HOIST_COMMAND_PAUSE_PLATFORM, 1);
        sim_run(sim, 25, NONE);
        assert_pixels(sim->feet, 26);
    }
    command_lift(sim, HOIST_COMMAND_PAUSE_PLATFORM, 0);
    sim_run(sim, 3, NONE);
    assert_pixels(sim->feet, 29);
    assert_rides(sim, 0);
}

SIM_TEST(a_restarted_platform_is_as_at_tick_0_and_takes_no_rider_with_it)
{
    sim_set(sim, lift);
    sim_run(sim, 20, NONE);
    command_lift(sim, HOIST_COMMAND_PAUSE_PLATFORM, 1);
    command_lift(sim, HOIST_COMMAND_RESTART_PLATFORM, 0);
    assert_pixels(sim_platform(sim, 0).top, 16);
    assert_true(sim->airborne);
    sim_run(sim, 2, NONE);
    assert_pixels(sim_platform(sim, 0).top, 18);
    assert_true(sim->feet > 36);
}

SIM_TEST(a_removed_platform_drops_its_rider_and_keeps_time_until_it_is_restored)
{
    sim_set(sim, lift);
    uint64_t untouched = hoist_world_hash(sim->world);
    command_lift(sim, HOIST_COMMAND_PAUSE_PLATFORM, 1);
    command_lift(sim, HOIST_COMMAND_PAUSE_PLATFORM, 0);
    assert_int_equal(hoist_world_hash(sim->world), untouched);

    command_lift(sim, HOIST_COMMAND_REMOVE_PLATFORM, 0);
    assert_true(sim->airborne && !sim_has_platform(sim, 0));
    assert_pixels(sim->vy, 1);
    sim_run(sim, 10, NONE);
    assert_true(sim->airborne);
    command_lift(sim, HOIST_COMMAND_RESTORE_PLATFORM, 0);
    assert_pixels(sim_platform(sim, 0).top, 26);
}

SIM_TEST(the_tick_count_wraps_without_flinging_a_rider)
{
    sim_set(sim, lift);
    command_lift(sim, HOIST_COMMAND_REMOVE_BODY, 0);
    Edges platform = at_tick(sim, UINT32_MAX);
    sim_command(sim, (HoistCommand){HOIST_COMMAND_ADD_BODY, 0, 0, -1});
    sim_put(sim, 2, platform.top);
    sim_run(sim, 2, NONE);
    assert_int_equal(hoist_world_tick(sim->world), 1);
    assert_true(fabs(sim->feet - platform.top) < 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(no_distance_is_lost_at_a_turn_even_after_a_year),
        EVERY_WAY(a_path_is_run_there_and_back_with_a_wait_at_each_arrival),
        EVERY_WAY(a_loop_closes_along_a_diagonal_at_the_same_speed),
        EVERY_WAY(phase_is_a_share_of_the_cycle_with_its_waits),
        EVERY_WAY(an_eased_platform_starts_where_it_is_placed_and_reaches_each_end),
        cmocka_unit_test(routes_of_any_size_follow_the_real_curve_and_keep_within_their_reach),
        EVERY_WAY(a_platform_crumbles_after_it_is_first_stood_on_and_comes_back),
        EVERY_WAY(leaving_does_not_save_a_crumbling_platform_and_passing_through_does_not_start_it),
        EVERY_WAY(a_solid_that_comes_back_around_a_body_lets_it_out),
        EVERY_WAY(a_paused_platform_holds_its_rider_and_goes_on_from_where_it_was),
        EVERY_WAY(a_restarted_platform_is_as_at_tick_0_and_takes_no_rider_with_it),
        EVERY_WAY(a_removed_platform_drops_its_rider_and_keeps_time_until_it_is_restored),
        EVERY_WAY(the_tick_count_wraps_without_flinging_a_rider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

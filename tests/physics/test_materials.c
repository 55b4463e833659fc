/* Springs, belts and ice, as tiles, slopes and platforms. */
#include <math.h>
#include <stdio.h>

#include "tests/physics/hills.h"

/* Floors of one material. Each section is open for that material's keys. */
static const struct {
    const char *section, *row;
} floors[] = {
    {"[tile x]", "xxxxxxxxxxxxxxxxxxxx"},
    {"[tile x]\nkind = one-way", "xxxxxxxxxxxxxxxxxxxx"},
    {"[platform x]\nsize = 20 1\nat = 0 1", "."},
    {"[platform x]\nsize = 20 1\nat = 0 1\nkind = solid", "."},
};

static void set_floor(SimFixture *sim, size_t floor, const char *physics, const char *material)
{
    sim_setf(sim, "[physics]\n%s\n%s\n%s\n[grid]\n.S..................\n%s\n", physics,
             floors[floor].section, material, floors[floor].row);
}

/* Runs until the body starts to fall, and returns the highest that its feet have been. */
static double rise(SimFixture *sim, unsigned buttons)
{
    double peak = sim->feet;
    do {
        sim_run(sim, 1, buttons);
        peak = fmin(peak, sim->feet);
    } while (sim->vy < 0);
    return peak;
}

/* How high a full jump at this speed goes. */
static double jump_height(SimFixture *sim, int speed)
{
    SimFixture *twin = sim_twin(sim);
    sim_setf(twin, "[physics]\njump_speed = %d\n%s", speed, hill_free_floor);
    return HILL_FLOOR - rise(twin, JUMP);
}

SIM_TEST(a_tile_is_of_the_kind_that_its_section_says)
{
    static const struct {
        const char *keys;
        double feet;
        uint32_t deaths;
    } kinds[] = {{"", 48, 0}, {"kind = one-way", 0, 0}, {"kind = hazard", 48, 1}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        sim_setf(sim, "[tile x]\n%s\n[grid]\nx\n.\nS\n#\n", kinds[i].keys);
        sim_run(sim, 60, JUMP);
        assert_on_tiles_at(sim, kinds[i].feet);
        assert_int_equal(sim->body.deaths, kinds[i].deaths);
    }
}

SIM_TEST(a_spring_throws_a_body_as_high_from_any_fall_and_on_every_bounce)
{
    double height = jump_height(sim, 600);
    for (size_t floor = 0; floor < COUNT_OF(floors); floor++) {
        for (int fall = 1; fall < 300; fall += 41) {
            set_floor(sim, floor, "", "bounce = 600");
            sim_put(sim, 18, 16 - fall);
            for (int bounce = 0; bounce < 3; bounce++) {
                while (sim->feet < 16) {
                    sim_run(sim, 1, NONE);
                }
                assert_pixels(rise(sim, NONE), 16 - height);
            }
            assert_int_equal(sim_count(sim, HOIST_EVENT_LANDED), 3);
        }
    }
}

SIM_TEST(a_spring_throws_a_body_that_walks_onto_it_and_costs_it_no_speed)
{
    double height = jump_height(sim, 300);
    hills_set(sim, "",
              "[tile j]\n"
              "bounce = 300\n"
              "[grid]\n"
              "S...................\n"
              "###j################\n");
    while (sim->right <= 48) {
        assert_on_tiles_at(sim, 16);
        sim_run_with_twin(sim, 1, RIGHT);
    }
    assert_pixels(rise(sim, RIGHT), 16 - height);
    assert_pixels(sim->vx, 2);
}

SIM_TEST(a_sloping_spring_throws_straight_up)
{
    double height = jump_height(sim, 300);
    sim_setf(sim, "[slope]\nbounce = 300\npoints = 0 0, 4 -2\nat = 3 5\n%s", hill_free_floor);
    sim_stand(sim, 0, 68);
    assert_pixels(rise(sim, NONE), 64 - height);
    assert_pixels(sim->left, 68);
}

SIM_TEST(the_side_and_underside_of_a_spring_are_ordinary)
{
    static const char format[] = "[tile j]\nbounce = %d\n[grid]\njjj\n..j\nS.j\n###\n";
    sim_setf(sim, format, 600);
    sim_setf(sim_twin(sim), format, 0);
    for (int tick = 0; tick < 60; tick++) {
        sim_run_with_twin(sim, 1, tick % 20 ? RIGHT | JUMP : RIGHT);
        assert_same_as_twin(sim);
    }
}

SIM_TEST(letting_go_of_jump_does_not_cut_a_bounce)
{
    double height = jump_height(sim, 600);
    for (int held = 1; held < 10; held++) {
        set_floor(sim, 0, "", "bounce = 600");
        sim_run(sim, held, JUMP);
        assert_pixels(rise(sim, NONE), 16 - height);
    }
}

SIM_TEST(a_jump_from_a_spring_has_the_greater_of_the_two_speeds)
{
    set_floor(sim, 0, "", "bounce = 200");
    assert_pixels(rise(sim, JUMP), 16 - jump_height(sim, 420));
    set_floor(sim, 0, "", "bounce = 500");
    assert_pixels(rise(sim, JUMP), 16 - jump_height(sim, 500));
}

SIM_TEST(a_short_jump_from_a_weaker_spring_is_no_lower_than_the_bounce)
{
    set_floor(sim, 0, "", "bounce = 400");
    sim_run(sim, 1, JUMP);
    assert_true(rise(sim, NONE) <= 16 - jump_height(sim, 400));
}

SIM_TEST(a_press_just_after_a_bounce_does_not_weaken_it)
{
    double height = jump_height(sim, 600);
    for (int delay = 1; delay < 9; delay++) {
        set_floor(sim, 0, "", "bounce = 600");
        sim_run(sim, delay, NONE);
        sim_run(sim, 1, JUMP);
        assert_pixels(rise(sim, NONE), 16 - height);
    }
}

SIM_TEST(a_spring_on_a_rising_platform_adds_the_rise_as_a_jump_does)
{
    static const char lift[] = "[platform lift]\nspeed = 120\npath = 0 -30\nat = 0 1\nbounce = %d\n"
                               "[grid]\nS\n.\n";
    sim_setf(sim, lift, 420);
    sim_setf(sim_twin(sim), lift, 0);
    for (int tick = 0; tick < 30; tick++) {
        sim_run(sim, 1, NONE);
        sim_run(sim->twin, 1, JUMP);
        assert_same_as_twin(sim);
    }
}

SIM_TEST(a_bounce_renews_air_jumps_and_the_dash)
{
    set_floor(sim, 0, "air_jumps = 1\ndash = 360 0.05", "bounce = 600");
    for (int bounce = 0; bounce < 3; bounce++) {
        sim_run(sim, 25, NONE);
        sim_run(sim, 1, JUMP);
        assert_pixels(sim->vy, -6.6);
        sim_run(sim, 1, DASH);
        assert_int_not_equal(sim->body.dash_ticks, 0);
        while (sim->feet < 16) {
            sim_run(sim, 1, NONE);
        }
    }
}

SIM_TEST(a_belt_carries_a_body_whether_it_stands_or_runs)
{
    static const unsigned buttons[] = {NONE, RIGHT, LEFT, NONE};
    for (size_t floor = 0; floor < COUNT_OF(floors); floor++) {
        for (int way = -1; way <= 1; way += 2) {
            set_floor(sim, floor, "", way > 0 ? "belt = 45" : "belt = -45");
            set_floor(sim_twin(sim), floor, "", "");
            sim_put(sim, 150, 16);
            sim_put(sim->twin, 150, 16);
            for (int tick = 1; tick < 80; tick++) {
                sim_run_with_twin(sim, 1, buttons[tick / 20]);
                assert_body_at(sim, 0, sim->twin->left + way * 0.75 * tick, 16);
                assert_pixels(sim->vx, sim->twin->vx);
            }
        }
    }
}

SIM_TEST(a_belt_of_any_speed_loses_no_distance)
{
    for (int speed = 1; speed < 250; speed += 31) {
        char material[32];
        snprintf(material, sizeof material, "belt = %d", speed);
        set_floor(sim, 0, "", material);
        sim_run(sim, 60, NONE);
        assert_pixels(sim->left, 18 + speed);
    }
}

SIM_TEST(a_belt_does_not_carry_a_body_in_the_air)
{
    set_floor(sim, 0, "", "belt = 60");
    sim_run(sim, 1, JUMP);
    double left = sim->left;
    while (sim->airborne) {
        sim_run(sim, 1, JUMP);
        assert_pixels(sim->left, left);
    }
}

SIM_TEST(a_belt_on_a_moving_platform_adds_to_its_motion)
{
    sim_set_lift(sim, "cloud",
                 "size = 6 0.5\nspeed = 100\npath = 3 -2\nbelt = 60\nat = 0 1\n"
                 "[grid]\nS.........\n.\n");
    for (int tick = 1; tick < 80; tick++) {
        sim_run(sim, 1, NONE);
        assert_pixels(sim->left, sim_platform(sim, 0).left + 2 + tick);
        assert_rides(sim, 0);
    }
}

SIM_TEST(a_sloping_belt_carries_a_body_up_and_down)
{
    sim_setf(sim, "[slope]\nbelt = 90\npoints = 0 0, 3 -3, 5 -3, 9 0\nat = 3 5\n%s",
             hill_free_floor);
    sim_stand(sim, 0, 40);
    for (int tick = 1; tick <= 100; tick++) {
        sim_run(sim, 1, NONE);
        assert_pixels(sim->left, 40 + 1.5 * tick);
        assert_on_ground(sim, 0);
    }
}

SIM_TEST(case_48_a_body_on_a_belt_and_the_floor_or_on_two_belts_is_carried_once)
{
    static const struct {
        const char *row;
        double fast_from, end;
    } belts[] = {
        {"#>>>>##", 999, 80}, {"#>~>~##", 999, 80}, {"#>>ff##", 36, 81}, {"#>>><<#", 999, 53}};
    for (size_t i = 0; i < COUNT_OF(belts); i++) {
        sim_setf(sim,
                 "[tile >]\nbelt = 60\n"
                 "[tile ~]\nbelt = 60\nkind = one-way\n"
                 "[tile f]\nbelt = 120\n"
                 "[tile <]\nbelt = -60\n"
                 "[grid]\n"
                 "S......\n"
                 "%s\n",
                 belts[i].row);
        sim_put(sim, 5, 16);
        for (int tick = 0; tick < 90; tick++) {
            double left = sim->left + (sim->left > belts[i].fast_from ? 2 : 1);
            sim_run(sim, 1, NONE);
            assert_body_at(sim, 0, fmin(left, belts[i].end), 16);
        }
    }
}

SIM_TEST(case_48_a_belt_tile_and_a_belt_platform_carry_once)
{
    sim_set(sim, "[tile >]\n"
                 "belt = 60\n"
                 "[platform belt]\n"
                 "belt = 60\n"
                 "size = 2 0.5\n"
                 "at = 1 1, 2 1\n"
                 "[grid]\n"
                 "S......\n"
                 ">>..>>>\n");
    for (int tick = 1; tick < 90; tick++) {
        sim_run(sim, 1, NONE);
        assert_body_at(sim, 0, 2 + tick, 16);
    }
}

SIM_TEST(grip_is_the_share_of_the_usual_acceleration_and_braking)
{
    static const struct {
        const char *material;
        int ticks; /* to reach run speed, or to stop */
    } grips[] = {{"grip = 1", 5}, {"grip = 0.5", 10}, {"grip = 0.125", 40}};
    for (size_t grip = 0; grip < COUNT_OF(grips); grip++) {
        int ticks = grips[grip].ticks;
        for (size_t floor = 0; floor < COUNT_OF(floors); floor++) {
            set_floor(sim, floor, "", grips[grip].material);
            for (int tick = 1; tick <= 2 * ticks; tick++) {
                sim_run(sim, 1, tick <= ticks ? RIGHT : NONE);
                assert_pixels(sim->vx, 2.0 * (ticks - abs(ticks - tick)) / ticks);
            }
        }
    }
}

SIM_TEST(ice_does_not_slow_steering_in_the_air)
{
    set_floor(sim, 0, "", "grip = 0.05");
    sim_run(sim, 2, JUMP);
    sim_run(sim, 5, JUMP | RIGHT);
    assert_pixels(sim->vx, 2);
}

SIM_TEST(a_body_at_rest_on_an_icy_slope_does_not_slide)
{
    sim_setf(sim, "[slope]\ngrip = 0.05\npoints = 0 0, 4 -4\nat = 3 5\n%s", hill_free_floor);
    sim_stand(sim, 0, 68);
    sim_run(sim, 60, NONE);
    assert_body_at(sim, 0, 68, 48);
    sim_run(sim, 10, RIGHT);
    assert_true(sim->vx > 0.19 && sim->vx < 0.21);
}

SIM_TEST(a_spring_at_the_foot_of_a_ladder_throws_a_body_that_climbs_down_onto_it)
{
    double height = jump_height(sim, 400);
    sim_set(sim, "[tile j]\n"
                 "bounce = 400\n"
                 "[grid]\n"
                 ".H.\n"
                 "SH.\n"
                 "#j#\n");
    sim_put(sim, 18, 28);
    sim_run(sim, 4, DOWN);
    assert_on_tiles_at(sim, 32);
    assert_pixels(rise(sim, DOWN), 32 - height);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(a_tile_is_of_the_kind_that_its_section_says),
        EVERY_WAY(a_spring_throws_a_body_as_high_from_any_fall_and_on_every_bounce),
        EVERY_WAY(a_spring_throws_a_body_that_walks_onto_it_and_costs_it_no_speed),
        EVERY_WAY(a_sloping_spring_throws_straight_up),
        EVERY_WAY(the_side_and_underside_of_a_spring_are_ordinary),
        EVERY_WAY(letting_go_of_jump_does_not_cut_a_bounce),
        EVERY_WAY(a_jump_from_a_spring_has_the_greater_of_the_two_speeds),
        EVERY_WAY(a_short_jump_from_a_weaker_spring_is_no_lower_than_the_bounce),
        EVERY_WAY(a_press_just_after_a_bounce_does_not_weaken_it),
        EVERY_WAY(a_spring_on_a_rising_platform_adds_the_rise_as_a_jump_does),
        EVERY_WAY(a_bounce_renews_air_jumps_and_the_dash),
        EVERY_WAY(a_belt_carries_a_body_whether_it_stands_or_runs),
        EVERY_WAY(a_belt_of_any_speed_loses_no_distance),
        EVERY_WAY(a_belt_does_not_carry_a_body_in_the_air),
        EVERY_WAY(a_belt_on_a_moving_platform_adds_to_its_motion),
        EVERY_WAY(a_sloping_belt_carries_a_body_up_and_down),
        EVERY_WAY(case_48_a_body_on_a_belt_and_the_floor_or_on_two_belts_is_carried_once),
        EVERY_WAY(case_48_a_belt_tile_and_a_belt_platform_carry_once),
        EVERY_WAY(grip_is_the_share_of_the_usual_acceleration_and_braking),
        EVERY_WAY(ice_does_not_slow_steering_in_the_air),
        EVERY_WAY(a_body_at_rest_on_an_icy_slope_does_not_slide),
        EVERY_WAY(a_spring_at_the_foot_of_a_ladder_throws_a_body_that_climbs_down_onto_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Standing, walking, jumping and sliding on slopes, and what platforms do to a body on one. */
#include "tests/physics/hills.h"

SIM_TEST(a_body_rests_on_the_highest_point_under_its_width)
{
    static const struct {
        double left, feet;
    } places[] = {{20, 32}, {24, 28}, {35, 17}, {42, 16}, {48, 16}, {56, 20}, {70, 27}, {72, 28}};
    sim_set(sim, "[grid]\n"
                 ".......\n"
                 "S./``/#\n"
                 "#######\n");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        sim_put(sim, places[i].left, 0);
        sim_run(sim, 15, NONE);
        for (int tick = 0; tick < 60; tick++) {
            sim_run(sim, 1, NONE);
            assert_body_at(sim, 0, places[i].left, places[i].feet);
            assert_int_equal(sim->body.support, HOIST_SUPPORT_TILE);
        }
    }
}

SIM_TEST(a_body_of_any_size_crosses_every_hill)
{
    static const char *const sizes[] = {"body = 1 1", "body = 3 40", "body = 16 5"};
    for (size_t hill = 0; hill < HILL_COUNT; hill++) {
        for (size_t size = 0; size < COUNT_OF(sizes); size++) {
            hills_set(sim, sizes[size], hills[hill]);
            hills_cross(sim);
        }
    }
}

SIM_TEST(starting_turning_and_stopping_on_a_slope_are_as_on_the_flat)
{
    static const unsigned buttons[] = {RIGHT, RIGHT, NONE, RIGHT, LEFT, RIGHT, LEFT | RIGHT};
    for (size_t hill = 0; hill < HILL_COUNT; hill++) {
        hills_set(sim, "", hills[hill]);
        for (size_t tick = 0; sim->right < HILL_WIDTH; tick++) {
            sim_run_with_twin(sim, 1, buttons[tick / 7 % COUNT_OF(buttons)]);
            assert_pixels(sim->left, sim->twin->left);
            assert_on_ground(sim, 0);
        }
    }
}

SIM_TEST(a_body_that_walks_off_a_drop_is_not_pulled_down)
{
    static const double tops[] = {1.0625, 1.25, 2};
    static const char format[] = "[slope]\n"
                                 "points = 0 0, 8 4\n"
                                 "at = 2 %g\n"
                                 "[grid]\n"
                                 "S.........\n"
                                 "##........\n"
                                 "..........\n"
                                 "..........\n"
                                 "..........\n"
                                 "..........\n";
    for (size_t i = 0; i < COUNT_OF(tops); i++) {
        sim_setf(sim, format, tops[i]);
        sim_setf(sim_twin(sim), format, 6.0);
        do {
            sim_run_with_twin(sim, 1, RIGHT);
        } while (!sim->twin->airborne);
        while (sim->twin->feet < sim_ground(sim, sim->left, sim->right)) {
            assert_same_as_twin(sim);
            sim_run_with_twin(sim, 1, RIGHT);
        }
        assert_on_ground(sim, 0);
        assert_int_equal(sim_count(sim, HOIST_EVENT_LANDED), 1);
    }
}

SIM_TEST(a_body_that_runs_off_the_top_of_a_ramp_falls_as_from_a_ledge)
{
    static const char format[] = "[grid]\n"
                                 "........\n"
                                 "S.%s....\n"
                                 "########\n";
    sim_setf(sim, format, "//");
    sim_setf(sim_twin(sim), format, "##");
    sim_stand(sim, 0, 40);
    sim_stand(sim->twin, 0, 40);
    sim_run_with_twin(sim, 8, RIGHT);
    for (int tick = 0; tick < 25; tick++) {
        sim_run_with_twin(sim, 1, RIGHT);
        assert_same_as_twin(sim);
    }
    assert_on_tiles_at(sim, 32);
}

SIM_TEST(a_jump_from_a_slope_rises_as_from_the_flat_and_straight_up)
{
    for (size_t hill = 0; hill < HILL_COUNT; hill++) {
        for (int left = 40; left < 280; left += 17) {
            hills_set(sim, "", hills[hill]);
            sim_stand(sim, 0, left);
            double above = HILL_FLOOR - sim->feet;
            do {
                sim_run_with_twin(sim, 1, JUMP);
                assert_body_at(sim, 0, left, sim->twin->feet - above);
            } while (sim->twin->airborne);
            assert_on_ground(sim, 0);
        }
    }
}

SIM_TEST(a_running_jump_from_a_slope_rises_as_from_the_flat)
{
    for (int downhill = 0; downhill <= 1; downhill++) {
        unsigned way = downhill ? LEFT : RIGHT;
        hills_set(sim, "", hills[3]);
        sim_stand(sim, 0, 100);
        sim_stand(sim->twin, 0, 100);
        sim_run_with_twin(sim, 6, way);
        double above = HILL_FLOOR - sim->feet;
        do {
            sim_run_with_twin(sim, 1, way | JUMP);
            assert_body_at(sim, 0, sim->twin->left, sim->twin->feet - above);
        } while (sim->vy < 0);
    }
}

SIM_TEST(max_slope_is_the_steepest_that_can_be_walked)
{
    static const struct {
        const char *physics, *points;
        bool walkable;
    } slopes[] = {
        {"", "2 -2.38", true},
        {"", "2 -2.39", false},
        {"max_slope = 45", "2 -2", true},
        {"max_slope = 44.9", "2 -2", false},
        {"max_slope = 80", "0.5 -2.5", true},
        {"max_slope = 0", "9 -0.1", false},
    };
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        sim_setf(sim, "[physics]\n%s\n[slope]\nat = 3 5\npoints = 0 0, %s\n%s", slopes[i].physics,
                 slopes[i].points, hill_free_floor);
        sim_run(sim, 22, RIGHT);
        assert_true(slopes[i].walkable ? sim->right == 54 : sim->right < 48.5);
        assert_false(sim->airborne);
    }
}

SIM_TEST(a_body_that_falls_on_a_steep_slope_slides_down_without_support)
{
    static const char *const shapes[] = {"0 0, 4 -5", "0 0, 2 -5", "0 0, 0.5 -5"};
    static const unsigned buttons[] = {NONE, RIGHT};
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(buttons) * 2; i++) {
        sim_setf(sim, "[slope]\nat = 3 5\nfill = %s\npoints = %s\n%s", i % 2 ? "none" : "below",
                 shapes[i / 4], hill_free_floor);
        sim_stand(sim, 0, i / 4 == 2 ? 42 : 60);
        for (int tick = 0; sim->feet < HILL_FLOOR; tick++) {
            assert_true(sim->airborne && tick < 40);
            double feet = sim->feet;
            sim_run(sim, 1, buttons[i / 2 % 2]);
            assert_true(sim->feet > feet);
            assert_true(sim->feet <= sim_ground(sim, sim->left, sim->right));
        }
        assert_on_tiles_at(sim, HILL_FLOOR);
        assert_int_equal(sim_count(sim, HOIST_EVENT_LANDED), 1);
    }
}

SIM_TEST(a_body_wedged_between_steep_slopes_is_grounded_and_can_jump_out)
{
    for (int left = 49; left <= 67; left += 3) {
        sim_setf(sim, "[slope]\nat = 3 5\npoints = 0 -2, 1 0, 2 -2\n%s", hill_free_floor);
        sim_put(sim, left, 0);
        sim_run(sim, 60, NONE);
        for (int tick = 0; tick < 30; tick++) {
            sim_run(sim, 1, tick < 10 ? NONE : tick < 20 ? LEFT : RIGHT);
            assert_pixels(sim->left, 58);
            assert_on_tiles_at(sim, 68);
        }
        sim_run(sim, 17, JUMP | RIGHT);
        assert_int_equal((int)(68 - sim->feet), 57);
        sim_run(sim, 30, RIGHT);
        assert_true(sim->left > 80);
    }
}

SIM_TEST(a_body_between_a_steep_slope_and_a_wall_can_jump_out)
{
    sim_set(sim, "[slope]\n"
                 "points = 0 0, 2 -4\n"
                 "at = 1 4\n"
                 "[grid]\n"
                 "#...S\n"
                 "#....\n"
                 "#....\n"
                 "#....\n"
                 "#####\n");
    sim_put(sim, 30, 0);
    sim_run(sim, 60, NONE);
    assert_pixels(sim->left, 16);
    assert_on_tiles_at(sim, 40);
    sim_run(sim, 17, JUMP);
    assert_int_equal((int)(40 - sim->feet), 57);
}

SIM_TEST(a_one_way_slope_is_passed_from_below_and_dropped_through)
{
    sim_set(sim, "[slope]\n"
                 "kind = one-way\n"
                 "fill = none\n"
                 "points = 0 -2, 4 0\n"
                 "at = 2 3\n"
                 "[grid]\n"
                 "........\n"
                 "........\n"
                 "S.......\n"
                 "########\n");
    while (sim->left < 110) {
        sim_run(sim, 1, RIGHT);
        assert_on_tiles_at(sim, 48);
    }
    sim_put(sim, 48, 48);
    sim_run(sim, 60, JUMP);
    assert_on_tiles_at(sim, 24);
    sim_run(sim, 1, DOWN);
    assert_true(sim->airborne);
    sim_run(sim, 20, NONE);
    assert_body_at(sim, 0, 48, 48);
}

SIM_TEST(down_does_not_drop_through_a_solid_line)
{
    hills_set(sim, "", hills[4]);
    while (sim->right < HILL_WIDTH) {
        sim_run(sim, 1, RIGHT | DOWN);
        assert_on_ground(sim, 0);
    }
}

SIM_TEST(a_sloping_hazard_kills_only_what_overlaps_it)
{
    sim_setf(sim, WEIGHTLESS "[slope]\nkind = hazard\nat = 3 5\npoints = 0 0, 4 -4\n%s",
             hill_free_floor);
    sim_put(sim, 68, 48);
    sim_run(sim, 5, NONE);
    assert_int_equal(sim->body.deaths, 0);
    sim_run(sim, 1, RIGHT);
    assert_last_event(sim, HOIST_EVENT_DIED, HOIST_DEATH_HAZARD);
}

SIM_TEST(a_run_down_a_ramp_passes_just_under_a_hazard)
{
    sim_setf(sim,
             "[slope]\nat = 1 5\npoints = 0 -4, 4 0\n"
             "[slope]\nkind = hazard\nfill = none\nat = 3 1.359375\npoints = 0 0, 1 1\n%s",
             hill_free_floor);
    sim_put(sim, 20, 20);
    sim_run(sim, 40, RIGHT);
    assert_int_equal(sim->body.deaths, 0);
    assert_on_tiles_at(sim, 80);
}

SIM_TEST(a_fast_run_over_a_hill_touches_what_is_on_its_crest)
{
    for (size_t speed = 1; speed < HILL_SPEED_COUNT; speed++) {
        sim_setf(sim, "[physics]\nrun_speed = %d\n[zone]\nsize = 0.25 0.25\nat = 10 1.5\n%s",
                 hill_speeds[speed], hills[3]);
        sim_run(sim, 200, RIGHT);
        assert_int_equal(sim_count(sim, HOIST_EVENT_ZONE), 1);
    }
}

SIM_TEST(a_body_that_walks_off_onto_a_steep_slope_falls_as_from_a_ledge)
{
    static const char format[] = "[slope]\npoints = 0 -3, 2 -3, %s 0\nat = 1 5\n%s";
    sim_setf(sim, format, "4", hill_free_floor);
    sim_setf(sim_twin(sim), format, "2", hill_free_floor);
    sim_stand(sim, 0, 31);
    sim_stand(sim->twin, 0, 31);
    for (int tick = 0; tick < 22; tick++) {
        sim_run_with_twin(sim, 1, RIGHT);
        assert_same_as_twin(sim);
    }
    assert_true(sim->airborne);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(a_body_rests_on_the_highest_point_under_its_width),
        EVERY_WAY(a_body_of_any_size_crosses_every_hill),
        EVERY_WAY(starting_turning_and_stopping_on_a_slope_are_as_on_the_flat),
        EVERY_WAY(a_body_that_walks_off_a_drop_is_not_pulled_down),
        EVERY_WAY(a_body_that_runs_off_the_top_of_a_ramp_falls_as_from_a_ledge),
        EVERY_WAY(a_jump_from_a_slope_rises_as_from_the_flat_and_straight_up),
        EVERY_WAY(a_running_jump_from_a_slope_rises_as_from_the_flat),
        EVERY_WAY(max_slope_is_the_steepest_that_can_be_walked),
        EVERY_WAY(a_body_that_falls_on_a_steep_slope_slides_down_without_support),
        EVERY_WAY(a_body_wedged_between_steep_slopes_is_grounded_and_can_jump_out),
        EVERY_WAY(a_body_between_a_steep_slope_and_a_wall_can_jump_out),
        EVERY_WAY(a_one_way_slope_is_passed_from_below_and_dropped_through),
        EVERY_WAY(down_does_not_drop_through_a_solid_line),
        EVERY_WAY(a_sloping_hazard_kills_only_what_overlaps_it),
        EVERY_WAY(a_run_down_a_ramp_passes_just_under_a_hazard),
        EVERY_WAY(a_fast_run_over_a_hill_touches_what_is_on_its_crest),
        EVERY_WAY(a_body_that_walks_off_onto_a_steep_slope_falls_as_from_a_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

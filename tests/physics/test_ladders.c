/* Ladders, with their classic faults by their numbers in docs/physics.md. */
#include <math.h>

#include "tests/physics/sim_fixture.h"

/* The ladder is from 32 to 48 across, and from 32 down to the floor at 112. */
#define TOWER                                                                                      \
    "[grid]\n"                                                                                     \
    "......\n"                                                                                     \
    "......\n"                                                                                     \
    "..H...\n"                                                                                     \
    "..H...\n"                                                                                     \
    "..H...\n"                                                                                     \
    "..H...\n"                                                                                     \
    "S.H...\n"                                                                                     \
    "######\n"

/* The same ladder, as the only way through two floors. */
#define SHAFT                                                                                      \
    "[grid]\n"                                                                                     \
    "......\n"                                                                                     \
    "......\n"                                                                                     \
    "##H###\n"                                                                                     \
    "##H###\n"                                                                                     \
    "..H...\n"                                                                                     \
    "..H...\n"                                                                                     \
    "S.H...\n"                                                                                     \
    "######\n"

enum { MIDDLE = 34 }; /* the left of a body in the middle of that ladder */

#define assert_climbs_at(sim, x, y)                                                                \
    (assert_body_at(sim, 0, x, y), assert_int_equal((sim)->body.support, HOIST_SUPPORT_LADDER))

static bool is_climbing(const SimFixture *sim)
{
    return sim->body.support == HOIST_SUPPORT_LADDER;
}

/* Leaves the body holding the ladder, with its feet at `feet`. */
static void hang(SimFixture *sim, double left, double feet)
{
    sim_put(sim, left, feet + 1);
    sim_run(sim, 1, UP);
    assert_true(is_climbing(sim));
    assert_pixels(sim->feet, feet);
}

SIM_TEST(case_40_a_ladder_is_climbed_to_the_very_top_with_no_hop)
{
    static const int speeds[] = {15, 60, 105, 420, 6000};
    for (size_t i = 0; i < COUNT_OF(speeds) * 2; i++) {
        int speed = speeds[i / 2];
        sim_setf(sim, "[physics]\nclimb_speed = %d\n%s", speed, i % 2 ? SHAFT : TOWER);
        sim_put(sim, MIDDLE, 112);
        for (int tick = 1; tick < 340; tick++) {
            sim_run(sim, 1, UP);
            double feet = fmax(112 - tick * speed / 60.0, 32);
            assert_body_at(sim, 0, MIDDLE, feet);
            assert_int_equal(sim->body.support,
                             feet > 32 ? HOIST_SUPPORT_LADDER : HOIST_SUPPORT_TILE);
        }
    }
}

SIM_TEST(case_40_the_top_of_a_ladder_is_walked_across_like_a_floor)
{
    for (int up = 0; up <= 1; up++) {
        sim_set(sim, SHAFT);
        sim_set(sim_twin(sim), "[grid]\n"
                               "......\n"
                               "S.....\n"
                               "######\n");
        sim_put(sim, 2, 32);
        for (int tick = 0; tick < 100; tick++) {
            sim_run_with_twin(sim, 1, (tick < 50 ? RIGHT : LEFT) | (up ? UP : NONE));
            assert_same_as_twin(sim);
            assert_on_tiles_at(sim, 32);
        }
    }
}

SIM_TEST(case_41_down_takes_a_ladder_from_above_and_climbs_to_the_ground)
{
    for (int shaft = 0; shaft <= 1; shaft++) {
        sim_set(sim, shaft ? SHAFT : TOWER);
        sim_put(sim, MIDDLE, 32);
        for (int tick = 1; tick < 80; tick++) {
            sim_run(sim, 1, DOWN);
            assert_climbs_at(sim, MIDDLE, 32 + tick);
        }
        for (int tick = 0; tick < 10; tick++) {
            sim_run(sim, 1, DOWN);
            assert_on_tiles_at(sim, 112);
        }
    }
}

SIM_TEST(case_41_a_fall_with_down_held_takes_the_ladder)
{
    for (int height = 1; height < 300; height += 7) {
        sim_set(sim, TOWER);
        sim_put(sim, MIDDLE, 32 - height);
        while (sim->feet <= 32) {
            sim_run(sim, 1, DOWN);
        }
        assert_true(sim->feet <= 42);
        for (int tick = 0; tick < 20; tick++) {
            double feet = sim->feet;
            sim_run(sim, 1, DOWN);
            assert_climbs_at(sim, MIDDLE, feet + 1);
        }
    }
}

SIM_TEST(case_41_a_ladder_whose_foot_is_buried_ends_at_the_ground)
{
    static const struct {
        const char *ground;
        double feet;
    } burials[] = {
        {"[slope]\npoints = 0 0, 4 0, 4 2\nat = 1 4.5\n", 72},
        {"[slope]\npoints = 0 0, 4 -2\nat = 1 7\n", 97},
        {"[platform block]\nkind = solid\nsize = 3 2\nat = 1 5\n", 80},
    };
    for (size_t i = 0; i < COUNT_OF(burials); i++) {
        sim_setf(sim, "%s" TOWER, burials[i].ground);
        sim_put(sim, MIDDLE, 32);
        for (int tick = 1; tick < 80; tick++) {
            sim_run(sim, 1, DOWN);
            assert_body_at(sim, 0, MIDDLE, fmin(32 + tick, burials[i].feet));
            assert_int_equal(is_climbing(sim), sim->feet < burials[i].feet);
            assert_false(sim->airborne);
        }
    }
}

SIM_TEST(case_42_a_ladder_under_a_ceiling_lets_nobody_into_it)
{
    static const struct {
        const char *ceiling;
        double head;
    } ceilings[] = {
        {"[slope]\nfill = above\npoints = 0 -1, 0 0, 6 0\nat = 0 2\n", 32},
        {"[slope]\nfill = above\npoints = 0 -1, 0 0, 6 0\nat = 0 1.5\n", 24},
        {"[slope]\nfill = none\npoints = 0 0, 6 3\nat = 0 1\n", 39},
        {"[platform lid]\nkind = solid\nsize = 3 1\nat = 1 2\n", 48},
    };
    for (size_t i = 0; i < COUNT_OF(ceilings); i++) {
        sim_setf(sim, "%s" TOWER, ceilings[i].ceiling);
        sim_put(sim, MIDDLE, 112);
        for (int tick = 1; tick < 100; tick++) {
            sim_run(sim, 1, UP);
            assert_climbs_at(sim, MIDDLE, fmax(112 - tick, ceilings[i].head + 14));
        }
        for (int tick = 0; tick < 100; tick++) {
            sim_run(sim, 1, tick % 7 < 4 ? UP | JUMP : UP);
            assert_true(sim->head >= ceilings[i].head);
            assert_pixels(sim->left, MIDDLE);
        }
    }
}

SIM_TEST(up_or_down_takes_hold_while_the_centre_line_overlaps_the_ladder)
{
    static const struct {
        double centre;
        bool holds;
    } places[] = {{32 - UNIT, false}, {32 + UNIT, true}, {48 - UNIT, true}, {48 + UNIT, false}};
    for (size_t i = 0; i < COUNT_OF(places) * 2; i++) {
        sim_set(sim, TOWER);
        sim_put(sim, places[i / 2].centre - 6, 80);
        sim_run(sim, 1, i % 2 ? DOWN : UP);
        assert_int_equal(is_climbing(sim), places[i / 2].holds);
        assert_int_equal(sim->event_count, 0);
    }
}

SIM_TEST(a_ladder_does_nothing_to_a_body_that_holds_neither_up_nor_down)
{
    sim_set(sim, TOWER);
    sim_setf(sim_twin(sim), "[grid]\n.\n.\n.\n.\n.\n.\nS.....\n######\n");
    for (int tick = 0; tick < 120; tick++) {
        sim_run_with_twin(sim, 1, (tick < 50 ? RIGHT : LEFT) | (tick % 60 > 5 ? JUMP : NONE));
        assert_same_as_twin(sim);
    }
}

SIM_TEST(down_never_takes_hold_on_solid_ground)
{
    sim_set(sim, TOWER);
    while (sim->right < 96) {
        sim_run(sim, 1, RIGHT | DOWN);
        assert_on_tiles_at(sim, 112);
    }
}

SIM_TEST(a_climber_stays_where_it_is_when_nothing_is_held)
{
    sim_set(sim, TOWER);
    hang(sim, 28, 80);
    double left = sim->left;
    for (int tick = 0; tick < 60; tick++) {
        sim_run(sim, 1, NONE);
        assert_climbs_at(sim, left, 80);
    }
}

SIM_TEST(a_climber_moves_sideways_at_climb_speed_until_it_is_off_the_side)
{
    sim_set(sim, TOWER);
    hang(sim, MIDDLE, 80);
    for (int tick = 1; tick <= 7; tick++) {
        sim_run(sim, 1, LEFT | UP);
        assert_climbs_at(sim, MIDDLE - tick, 80 - tick);
    }
    for (int tick = 1; tick <= 14; tick++) {
        sim_run(sim, 1, RIGHT);
        assert_climbs_at(sim, MIDDLE - 7 + tick, 73);
    }
    sim_run(sim, 2, RIGHT);
    assert_true(sim->airborne);
    sim_run(sim, 30, NONE);
    assert_on_tiles_at(sim, 112);
}

SIM_TEST(a_climber_crosses_ladders_that_stand_side_by_side)
{
    sim_set(sim, "[grid]\n"
                 ".HHH.\n"
                 ".HHH.\n"
                 "SHHH.\n"
                 "#####\n");
    hang(sim, 18, 30);
    for (int tick = 1; tick <= 36; tick++) {
        sim_run(sim, 1, RIGHT);
        assert_climbs_at(sim, 18 + tick, 30);
    }
}

SIM_TEST(a_climber_is_eased_to_the_middle_and_fits_a_shaft_as_wide_as_the_ladder)
{
    for (int i = 0; i < 15 * 4; i++) {
        bool down = i % 2;
        int width = i / 2 % 2 ? 16 : 12;
        int centre = 33 + i / 4;
        sim_setf(sim, "[physics]\nbody = %d 14\n" SHAFT, width);
        sim_put(sim, centre - width / 2.0, down ? 32 : 80);
        for (int tick = 0; tick < 100; tick++) {
            double off_centre = fabs(sim->left + width / 2.0 - 40);
            sim_run(sim, 1, down ? DOWN : UP);
            double eased = off_centre - fabs(sim->left + width / 2.0 - 40);
            assert_true(eased >= 0 && eased <= 1);
        }
        assert_pixels(sim->left, 40 - width / 2.0);
        assert_on_tiles_at(sim, down ? 112 : 32);
    }
}

SIM_TEST(the_top_of_a_ladder_is_one_way_ground)
{
    sim_set(sim, TOWER);
    sim_put(sim, 21, 50);
    sim_push(sim, 0, -7);
    sim_run(sim, 60, NONE);
    assert_on_tiles_at(sim, 32);
    assert_last_event(sim, HOIST_EVENT_LANDED, -1);
}

SIM_TEST(a_jump_lets_go_and_rises_as_from_the_ground)
{
    sim_set(sim, TOWER);
    sim_set(sim_twin(sim), TOWER);
    hang(sim, MIDDLE, 100);
    for (int tick = 0; tick < 30; tick++) {
        sim_run_with_twin(sim, 1, JUMP);
        assert_true(sim->airborne);
        assert_body_at(sim, 0, MIDDLE, sim->twin->feet - 12);
    }
}

SIM_TEST(with_up_held_a_jump_takes_hold_again_only_at_its_peak)
{
    sim_set(sim, TOWER);
    sim_set(sim_twin(sim), TOWER);
    hang(sim, MIDDLE, 100);
    for (int tick = 0; tick < 17; tick++) {
        sim_run_with_twin(sim, 1, JUMP | UP);
        assert_true(sim->airborne);
        assert_pixels(sim->feet, sim->twin->feet - 12);
    }
    sim_run(sim, 2, JUMP | UP);
    assert_true(is_climbing(sim));
}

SIM_TEST(a_fresh_press_of_up_takes_hold_in_a_rise)
{
    sim_set(sim, TOWER);
    sim_put(sim, MIDDLE, 112);
    sim_run(sim, 3, JUMP);
    double feet = sim->feet;
    sim_run(sim, 1, JUMP | UP);
    assert_climbs_at(sim, MIDDLE, feet - 1);
}

SIM_TEST(a_wall_blocks_a_climber)
{
    sim_set(sim, SHAFT);
    hang(sim, MIDDLE, 60);
    sim_run(sim, 10, RIGHT);
    assert_climbs_at(sim, 36, 60);
}

SIM_TEST(a_solid_pushes_a_climber_off_the_ladder)
{
    sim_set_lift(sim, "solid", "size = 1 1\nat = 0 4\nspeed = 120\npath = 3 0\n" TOWER);
    hang(sim, MIDDLE, 80);
    for (int tick = 2; tick <= 12; tick++) {
        sim_run(sim, 1, NONE);
        assert_climbs_at(sim, fmax(MIDDLE, 16 + 2 * tick), 80);
    }
    sim_run(sim, 3, NONE);
    assert_true(sim->airborne);
}

SIM_TEST(a_solid_presses_a_climber_down_the_ladder_and_crushes_it)
{
    sim_set_lift(sim, "solid", "size = 1 1\nat = 2 3\nspeed = 120\npath = 0 3\n" TOWER);
    hang(sim, MIDDLE, 90);
    for (int tick = 2; tick <= 17; tick++) {
        sim_run(sim, 1, NONE);
        assert_body_at(sim, 0, MIDDLE, fmax(90, 78 + 2 * tick));
    }
    sim_run(sim, 1, NONE);
    assert_last_event(sim, HOIST_EVENT_DIED, HOIST_DEATH_CRUSHED);
}

SIM_TEST(a_ladder_renews_air_jumps)
{
    sim_set(sim, "[physics]\nair_jumps = 1\n" TOWER);
    sim_put(sim, MIDDLE, 100);
    sim_run(sim, 1, JUMP);
    assert_int_equal(sim->body.air_jumps, 1);
    sim_run(sim, 2, UP);
    assert_true(is_climbing(sim));
    assert_int_equal(sim->body.air_jumps, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(case_40_a_ladder_is_climbed_to_the_very_top_with_no_hop),
        EVERY_WAY(case_40_the_top_of_a_ladder_is_walked_across_like_a_floor),
        EVERY_WAY(case_41_down_takes_a_ladder_from_above_and_climbs_to_the_ground),
        EVERY_WAY(case_41_a_fall_with_down_held_takes_the_ladder),
        EVERY_WAY(case_41_a_ladder_whose_foot_is_buried_ends_at_the_ground),
        EVERY_WAY(case_42_a_ladder_under_a_ceiling_lets_nobody_into_it),
        EVERY_WAY(up_or_down_takes_hold_while_the_centre_line_overlaps_the_ladder),
        EVERY_WAY(a_ladder_does_nothing_to_a_body_that_holds_neither_up_nor_down),
        EVERY_WAY(down_never_takes_hold_on_solid_ground),
        EVERY_WAY(a_climber_stays_where_it_is_when_nothing_is_held),
        EVERY_WAY(a_climber_moves_sideways_at_climb_speed_until_it_is_off_the_side),
        EVERY_WAY(a_climber_crosses_ladders_that_stand_side_by_side),
        EVERY_WAY(a_climber_is_eased_to_the_middle_and_fits_a_shaft_as_wide_as_the_ladder),
        EVERY_WAY(the_top_of_a_ladder_is_one_way_ground),
        EVERY_WAY(a_jump_lets_go_and_rises_as_from_the_ground),
        EVERY_WAY(with_up_held_a_jump_takes_hold_again_only_at_its_peak),
        EVERY_WAY(a_fresh_press_of_up_takes_hold_in_a_rise),
        EVERY_WAY(a_wall_blocks_a_climber),
        EVERY_WAY(a_solid_pushes_a_climber_off_the_ladder),
        EVERY_WAY(a_solid_presses_a_climber_down_the_ladder_and_crushes_it),
        EVERY_WAY(a_ladder_renews_air_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

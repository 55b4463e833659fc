/* Pushing crates. */
#include <math.h>

#include "tests/physics/hills.h"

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
        {".......", "./##`.."}, {".......", "./`/`.."}, {".......", "///````"},
        {"..../`.", "..//##`"}, {".../`..", ".//##``"},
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

SIM_TEST(a_player_of_any_size_pushes_a_crate_over_every_hill)
{
    static const struct {
        const char *physics;
        double distance;
    } pushers[] = {
        {"", 1}, {"body = 6 6", 1}, {"body = 10 30", 1}, {"run_speed = 900\npush_speed = 420", 7}};
    for (size_t hill = 0; hill < HILL_COUNT; hill++) {
        for (size_t i = 0; i < COUNT_OF(pushers); i++) {
            sim_setf(sim, "[physics]\n%s\n%sB\n", pushers[i].physics, hills[hill]);
            sim_put_body(sim, CRATE(0), 16, HILL_FLOOR);
            sim_run(sim, 10, RIGHT);
            while (sim->right < HILL_WIDTH - 16 - pushers[i].distance) {
                push_row(sim, 1, pushers[i].distance);
            }
        }
    }
}

SIM_TEST(a_crate_is_pushed_across_a_filled_hole_like_a_floor)
{
    sim_set(sim, "[grid]\n"
                 "SB........\n"
                 "###B#BB###\n"
                 "##########\n");
    sim_put(sim, 0.25, 16);
    sim_run(sim, 8, RIGHT);
    double start = sim->right;
    for (int tick = 1; tick < 110; tick++) {
        sim_run(sim, 1, RIGHT);
        assert_body_at(sim, CRATE(0), start + tick, 16);
        assert_body_at(sim, CRATE(1), 48, 32);
        assert_body_at(sim, CRATE(2), 80, 32);
    }
}

SIM_TEST(the_speeds_of_pushing_and_climbing_scale_with_the_tile)
{
    sim_set(sim, "[map]\n"
                 "tile = 32\n"
                 "[grid]\n"
                 "H.....\n"
                 "HSB...\n"
                 "######\n");
    sim_run(sim, 8, RIGHT);
    double left = sim_body(sim, CRATE(0)).left;
    sim_run(sim, 10, RIGHT);
    assert_body_at(sim, CRATE(0), left + 20, 64);
    assert_pixels(sim_body(sim, CRATE(0)).head, 32);
    sim_put(sim, 4, 64);
    sim_run(sim, 10, UP);
    assert_pixels(sim->feet, 44);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(a_grounded_player_pushes_a_crate_or_a_row_at_push_speed),
        EVERY_WAY(a_crate_stops_when_the_push_does_and_is_never_pulled),
        EVERY_WAY(a_player_in_the_air_does_not_push),
        EVERY_WAY(a_pushed_crate_carries_its_load),
        EVERY_WAY(two_who_push_against_each_other_hold_a_row_still),
        EVERY_WAY(two_who_push_the_same_way_go_no_faster),
        EVERY_WAY(a_player_is_not_pushed_by_way_of_a_crate),
        EVERY_WAY(a_row_is_pushed_up_and_down_ramps_and_over_crests),
        EVERY_WAY(a_pushed_crate_drops_into_a_hole_of_its_own_width),
        EVERY_WAY(a_crate_is_pushed_along_a_moving_platform),
        EVERY_WAY(a_player_of_any_size_pushes_a_crate_over_every_hill),
        EVERY_WAY(a_crate_is_pushed_across_a_filled_hole_like_a_floor),
        EVERY_WAY(the_speeds_of_pushing_and_climbing_scale_with_the_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

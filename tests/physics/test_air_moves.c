/* Air jumps, the wall slide and the wall jump. */
#include <math.h>

#include "tests/physics/hills.h"

/* A body's speed after the first tick of a jump, in pixels a tick. */
#define JUMPED (-6.6)

/* The wall's face is at x = 96. */
#define WALL                                                                                       \
    "[grid]\n"                                                                                     \
    "......#.\n"                                                                                   \
    "......#.\n"                                                                                   \
    "......#.\n"                                                                                   \
    "......#.\n"                                                                                   \
    "......#.\n"                                                                                   \
    "......#.\n"                                                                                   \
    "......#.\n"                                                                                   \
    "S.....#.\n"                                                                                   \
    "########\n"

#define WALL_MOVES "[physics]\nwall_slide = 90\nwall_jump = 150 384\n"

/* Presses jump after a few ticks without it, and says whether that started an ordinary jump. */
static bool jumps(SimFixture *sim)
{
    sim_run(sim, 8, NONE);
    sim_run(sim, 1, JUMP);
    return sim->vy == JUMPED;
}

SIM_TEST(a_body_has_as_many_air_jumps_as_the_map_says)
{
    for (int count = 0; count <= 3; count++) {
        sim_setf(sim, "[physics]\nair_jumps = %d\n%s", count, hill_free_floor);
        for (int flight = 0; flight < 2; flight++) {
            for (int jump = 0; jump <= count; jump++) {
                assert_true(jumps(sim));
                assert_int_equal(sim->body.air_jumps, jump);
            }
            assert_false(jumps(sim));
            sim_run(sim, 60, NONE);
        }
    }
}

SIM_TEST(an_air_jump_is_a_whole_jump_from_any_fall_and_is_cut_by_letting_go)
{
    for (int held = 1; held <= 17; held += 4) {
        hills_set(sim, "air_jumps = 1", hill_free_floor);
        sim_put(sim, 2, -300);
        sim_run(sim, 10 + held, NONE);
        double above = HILL_FLOOR - sim->feet;
        for (int tick = 0; tick < 17; tick++) {
            sim_run_with_twin(sim, 1, tick < held ? JUMP : NONE);
            assert_pixels(sim->vy, sim->twin->vy);
            assert_true(fabs(sim->feet + above - sim->twin->feet) <= UNIT);
        }
    }
}

SIM_TEST(a_jump_in_coyote_time_uses_no_air_jump)
{
    sim_set(sim, "[physics]\nair_jumps = 1\n[grid]\nS....\n#....\n.\n.\n.\n");
    do {
        sim_run(sim, 1, RIGHT);
    } while (!sim->airborne);
    sim_run(sim, 2, NONE);
    sim_run(sim, 1, JUMP);
    assert_pixels(sim->vy, JUMPED);
    assert_true(jumps(sim));
}

SIM_TEST(any_support_renews_air_jumps)
{
    static const struct {
        double left;
        HoistSupport support;
    } landings[] = {{18, HOIST_SUPPORT_TILE},
                    {50, HOIST_SUPPORT_TILE},
                    {82, HOIST_SUPPORT_BODY},
                    {114, HOIST_SUPPORT_PLATFORM}};
    for (size_t i = 0; i < COUNT_OF(landings); i++) {
        sim_set(sim, "[physics]\n"
                     "air_jumps = 1\n"
                     "[platform cloud]\n"
                     "at = 7 0\n"
                     "[grid]\n"
                     "S=./.B..\n"
                     "########\n");
        sim_put(sim, landings[i].left, -100);
        assert_true(jumps(sim));
        assert_false(jumps(sim));
        sim_run(sim, 60, NONE);
        assert_int_equal(sim->body.support, landings[i].support);
        assert_true(jumps(sim) && jumps(sim));
    }
}

SIM_TEST(a_wall_slide_is_the_fastest_fall_while_pressing_against_a_wall)
{
    static const char *const maps[] = {
        WALL_MOVES WALL,
        WALL_MOVES "[platform wall]\nkind = solid\nsize = 1 9\nat = 6 0\n"
                   "[grid]\nS.......\n.\n.\n.\n.\n.\n.\n.\n",
        WALL_MOVES "[grid]\nS.....\n.\n.\n.\n.\n.\n.\n.\n",
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        sim_set(sim, maps[i]);
        sim_put(sim, 84, 16);
        sim_run(sim, 10, NONE);
        assert_pixels(sim->vy, 4);
        assert_int_equal(sim->body.wall, 0);
        for (int tick = 0; tick < 20; tick++) {
            double feet = sim->feet;
            sim_run(sim, 1, RIGHT);
            assert_body_at(sim, 0, 84, feet + 1.5);
            assert_int_equal(sim->body.wall, sim->body.facing);
            assert_true(sim->airborne);
        }
        sim_run(sim, 1, NONE);
        assert_pixels(sim->vy, 1.9);
        assert_int_equal(sim->body.wall, 0);
    }
}

SIM_TEST(a_wall_slide_does_not_slow_a_rise)
{
    sim_set(sim, WALL_MOVES WALL);
    sim_set(sim_twin(sim), WALL);
    sim_run_with_twin(sim, 60, RIGHT);
    while (sim->twin->vy < 1.2) {
        sim_run_with_twin(sim, 1, RIGHT | JUMP);
        assert_same_as_twin(sim);
    }
}

SIM_TEST(a_wall_jump_leaves_at_its_speeds_and_steering_rests_for_twelve_ticks)
{
    static const unsigned buttons[] = {RIGHT, NONE, LEFT};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        sim_set(sim, WALL_MOVES WALL);
        sim_put(sim, 84, 80);
        sim_run(sim, 10, RIGHT);
        sim_run(sim, 1, buttons[i] | JUMP);
        assert_pixels(sim->vy, -6);
        assert_pixels(sim->left, 81.5);
        for (int tick = 1; tick <= 12; tick++) {
            sim_run(sim, 1, buttons[i] | JUMP);
            assert_pixels(sim->left, 81.5 - 2.5 * tick);
        }
        sim_run(sim, 1, buttons[i] | JUMP);
        assert_pixels(sim->vx, -2.1);
    }
}

SIM_TEST(a_jump_from_the_ground_beside_a_wall_is_an_ordinary_one)
{
    sim_set(sim, WALL_MOVES WALL);
    sim_run(sim, 60, RIGHT);
    sim_run(sim, 1, RIGHT | JUMP);
    assert_pixels(sim->vy, JUMPED);
    assert_pixels(sim->right, 96);
}

SIM_TEST(a_wall_jump_uses_no_air_jump)
{
    sim_set(sim, WALL_MOVES "air_jumps = 1\n" WALL);
    sim_put(sim, 84, 60);
    sim_run(sim, 10, RIGHT);
    sim_run(sim, 1, RIGHT | JUMP);
    assert_pixels(sim->vx, -2.5);
    assert_true(jumps(sim));
}

SIM_TEST(wall_jumps_climb_a_shaft)
{
    sim_set(sim, WALL_MOVES "[grid]\n"
                            "#..#\n"
                            "#..#\n"
                            "#..#\n"
                            "#..#\n"
                            "#..#\n"
                            "#..#\n"
                            "#..#\n"
                            "#S.#\n"
                            "####\n");
    sim_run(sim, 10, LEFT | JUMP);
    for (int jump = 0; jump < 2; jump++) {
        sim_run(sim, 1, NONE);
        sim_run(sim, 9, JUMP);
        assert_pixels(sim->left, jump % 2 ? 16 : 36);
    }
    assert_true(sim->feet < 128 - 2 * 57);
}

SIM_TEST(only_a_real_wall_allows_a_wall_jump)
{
    static const char *const maps[] = {
        "[physics]\nwall_slide = 90\n" WALL,
        WALL_MOVES "[grid]\nS.....\n.\n.\n.\n.\n.\n",
        WALL_MOVES "[slope]\npoints = 0 0, 0.1 -6\nat = 6 6\n[grid]\nS.......\n.\n.\n.\n.\n.\n",
        WALL_MOVES "[grid]\nS.....B\n......B\n......B\n......B\n#######\n",
        WALL_MOVES "[grid]\nS.....=\n......=\n......=\n......=\n#######\n",
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        sim_set(sim, maps[i]);
        sim_put(sim, 84, 16);
        sim_run(sim, 8, NONE);
        sim_run(sim, 1, JUMP);
        assert_true(sim->vy > 0);
        sim_run(sim, 1, RIGHT);
        sim_run(sim, 1, RIGHT | JUMP);
        assert_true(sim->vy > 0);
    }
}

SIM_TEST(a_steep_slope_is_a_wall_to_slide_down)
{
    static const char *const shapes[] = {"0 0, 4 -5", "0 0, 1 -7", "0 0, 0.1 -7"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        sim_setf(sim, WALL_MOVES "[slope]\nat = 3 5\npoints = %s\n%s", shapes[i], hill_free_floor);
        sim_stand(sim, 0, i == 0 ? 90 : i == 1 ? 46 : 37);
        sim_run(sim, 4, RIGHT);
        for (int tick = 0; tick < 30; tick++) {
            double feet = sim->feet;
            sim_run(sim, 1, RIGHT);
            assert_pixels(sim->vy, 1.5);
            assert_true(sim->feet > feet && sim->feet <= feet + 1.5);
            assert_int_equal(sim->body.wall, sim->body.facing);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(a_body_has_as_many_air_jumps_as_the_map_says),
        EVERY_WAY(an_air_jump_is_a_whole_jump_from_any_fall_and_is_cut_by_letting_go),
        EVERY_WAY(a_jump_in_coyote_time_uses_no_air_jump),
        EVERY_WAY(any_support_renews_air_jumps),
        EVERY_WAY(a_wall_slide_is_the_fastest_fall_while_pressing_against_a_wall),
        EVERY_WAY(a_wall_slide_does_not_slow_a_rise),
        EVERY_WAY(a_wall_jump_leaves_at_its_speeds_and_steering_rests_for_twelve_ticks),
        EVERY_WAY(a_jump_from_the_ground_beside_a_wall_is_an_ordinary_one),
        EVERY_WAY(a_wall_jump_uses_no_air_jump),
        EVERY_WAY(wall_jumps_climb_a_shaft),
        EVERY_WAY(only_a_real_wall_allows_a_wall_jump),
        EVERY_WAY(a_steep_slope_is_a_wall_to_slide_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

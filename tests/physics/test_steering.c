/* How running and jumping feel, with the figures that docs/physics.md gives to designers. */
#include <stdio.h>

#include "tests/physics/sim_fixture.h"

static const char ledge[] = "[grid]\n"
                            "S...........\n"
                            "###.........\n"
                            "............\n"
                            "............\n"
                            "............\n"
                            "............\n"
                            "............\n"
                            "............\n"
                            "............\n"
                            "............\n"
                            "............\n"
                            "############\n";

SIM_TEST(running_reaches_full_speed_in_five_ticks_and_stops_as_quickly)
{
    sim_set(sim, ledge);
    sim_run(sim, 4, RIGHT);
    assert_true(sim->vx < 2);
    sim_run(sim, 1, RIGHT);
    assert_pixels(sim->vx, 2);
    assert_pixels(sim->left, 8);
    int8_t facing = sim->body.facing;
    sim_run(sim, 5, LEFT | RIGHT);
    assert_pixels(sim->vx, 0);
    assert_pixels(sim->left, 12);
    assert_int_equal(sim->body.facing, facing);
    sim_run(sim, 1, LEFT);
    assert_int_equal(sim->body.facing, -facing);
}

SIM_TEST(a_speed_that_is_no_whole_number_of_units_a_tick_loses_no_distance)
{
    sim_set(sim, "[physics]\n"
                 "run_speed = 1\n"
                 "[grid]\n"
                 "S.\n"
                 "##\n");
    sim_push(sim, 1.0 / 60, 0);
    sim_run(sim, 600, RIGHT);
    assert_pixels(sim->left, 12);
}

SIM_TEST(the_sides_of_the_map_are_walls_and_its_top_is_open)
{
    sim_set(sim, "[grid]\n"
                 "S.\n"
                 "##\n");
    sim_run(sim, 17, RIGHT | JUMP);
    assert_true(sim->feet < -40);
    assert_pixels(sim->right, 32);
    sim_run(sim, 60, LEFT);
    assert_pixels(sim->left, 0);
    assert_on_tiles_at(sim, 16);
}

SIM_TEST(a_jump_is_lower_the_sooner_it_is_let_go)
{
    static const struct {
        int hold, height, ticks;
    } jumps[] = {{1, 18, 19}, {5, 35, 25}, {10, 50, 30}, {99, 57, 34}};
    for (size_t i = 0; i < 4; i++) {
        double peak = 16;
        int tick = 0;
        sim_set(sim, ledge);
        do {
            sim_run(sim, 1, tick++ < jumps[i].hold ? JUMP : NONE);
            peak = sim->feet < peak ? sim->feet : peak;
        } while (sim->airborne);
        assert_int_equal((int)(16 - peak), jumps[i].height);
        assert_int_equal(tick, jumps[i].ticks);
    }
}

SIM_TEST(holding_jump_jumps_once)
{
    sim_set(sim, ledge);
    sim_run(sim, 200, JUMP);
    assert_int_equal(sim_count(sim, HOIST_EVENT_LANDED), 1);
    assert_on_tiles_at(sim, 16);
}

SIM_TEST(a_jump_still_fires_for_six_ticks_after_a_ledge_and_only_once)
{
    for (int late = 1; late <= 7; late++) {
        sim_set(sim, ledge);
        while (!sim->airborne) {
            sim_run(sim, 1, RIGHT);
        }
        sim_run(sim, late - 1, NONE);
        sim_run(sim, 1, JUMP);
        assert_int_equal(sim->vy < 0, late <= 6);
        double speed = sim->vy;
        sim_run(sim, 1, NONE);
        sim_run(sim, 1, JUMP);
        assert_true(sim->vy > speed + 0.5);
    }
}

SIM_TEST(a_press_up_to_six_ticks_early_still_counts)
{
    enum { FALL_TICKS = 13 };
    for (int early = 1; early <= 7; early++) {
        sim_set(sim, ledge);
        sim_put(sim, 2, -16);
        sim_run(sim, FALL_TICKS - early, NONE);
        sim_run(sim, early, JUMP);
        assert_on_tiles_at(sim, 16);
        sim_run(sim, 1, JUMP);
        assert_int_equal(sim->airborne, early <= 6);
    }
}

SIM_TEST(a_fall_is_no_faster_than_max_fall_and_landing_leaves_vx)
{
    sim_set(sim, ledge);
    sim_put(sim, 60, -100);
    sim_run(sim, 30, RIGHT);
    assert_pixels(sim->vy, 10);
    while (sim->airborne) {
        sim_run(sim, 1, RIGHT);
    }
    assert_pixels(sim->vy, 0);
    assert_pixels(sim->vx, 2);
}

SIM_TEST(down_drops_through_a_one_way_tile_and_never_a_solid_one)
{
    sim_set(sim, "[grid]\n"
                 "S\n"
                 "=\n"
                 "=\n"
                 "#\n");
    sim_run(sim, 1, DOWN);
    sim_run(sim, 20, NONE);
    assert_on_tiles_at(sim, 32);
    sim_run(sim, 40, DOWN);
    assert_on_tiles_at(sim, 48);
}

SIM_TEST(a_body_never_steps_up)
{
    sim_set(sim, "[platform kerb]\n"
                 "kind = solid\n"
                 "at = 1 0.99975\n"
                 "[grid]\n"
                 "S..\n"
                 "###\n");
    sim_run(sim, 30, RIGHT);
    assert_pixels(sim->right, 16);
    assert_on_tiles_at(sim, 16);
}

/* Whether a running jump from the very edge of a cliff crosses a gap, onto ground so much higher.
 */
static bool clears(SimFixture *sim, int gap, int rise)
{
    char text[256];
    snprintf(text, sizeof text,
             "[platform far]\n"
             "kind = solid\n"
             "size = 4 9\n"
             "at = %d %d\n"
             "[grid]\n"
             "S...........\n"
             "##..........\n"
             "............\n"
             "............\n"
             "............\n"
             "............\n",
             2 + gap, 1 - rise);
    sim_set(sim, text);
    while (sim->left < 30) {
        sim_run(sim, 1, RIGHT);
    }
    do {
        sim_run(sim, 1, RIGHT | JUMP);
    } while (sim->airborne);
    return sim->body.platform == 0;
}

SIM_TEST(a_running_jump_crosses_the_gaps_that_the_manual_lists)
{
    static const struct {
        int rise, gap;
    } widest[] = {{3, 3}, {2, 4}, {1, 4}, {0, 4}, {-1, 5}, {-3, 5}};
    for (size_t i = 0; i < 6; i++) {
        assert_true(clears(sim, widest[i].gap, widest[i].rise));
        assert_false(clears(sim, widest[i].gap + 1, widest[i].rise));
    }
    assert_false(clears(sim, 1, 4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(running_reaches_full_speed_in_five_ticks_and_stops_as_quickly),
        EVERY_WAY(a_speed_that_is_no_whole_number_of_units_a_tick_loses_no_distance),
        EVERY_WAY(the_sides_of_the_map_are_walls_and_its_top_is_open),
        EVERY_WAY(a_jump_is_lower_the_sooner_it_is_let_go),
        EVERY_WAY(holding_jump_jumps_once),
        EVERY_WAY(a_jump_still_fires_for_six_ticks_after_a_ledge_and_only_once),
        EVERY_WAY(a_press_up_to_six_ticks_early_still_counts),
        EVERY_WAY(a_fall_is_no_faster_than_max_fall_and_landing_leaves_vx),
        EVERY_WAY(down_drops_through_a_one_way_tile_and_never_a_solid_one),
        EVERY_WAY(a_body_never_steps_up),
        EVERY_WAY(a_running_jump_crosses_the_gaps_that_the_manual_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* How running and jumping feel, with the figures that docs/physics.md gives to designers. */
#include <stdio.h>

#include "tests/physics/stage.h"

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

STAGE_TEST(running_reaches_full_speed_in_five_ticks_and_stops_as_quickly)
{
    stage_set(stage, ledge);
    stage_run(stage, 4, RIGHT);
    assert_true(stage->vx < 2);
    stage_run(stage, 1, RIGHT);
    assert_pixels(stage->vx, 2);
    assert_pixels(stage->left, 8);
    int8_t facing = stage->body.facing;
    stage_run(stage, 5, LEFT | RIGHT);
    assert_pixels(stage->vx, 0);
    assert_pixels(stage->left, 12);
    assert_int_equal(stage->body.facing, facing);
    stage_run(stage, 1, LEFT);
    assert_int_equal(stage->body.facing, -facing);
}

STAGE_TEST(a_speed_that_is_no_whole_number_of_units_a_tick_loses_no_distance)
{
    stage_set(stage, "[physics]\n"
                     "run_speed = 1\n"
                     "[grid]\n"
                     "S.\n"
                     "##\n");
    stage_push(stage, 1.0 / 60, 0);
    stage_run(stage, 600, RIGHT);
    assert_pixels(stage->left, 12);
}

STAGE_TEST(the_sides_of_the_map_are_walls_and_its_top_is_open)
{
    stage_set(stage, "[grid]\n"
                     "S.\n"
                     "##\n");
    stage_run(stage, 17, RIGHT | JUMP);
    assert_true(stage->feet < -40);
    assert_pixels(stage->right, 32);
    stage_run(stage, 60, LEFT);
    assert_pixels(stage->left, 0);
    assert_on_tiles_at(stage, 16);
}

STAGE_TEST(a_jump_is_lower_the_sooner_it_is_let_go)
{
    static const struct {
        int hold, height, ticks;
    } jumps[] = {{1, 18, 19}, {5, 35, 25}, {10, 50, 30}, {99, 57, 34}};
    for (size_t i = 0; i < 4; i++) {
        double peak = 16;
        int tick = 0;
        stage_set(stage, ledge);
        do {
            stage_run(stage, 1, tick++ < jumps[i].hold ? JUMP : NONE);
            peak = stage->feet < peak ? stage->feet : peak;
        } while (stage->airborne);
        assert_int_equal((int)(16 - peak), jumps[i].height);
        assert_int_equal(tick, jumps[i].ticks);
    }
}

STAGE_TEST(holding_jump_jumps_once)
{
    stage_set(stage, ledge);
    stage_run(stage, 200, JUMP);
    assert_int_equal(stage_count(stage, HOIST_EVENT_LANDED), 1);
    assert_on_tiles_at(stage, 16);
}

STAGE_TEST(a_jump_still_fires_for_six_ticks_after_a_ledge_and_only_once)
{
    for (int late = 1; late <= 7; late++) {
        stage_set(stage, ledge);
        while (!stage->airborne) {
            stage_run(stage, 1, RIGHT);
        }
        stage_run(stage, late - 1, NONE);
        stage_run(stage, 1, JUMP);
        assert_int_equal(stage->vy < 0, late <= 6);
        double speed = stage->vy;
        stage_run(stage, 1, NONE);
        stage_run(stage, 1, JUMP);
        assert_true(stage->vy > speed + 0.5);
    }
}

STAGE_TEST(a_press_up_to_six_ticks_early_still_counts)
{
    enum { FALL_TICKS = 13 };
    for (int early = 1; early <= 7; early++) {
        stage_set(stage, ledge);
        stage_put(stage, 2, -16);
        stage_run(stage, FALL_TICKS - early, NONE);
        stage_run(stage, early, JUMP);
        assert_on_tiles_at(stage, 16);
        stage_run(stage, 1, JUMP);
        assert_int_equal(stage->airborne, early <= 6);
    }
}

STAGE_TEST(a_fall_is_no_faster_than_max_fall_and_landing_leaves_vx)
{
    stage_set(stage, ledge);
    stage_put(stage, 60, -100);
    stage_run(stage, 30, RIGHT);
    assert_pixels(stage->vy, 10);
    while (stage->airborne) {
        stage_run(stage, 1, RIGHT);
    }
    assert_pixels(stage->vy, 0);
    assert_pixels(stage->vx, 2);
}

STAGE_TEST(down_drops_through_a_one_way_tile_and_never_a_solid_one)
{
    stage_set(stage, "[grid]\n"
                     "S\n"
                     "=\n"
                     "=\n"
                     "#\n");
    stage_run(stage, 1, DOWN);
    stage_run(stage, 20, NONE);
    assert_on_tiles_at(stage, 32);
    stage_run(stage, 40, DOWN);
    assert_on_tiles_at(stage, 48);
}

STAGE_TEST(a_body_never_steps_up)
{
    stage_set(stage, "[platform kerb]\n"
                     "kind = solid\n"
                     "at = 1 0.99975\n"
                     "[grid]\n"
                     "S..\n"
                     "###\n");
    stage_run(stage, 30, RIGHT);
    assert_pixels(stage->right, 16);
    assert_on_tiles_at(stage, 16);
}

/* Whether a running jump from the very edge of a cliff crosses a gap, onto ground so much higher.
 */
static bool clears(Stage *stage, int gap, int rise)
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
    stage_set(stage, text);
    while (stage->left < 30) {
        stage_run(stage, 1, RIGHT);
    }
    do {
        stage_run(stage, 1, RIGHT | JUMP);
    } while (stage->airborne);
    return stage->body.platform == 0;
}

STAGE_TEST(a_running_jump_crosses_the_gaps_that_the_manual_lists)
{
    static const struct {
        int rise, gap;
    } widest[] = {{3, 3}, {2, 4}, {1, 4}, {0, 4}, {-1, 5}, {-3, 5}};
    for (size_t i = 0; i < 6; i++) {
        assert_true(clears(stage, widest[i].gap, widest[i].rise));
        assert_false(clears(stage, widest[i].gap + 1, widest[i].rise));
    }
    assert_false(clears(stage, 1, 4));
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

/* Keys move a body on a ladder, in terminals that report releases and in those that do not. */
#include "client/terminal/controls.h"
#include "shared/base/macros.h"
#include "tests/support/check.h"
#include "tests/terminal/local_world.h"

enum {
    TILE = 16 * HOIST_PIXEL,
    TOP = 4 * TILE,
    FLOOR = 12 * TILE,
    LADDER_MIDDLE = 6 * TILE + TILE / 2
};

static const char tower[] = "[physics]\ndash = 360 0.15\n[grid]\n"
                            "..............\n.\n.\n.\n"
                            "......H\n......H\n......H\n......H\n"
                            "......H\n......H\n......H\n"
                            ".S....H\n"
                            "##############\n";

static LocalWorld local;
static Controls controls;
static HoistUnits highest; /* that the feet have been */

static const HoistBody *body(void)
{
    return hoist_scene_body(&local.scene, 0);
}

static HoistUnits feet(void)
{
    return body()->box.y + body()->box.h;
}

static HoistTime now(void)
{
    return SECOND + local.scene.tick * SECOND / HOIST_TICK_RATE;
}

static void run_ticks(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        HoistButtons buttons = controls_buttons(&controls, now());
        local_world_step(&local, &(HoistCommand){HOIST_COMMAND_BUTTONS, 0, (int32_t)buttons}, 1);
        controls_locate(&controls, local.map, body());
        highest = MIN(highest, feet());
    }
}

static void report(uint32_t code, KeyAction action, int ticks)
{
    controls_key(&controls, &(Key){code, action}, now());
    run_ticks(ticks);
}

static void press(uint32_t code, int ticks)
{
    report(code, KEY_PRESS, ticks);
}

/* As a terminal with no releases reports a key that is held. */
static void hold(uint32_t code, int ticks)
{
    enum { DELAY = 30, INTERVAL = 2 };
    press(code, DELAY);
    for (int tick = DELAY; tick < ticks; tick += INTERVAL) {
        press(code, INTERVAL);
    }
}

static void stand_at_ladder(HoistUnits level)
{
    HoistBox box = body()->box;
    local_world_step(
        &local,
        &(HoistCommand){HOIST_COMMAND_TELEPORT, 0, LADDER_MIDDLE - box.w / 2, level - box.h}, 1);
    run_ticks(2);
}

static void assert_hangs_still(void)
{
    HoistUnits before = feet();
    run_ticks(30);
    assert_int_equal(body()->support, HOIST_SUPPORT_LADDER);
    assert_int_equal(feet(), before);
}

static void assert_stands_at(HoistUnits level)
{
    assert_int_equal(body()->support, HOIST_SUPPORT_TILE);
    assert_int_equal(feet(), level);
}

static int begin(__attribute__((unused)) void **state)
{
    local_world_open(&local, tower);
    local_world_join(&local, 0, "ada");
    controls = (Controls){0};
    controls_tune(&controls, hoist_map_tuning(local.map));
    highest = FLOOR;
    return 0;
}

static int end(__attribute__((unused)) void **state)
{
    local_world_close(&local);
    return 0;
}

TEST(away_from_a_ladder_up_jumps)
{
    press(KEY_UP, 60);
    assert_true(highest < FLOOR - 3 * TILE);
    assert_stands_at(FLOOR);
}

TEST(a_tap_climbs_to_the_top_and_the_next_jumps)
{
    stand_at_ladder(FLOOR);
    press('w', 1);
    assert_int_equal(body()->support, HOIST_SUPPORT_LADDER);
    run_ticks(180);
    assert_stands_at(TOP);
    assert_int_equal(highest, TOP);
    press('w', 20);
    assert_true(highest < TOP - 3 * TILE);
}

TEST(the_repeats_of_a_held_key_do_not_jump_from_the_top)
{
    stand_at_ladder(FLOOR);
    hold(KEY_UP, 240);
    assert_stands_at(TOP);
    assert_int_equal(highest, TOP);
}

TEST(a_held_climb_ends_with_its_repeats)
{
    stand_at_ladder(FLOOR);
    hold(KEY_UP, 60);
    run_ticks(10);
    assert_hangs_still();
}

TEST(the_other_way_stops_a_climb_and_then_reverses_it)
{
    stand_at_ladder(TOP);
    press(KEY_DOWN, 60);
    press(KEY_UP, 1);
    assert_hangs_still();
    press(KEY_UP, 20);
    press(KEY_DOWN, 1);
    assert_hangs_still();
    press(KEY_DOWN, 120);
    assert_stands_at(FLOOR);
}

TEST(a_runner_who_presses_up_early_catches_the_ladder_and_stays_on_it)
{
    press(KEY_RIGHT, 20);
    press(KEY_UP, 180);
    assert_stands_at(TOP);
}

TEST(space_jumps_off_a_ladder_and_past_one)
{
    press(KEY_RIGHT, 20);
    press(' ', 60);
    assert_true(body()->box.x > LADDER_MIDDLE + TILE);
    press(KEY_DOWN, 10);
    stand_at_ladder(FLOOR);
    press(KEY_UP, 30);
    HoistUnits held_at = feet();
    press(' ', 90);
    assert_true(highest < held_at - 3 * TILE);
    assert_stands_at(FLOOR);
}

TEST(with_releases_up_climbs_while_it_is_held_and_never_hops)
{
    press(KEY_HAS_RELEASES, 0);
    stand_at_ladder(FLOOR);
    press(KEY_UP, 1);
    assert_int_equal(body()->support, HOIST_SUPPORT_LADDER);
    run_ticks(30);
    report(KEY_UP, KEY_RELEASE, 1);
    assert_hangs_still();
    press(KEY_UP, 120);
    report(KEY_UP, KEY_REPEAT, 30);
    assert_stands_at(TOP);
    assert_int_equal(highest, TOP);
}

TEST(with_releases_space_jumps_off_a_ladder_that_a_jump_with_up_caught)
{
    press(KEY_HAS_RELEASES, 0);
    press(KEY_RIGHT, 20);
    press(KEY_UP, 20);
    report(KEY_RIGHT, KEY_RELEASE, 10);
    assert_int_equal(body()->support, HOIST_SUPPORT_LADDER);
    press(' ', 2);
    assert_int_equal(body()->support, HOIST_SUPPORT_AIR);
}

TEST(f_dashes_in_both_kinds_of_terminal)
{
    press('f', 2);
    assert_true(body()->dash_ticks > 0);
    run_ticks(60);
    press(KEY_HAS_RELEASES, 0);
    assert_int_equal(body()->dash_ticks, 0);
    press('f', 2);
    assert_true(body()->dash_ticks > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(away_from_a_ladder_up_jumps, begin, end),
        cmocka_unit_test_setup_teardown(a_tap_climbs_to_the_top_and_the_next_jumps, begin, end),
        cmocka_unit_test_setup_teardown(the_repeats_of_a_held_key_do_not_jump_from_the_top, begin,
                                        end),
        cmocka_unit_test_setup_teardown(a_held_climb_ends_with_its_repeats, begin, end),
        cmocka_unit_test_setup_teardown(the_other_way_stops_a_climb_and_then_reverses_it, begin,
                                        end),
        cmocka_unit_test_setup_teardown(
            a_runner_who_presses_up_early_catches_the_ladder_and_stays_on_it, begin, end),
        cmocka_unit_test_setup_teardown(space_jumps_off_a_ladder_and_past_one, begin, end),
        cmocka_unit_test_setup_teardown(with_releases_up_climbs_while_it_is_held_and_never_hops,
                                        begin, end),
        cmocka_unit_test_setup_teardown(
            with_releases_space_jumps_off_a_ladder_that_a_jump_with_up_caught, begin, end),
        cmocka_unit_test_setup_teardown(f_dashes_in_both_kinds_of_terminal, begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

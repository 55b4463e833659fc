/* Switches, and the platforms and crates that obey them. */
#include <stdio.h>

#include "tests/physics/sim_fixture.h"

enum { PRESSED = HOIST_SWITCH_PRESSED, ON = HOIST_SWITCH_ON };

/* Where to put a body: clear of the switches, or on one. */
enum { AWAY = 2, ON_FIRST = 34, ON_SECOND = 66 };

/* For sim_setf: the keys of two switches. The lift moves a pixel a tick. */
static const char room[] = "[switch first]\n"
                           "at = 2 2\n"
                           "%s\n"
                           "[switch second]\n"
                           "at = 4 2\n"
                           "%s\n"
                           "[platform lift]\n"
                           "speed = 60\n"
                           "path = 9 0\n"
                           "at = 0 0\n"
                           "[platform gate]\n"
                           "kind = solid\n"
                           "size = 1 2\n"
                           "at = 6 1, 8 1\n"
                           "[grid]\n"
                           "...........\n"
                           "...........\n"
                           "S.........B\n"
                           "###########\n";

enum { LIFT, GATE, OTHER_GATE };

#define RUNS "platforms = lift\n"
#define OPENS "platforms = gate\ndoes = open\n"

static void stand_for_a_tick(SimFixture *sim, double left)
{
    sim_put(sim, left, 48);
    sim_run(sim, 1, NONE);
}

/* How far the lift moves in the next five ticks. */
static double lift_travel(SimFixture *sim)
{
    double left = sim_platform(sim, LIFT).left;
    sim_run(sim, 5, NONE);
    return sim_platform(sim, LIFT).left - left;
}

SIM_TEST(a_switch_is_pressed_while_a_player_or_a_crate_overlaps_it)
{
    sim_setf(sim, room, RUNS, OPENS);
    stand_for_a_tick(sim, 20);
    assert_int_equal(hoist_world_switch(sim->world, 0), 0);
    stand_for_a_tick(sim, 20 + UNIT);
    assert_int_equal(hoist_world_switch(sim->world, 0), PRESSED | ON);
    stand_for_a_tick(sim, AWAY);
    assert_int_equal(hoist_world_switch(sim->world, 0), 0);

    sim_put_body(sim, CRATE(0), 32, 48);
    sim_run(sim, 1, NONE);
    assert_int_equal(hoist_world_switch(sim->world, 0), PRESSED | ON);
    assert_int_equal(hoist_world_switch(sim->world, 1), 0);
    assert_int_equal(hoist_world_switch(sim->world, 2), 0);
}

SIM_TEST(a_frozen_player_or_a_games_own_body_presses_no_switch)
{
    sim_setf(sim, room, RUNS, OPENS);
    sim_add(sim, HOIST_MAX_SEATS, ON_FIRST, 48);
    sim_put(sim, ON_FIRST, 48);
    sim_command(sim, (HoistCommand){HOIST_COMMAND_FREEZE, 0, 1});
    sim_run(sim, 2, NONE);
    assert_int_equal(hoist_world_switch(sim->world, 0), 0);
}

SIM_TEST(each_mode_turns_each_action_on_and_off_as_it_says)
{
    static const struct {
        const char *mode;
        bool on[6]; /* after each of: press, leave, press, leave, press, leave */
    } modes[] = {
        {"hold", {1, 0, 1, 0, 1, 0}}, {"toggle", {1, 1, 0, 0, 1, 1}}, {"once", {1, 1, 1, 1, 1, 1}}};
    for (size_t i = 0; i < COUNT_OF(modes) * 2; i++) {
        bool opens = i % 2;
        char keys[64];
        snprintf(keys, sizeof keys, "%smode = %s", opens ? OPENS : RUNS, modes[i / 2].mode);
        sim_setf(sim, room, keys, "does = reset");
        assert_pixels(lift_travel(sim), opens ? 5 : 0);
        for (int move = 0; move < 6; move++) {
            bool on = modes[i / 2].on[move];
            stand_for_a_tick(sim, move % 2 ? AWAY : ON_FIRST);
            assert_int_equal(sim_has_platform(sim, GATE), !(opens && on));
            assert_int_equal(sim_has_platform(sim, OTHER_GATE), !(opens && on));
            assert_pixels(lift_travel(sim), opens || on ? 5 : 0);
            assert_int_equal(hoist_world_switch(sim->world, 0),
                             (move % 2 ? 0 : PRESSED) | (on ? ON : 0));
        }
    }
}

SIM_TEST(a_platform_that_several_switches_name_obeys_any_that_is_on)
{
    static const char both[] = "platforms = lift, gate\n";
    for (int i = 0; i < 4 * 2; i++) {
        bool opens = i / 4;
        sim_setf(sim, room, opens ? OPENS : both, opens ? OPENS : both);
        sim_put(sim, ON_FIRST, 48);
        sim_add(sim, 1, ON_SECOND, 48);
        sim_run(sim, 1, NONE);
        sim_put_body(sim, 1, i & 2 ? ON_SECOND : AWAY, 48);
        stand_for_a_tick(sim, i & 1 ? ON_FIRST : AWAY);
        bool on = i & 3;
        assert_int_equal(sim_has_platform(sim, GATE), !(opens && on));
        assert_pixels(lift_travel(sim), opens || on ? 5 : 0);
    }
}

SIM_TEST(one_switch_can_run_a_platform_that_another_opens)
{
    sim_setf(sim, room, RUNS, "platforms = lift\ndoes = open");
    sim_add(sim, 1, ON_SECOND, 48);
    stand_for_a_tick(sim, ON_FIRST);
    sim_run(sim, 9, NONE);
    assert_false(sim_has_platform(sim, LIFT));
    sim_put_body(sim, 1, AWAY, 48);
    stand_for_a_tick(sim, AWAY);
    assert_pixels(sim_platform(sim, LIFT).left, 10);
}

SIM_TEST(a_press_is_an_event_only_when_the_switch_was_free)
{
    sim_setf(sim, room, RUNS, OPENS "mode = toggle");
    stand_for_a_tick(sim, ON_SECOND);
    assert_last_event(sim, HOIST_EVENT_SWITCH, 1);
    assert_int_equal(sim->events[sim->event_count - 1].body, 0);

    sim_add(sim, 1, ON_SECOND, 48);
    sim_run(sim, 5, NONE);
    stand_for_a_tick(sim, AWAY);
    assert_int_equal(sim_count(sim, HOIST_EVENT_SWITCH), 1);
    assert_int_equal(hoist_world_switch(sim->world, 1), PRESSED | ON);

    sim_put_body(sim, CRATE(0), 32, 48);
    sim_run(sim, 1, NONE);
    assert_last_event(sim, HOIST_EVENT_SWITCH, 0);
    assert_int_equal(sim->events[sim->event_count - 1].body, CRATE(0));
}

SIM_TEST(two_who_press_in_the_same_tick_toggle_once)
{
    sim_setf(sim, room, OPENS "mode = toggle", RUNS);
    sim_add(sim, 1, ON_FIRST, 48);
    stand_for_a_tick(sim, ON_FIRST);
    assert_int_equal(hoist_world_switch(sim->world, 0), PRESSED | ON);
    assert_int_equal(sim_count(sim, HOIST_EVENT_SWITCH), 1);
}

SIM_TEST(a_switch_is_freed_when_its_body_is_removed)
{
    sim_setf(sim, room, OPENS, RUNS);
    stand_for_a_tick(sim, ON_FIRST);
    sim_command(sim, (HoistCommand){HOIST_COMMAND_REMOVE_BODY, 0});
    sim_run(sim, 1, NONE);
    assert_true(sim_has_platform(sim, GATE));
}

SIM_TEST(a_press_of_a_reset_switch_sends_every_crate_back_to_its_start)
{
    static const struct {
        const char *mode;
        int resets; /* in three presses */
    } modes[] = {{"hold", 3}, {"toggle", 3}, {"once", 1}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        sim_setf(sim,
                 "[switch]\ndoes = reset\nmode = %s\nat = 2 2\n"
                 "[grid]\n"
                 ".........\n"
                 "......B..\n"
                 "S...B.#..\n"
                 "#########\n",
                 modes[i].mode);
        for (int press = 0; press < 3; press++) {
            sim_put_body(sim, CRATE(0), 128, 48);
            sim_put_body(sim, CRATE(1), 128, 32);
            sim_run(sim, 1, NONE);
            stand_for_a_tick(sim, AWAY);
            assert_body_at(sim, CRATE(0), 128, 48);

            bool resets = press < modes[i].resets;
            stand_for_a_tick(sim, ON_FIRST);
            assert_body_at(sim, CRATE(0), resets ? 96 : 128, resets ? 32 : 48);
            assert_body_at(sim, CRATE(1), resets ? 64 : 128, resets ? 48 : 32);
        }
        assert_int_equal(sim_count(sim, HOIST_EVENT_DIED), 0);
    }
}

SIM_TEST(a_restarted_platform_still_obeys_its_switch)
{
    sim_setf(sim, room, RUNS, OPENS);
    stand_for_a_tick(sim, ON_FIRST);
    assert_pixels(lift_travel(sim), 5);
    stand_for_a_tick(sim, ON_SECOND);
    sim_command(sim, (HoistCommand){HOIST_COMMAND_RESTART_PLATFORM, LIFT});
    sim_command(sim, (HoistCommand){HOIST_COMMAND_RESTART_PLATFORM, GATE});
    assert_pixels(sim_platform(sim, LIFT).left, 0);
    assert_pixels(lift_travel(sim), 0);
    assert_false(sim_has_platform(sim, GATE));
    stand_for_a_tick(sim, ON_FIRST);
    assert_pixels(lift_travel(sim), 5);
    assert_true(sim_has_platform(sim, GATE));
}

SIM_TEST(a_saved_world_keeps_the_state_of_its_switches)
{
    sim_setf(sim, room, RUNS "mode = once", OPENS "mode = toggle");
    sim_setf(sim_twin(sim), room, RUNS "mode = once", OPENS "mode = toggle");
    stand_for_a_tick(sim, ON_FIRST);
    stand_for_a_tick(sim, ON_SECOND);
    uint8_t bytes[1024];
    size_t size = hoist_world_encode(sim->world, bytes, sizeof bytes);
    assert_int_equal(hoist_world_decode(sim->twin->world, bytes, size, NULL), 0);
    assert_pixels(lift_travel(sim->twin), 5);
    assert_false(sim_has_platform(sim->twin, GATE));
    assert_int_equal(sim_count(sim->twin, HOIST_EVENT_SWITCH), 0);
}

SIM_TEST(a_rider_stays_on_a_lift_that_stops_and_falls_through_one_that_opens)
{
    sim_setf(sim, room, RUNS, "platforms = lift\ndoes = open");
    sim_put(sim, 2, 0);
    sim_add(sim, 1, AWAY, 48);
    for (int tick = 0; tick < 40; tick++) {
        sim_put_body(sim, 1, tick % 10 < 5 ? ON_FIRST : AWAY, 48);
        sim_run(sim, 1, NONE);
        assert_rides(sim, LIFT);
        assert_pixels(sim->left, sim_platform(sim, LIFT).left + 2);
    }
    sim_put_body(sim, 1, ON_SECOND, 48);
    sim_run(sim, 30, NONE);
    assert_on_tiles_at(sim, 48);
}

SIM_TEST(case_49_a_gate_that_closes_on_a_body_lets_it_walk_out)
{
    for (int i = 0; i < 27 * 2; i++) {
        int left = 85 + i / 2;
        unsigned way = i % 2 ? LEFT : RIGHT;
        sim_setf(sim, room, OPENS, RUNS);
        sim_add(sim, 1, ON_FIRST, 48);
        sim_run(sim, 1, NONE);
        sim_put(sim, left, 48);
        sim_put_body(sim, 1, AWAY, 48);
        for (int tick = 0; tick < 5; tick++) {
            sim_run(sim, 1, NONE);
            assert_true(sim_has_platform(sim, GATE));
            assert_body_at(sim, 0, left, 48);
        }
        sim_run(sim, 20, way);
        sim_run(sim, 40, way ^ (LEFT | RIGHT));
        assert_body_at(sim, 0, way == LEFT ? 84 : 112, 48);
        assert_int_equal(sim->body.deaths, 0);
    }
}

SIM_TEST(case_49_a_crate_that_a_gate_closes_on_can_be_pushed_out)
{
    sim_setf(sim, room, OPENS, RUNS);
    stand_for_a_tick(sim, ON_FIRST);
    sim_put_body(sim, CRATE(0), 104, 48);
    stand_for_a_tick(sim, 92);
    assert_true(sim_has_platform(sim, GATE));
    sim_run(sim, 30, RIGHT);
    assert_body_at(sim, CRATE(0), 112, 48);
    assert_int_equal(sim_count(sim, HOIST_EVENT_DIED), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(a_switch_is_pressed_while_a_player_or_a_crate_overlaps_it),
        EVERY_WAY(a_frozen_player_or_a_games_own_body_presses_no_switch),
        EVERY_WAY(each_mode_turns_each_action_on_and_off_as_it_says),
        EVERY_WAY(a_platform_that_several_switches_name_obeys_any_that_is_on),
        EVERY_WAY(one_switch_can_run_a_platform_that_another_opens),
        EVERY_WAY(a_press_is_an_event_only_when_the_switch_was_free),
        EVERY_WAY(two_who_press_in_the_same_tick_toggle_once),
        EVERY_WAY(a_switch_is_freed_when_its_body_is_removed),
        EVERY_WAY(a_press_of_a_reset_switch_sends_every_crate_back_to_its_start),
        EVERY_WAY(a_restarted_platform_still_obeys_its_switch),
        EVERY_WAY(a_saved_world_keeps_the_state_of_its_switches),
        EVERY_WAY(a_rider_stays_on_a_lift_that_stops_and_falls_through_one_that_opens),
        EVERY_WAY(case_49_a_gate_that_closes_on_a_body_lets_it_walk_out),
        EVERY_WAY(case_49_a_crate_that_a_gate_closes_on_can_be_pushed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

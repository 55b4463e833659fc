/* A thorough reading finds a spawn at which a body dies, and a goal that is walled in. */
#include "tests/maps/map_fixture.h"

static Buffer warnings;

static const char *warnings_of(const char *text)
{
    buffer_clear(&warnings);
    HoistMapOptions options = fixture_options(&warnings);
    options.thorough = true;
    hoist_map_destroy(fixture_parse(text, &options));
    return buffer_text(&warnings);
}

#define assert_walled_in(text) assert_contains(warnings_of(text), "this goal is walled in")
#define assert_open(text) assert_null(strstr(warnings_of(text), "walled in"))

TEST(a_body_that_dies_with_no_key_pressed_is_found)
{
    assert_contains(warnings_of("[grid]\nS.S\n#..\n"),
                    "a.map:2:3: with no key pressed, a body at this spawn falls out of the map");
    assert_contains(warnings_of("[grid]\nS\n.\n^\n#\n"), "meets a hazard");
    assert_contains(warnings_of("[tile >]\nbelt = 30\n[grid]\nS...\n>>>.\n"), "falls out");
    assert_contains(warnings_of("[platform p]\ncrumble = 1 9\nat = 0 1\n[grid]\nS.\n.#\n"),
                    "falls out");
    assert_contains(warnings_of("[platform p]\nkind = solid\nsize = 3 1\nspeed = 20\nat = 0 0\n"
                                "path = 0 2\n[grid]\n...\n...\n.S.\n###\n"),
                    "is crushed");
}

TEST(a_body_that_lands_or_is_carried_to_the_goal_is_safe)
{
    assert_string_equal(warnings_of("[grid]\nS.\n..\n..\n=.\n"), "");
    assert_string_equal(warnings_of("[grid]\nS\n.\nG\n.\n"), "");
}

TEST(a_goal_is_walled_in_on_every_side_or_not_at_all)
{
    assert_walled_in("[grid]\n..###\nS.#G#\n#####\n");
    assert_walled_in("[grid]\n...#.\nS.#G#\n#####\n");
    assert_walled_in("[grid]\n..###\nS.#G.\n###..\n");
    assert_open("[grid]\n..#=#\nS.#G#\n#####\n");
    assert_open("[grid]\n..###\nS.#G#\n#.#.#\n#...#\n");
}

TEST(the_top_is_open)
{
    assert_open("[grid]\n..#.\nS.#G\n####\n");
    assert_walled_in("[grid]\n####\nS.#G\n####\n");
}

TEST(a_gap_that_is_too_low_for_a_body_is_a_wall)
{
#define TUNNEL "[grid]\n######\n..##..\nS....G\n######\n"
    assert_open("[physics]\nbody = 16 16\n" TUNNEL);
    assert_walled_in("[physics]\nbody = 12 20\n" TUNNEL);
}

#define CORRIDOR "[grid]\n#######\nS.....G\n#######\n"
#define GATE "[platform gate]\nkind = solid\nsize = 0.1 1\nat = 3 1\n"

TEST(a_slope_that_is_only_a_line_is_a_wall)
{
    assert_walled_in("[slope]\nfill = none\npoints = 0 0, 1 1\nat = 2 1\n" CORRIDOR);
}

TEST(a_solid_platform_is_a_wall_unless_it_moves_or_crumbles)
{
    assert_walled_in(GATE CORRIDOR);
    assert_open(GATE "speed = 20\npath = 0 -1\n" CORRIDOR);
    assert_open(GATE "crumble = 1 1\n" CORRIDOR);
}

TEST(a_gate_is_open_if_its_switch_can_be_reached)
{
#define SWITCH(gate, column) "[switch]\ndoes = open\nplatforms = " gate "\nat = " column " 1\n"
#define INNER "[platform inner]\nkind = solid\nsize = 0.1 1\nat = 5.5 1\n"
    assert_open(GATE SWITCH("gate", "1") CORRIDOR);
    assert_walled_in(GATE SWITCH("gate", "4") CORRIDOR);
    assert_open(GATE INNER SWITCH("inner", "4") SWITCH("gate", "1") CORRIDOR);
}

TEST(a_door_may_lead_into_the_goals_room)
{
    assert_open("[door 1]\nto = cave\n[grid]\n#####\nS#1.G\n#####\n");
}

TEST(a_goal_that_only_the_dead_could_reach_is_walled_in)
{
    assert_contains(warnings_of("[grid]\n..^^^\nS.^G^\n#####\n"), "walled in by hazards");
    assert_contains(warnings_of("[grid]\n..#^#\nS.#G#\n#####\n"), "walled in by hazards");
    assert_contains(warnings_of("[grid]\n..###\nS^#G#\n#####\n"), "walled in: no way");
    assert_open("[grid]\n..^.^\nS.^G^\n#####\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_that_dies_with_no_key_pressed_is_found),
        cmocka_unit_test(a_body_that_lands_or_is_carried_to_the_goal_is_safe),
        cmocka_unit_test(a_goal_is_walled_in_on_every_side_or_not_at_all),
        cmocka_unit_test(the_top_is_open),
        cmocka_unit_test(a_gap_that_is_too_low_for_a_body_is_a_wall),
        cmocka_unit_test(a_slope_that_is_only_a_line_is_a_wall),
        cmocka_unit_test(a_solid_platform_is_a_wall_unless_it_moves_or_crumbles),
        cmocka_unit_test(a_gate_is_open_if_its_switch_can_be_reached),
        cmocka_unit_test(a_door_may_lead_into_the_goals_room),
        cmocka_unit_test(a_goal_that_only_the_dead_could_reach_is_walled_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What the text reader says of a map that is wrong, or may be. */
#include "shared/sim/limits.h"
#include "tests/maps/map_messages.h"

#define FLOOR "[grid]\nS.......\n########\n"

/* The keys start on line 3. */
#define PLATFORM(keys) "[platform p]\nat = 2 0\n" keys "\n" FLOOR

TEST(a_misspelt_word_gets_the_nearest_valid_one)
{
    assert_refused(PLATFORM("  sped = 3"), "a.map:3:3: unknown key 'sped' (did you mean 'speed'?)");
    assert_refused(PLATFORM("colour = fff"),
                   "a.map:3:1: unknown key 'colour' (did you mean 'color");
    assert_refused("[physics]\ngravty = 3\n" FLOOR,
                   "a.map:2:1: unknown key 'gravty' (did you mean 'gravity'?)");
    assert_refused("[platfrom p]\n" FLOOR,
                   "a.map:1:2: unknown section 'platfrom' (did you mean 'platform'?)");
    assert_refused(PLATFORM("direction = rihgt"),
                   "a.map:3:13: direction cannot be 'rihgt' (did you mean 'right'?)");
}

TEST(a_word_like_no_other_gets_the_whole_list)
{
    assert_refused("[map]\nauthor = x\n" FLOOR,
                   "a.map:2:1: unknown key 'author'; expected name or tile");
    assert_refused(PLATFORM("kind = jelly"),
                   "a.map:3:8: kind cannot be 'jelly'; expected cloud or solid");
}

TEST(a_start_outside_its_range_is_named)
{
    const char *message = "a.map:3:9: the platform's start is outside its range";
    assert_refused(PLATFORM("range = 1 3\nspeed = 9\ndirection = up"), message);
    assert_refused(PLATFORM("range = -3 -0.5\nspeed = 9\ndirection = left"), message);
}

TEST(a_route_must_be_whole_and_of_one_kind)
{
    assert_refused(PLATFORM("range = 2 -1\ndirection = up"), "a.map:3:9: the range is backward");
    assert_refused(PLATFORM("range = 0 1\nspeed = 9"), "a.map:3:9: a range needs a direction");
    assert_refused(PLATFORM("speed = 9"), "a.map:1:1: a platform with a speed needs");
    assert_refused(PLATFORM("range = 0 1\npath = 0 0, 1 1"), "a.map:4:8: a path takes the place");
}

TEST(a_zero_size_is_named)
{
    assert_refused(PLATFORM("size = 1 0"), "a.map:3:10: size must be more than zero, not 0");
    assert_refused(PLATFORM("size = 0.0001 1"), "a.map:3:8: size must be more than zero");
    assert_refused("[zone z]\nsize = -1 1\nat = 0 0\n" FLOOR, "a.map:2:8: size must be more than");
    assert_refused("[physics]\nbody = 0 9\n" FLOOR, "a.map:2:8: body must be more than zero");
    assert_refused("[map]\ntile = 0\n" FLOOR, "a.map:2:8: tile must be 1 or more");
}

TEST(a_value_past_its_limit_is_named_with_the_limit)
{
    assert_refused(PLATFORM("speed = 1e9"),
                   "a.map:3:9: speed 1e9 is past the limit of 65536 pixels a second");
    assert_refused(PLATFORM("speed = -1"), "a.map:3:9: speed must be zero or more");
    assert_refused(PLATFORM("size = 4097 1"),
                   "a.map:3:8: size 4097 is past the limit of 4096 tiles");
    assert_refused(PLATFORM("phase = 25"),
                   "a.map:3:9: phase 25 is past the limit of 1 whole cycle");
    assert_refused(PLATFORM("wait = 3601"),
                   "a.map:3:8: wait 3601 is past the limit of 3600 seconds");
    assert_refused(PLATFORM("at = 0 -999999"),
                   "a.map:3:8: at -999999 is past the limit of -131072");
    assert_refused(PLATFORM("speed = 1\npath = 0 0, 131072 0"),
                   "a.map:2:6: the platform goes past the limit of 2097152 pixels");
    assert_refused("[physics]\nbody = 200 9\n" FLOOR, "a.map:2:8: the body is wider than the map");
}

TEST(a_count_past_its_limit_is_named_with_the_limit)
{
    assert_repeats_refused("[platform p]\n", "at = 0 0\n", LIMIT_PLATFORMS + 1, FLOOR,
                           "a.map:16386:6: the map is past the limit of 16384 platforms");
    assert_repeats_refused("[platform p]\npath=", "0 0,", LIMIT_POINTS + 1, "\n" FLOOR,
                           "a.map:2:4102: the path is past the limit of 1024 waypoints");
    assert_repeats_refused("[grid]\nS", "#", LIMIT_GRID_SIDE, "",
                           "a.map:1:1: the map's width is past the limit of 65536 tiles");
    assert_repeats_refused("[grid]\nS", "\n", LIMIT_GRID_SIDE, "#",
                           "a.map:65538:1: the map's height is past the limit of 65536 tiles");
    assert_repeats_refused(
        "[zone ", "n", 256, "]\nat = 0 0\n" FLOOR,
        "a.map:2:6: the name 'nnnnnnnnnnnnnnnnnnnn...' is past the limit of 255");
}

TEST(a_spawn_inside_a_wall_is_named)
{
    assert_refused("[physics]\nbody = 12 20\n[grid]\n...#\n.S.S\n####\n",
                   "a.map:5:4: the spawn is inside a wall: a body of 12 by 20 pixels does not fit");
    assert_refused("[physics]\nbody = 20 12\n" FLOOR,
                   "a.map:4:1: the spawn is inside the wall at the side of the map");
    assert_refused("\n[grid]\n####\n", "a.map:2:1: the map has no spawn: put an S in the grid");
}

TEST(a_malformed_value_gets_an_example)
{
    assert_refused(PLATFORM("size = 2"),
                   "a.map:3:9: size lacks a number; write it as in 'size = 2 0.5'");
    assert_refused(PLATFORM("speed = fast"), "a.map:3:9: speed needs a number, not 'fast'");
    assert_refused(PLATFORM("speed ="), "a.map:3:8: speed lacks a number");
    assert_refused(PLATFORM("at = 1 2 3 4"), "a.map:3:10: at has too much in it, from '3 4'");
    assert_refused(PLATFORM("color = green"), "a.map:3:9: color needs six hexadecimal digits");
    assert_refused(PLATFORM("wait = 0,5"),
                   "a.map:3:9: wait has too much in it, from ',5'; write it "
                   "as in 'wait = 0.5' (decimals take a point)");
}

TEST(a_decimal_comma_in_a_list_is_never_read_as_two_items)
{
    assert_refused(PLATFORM("at = 4 2,5"), "a.map:3:11: at lacks a number");
    assert_refused(PLATFORM("at = 4,5 2"), "a.map:3:7: at lacks a number");
}

TEST(nothing_is_given_twice)
{
    assert_refused(PLATFORM("wait = 1\nWAIT = 2"),
                   "a.map:4:1: wait is given twice: it was already set on line 3");
    assert_refused("[map]\n[map]\n" FLOOR, "a.map:2:1: this section is given twice");
    assert_refused("[door 1]\nto = a\n[door 1]\n" FLOOR, "a.map:3:1: door 1 is given twice");
}

TEST(doors_and_sections_must_be_complete)
{
    assert_refused("[grid]\nS.4\n", "a.map:2:3: door 4 leads nowhere");
    assert_refused("[door 4]\n[grid]\nS.4\n", "a.map:1:1: to needs a map's name");
    assert_refused("[door back]\nto = a\n" FLOOR, "a.map:1:1: a door is named by the digit");
    assert_refused("[platform p]\n" FLOOR, "a.map:1:1: this section places nothing");
}

TEST(a_stray_line_or_tile_is_named)
{
    assert_refused("tile = 8\n" FLOOR, "a.map:1:1: a key needs a section above it");
    assert_refused("[map]\ntile 8\n" FLOOR, "a.map:2:1: expected 'key = value'");
    assert_refused("[map]\n# a note\n" FLOOR, "a.map:2:1: a comment starts with ;");
    assert_refused("[map]\n#S.==#\n", "a.map:2:1: this looks like a row of the grid");
    assert_refused("[map\n" FLOOR, "a.map:1:5: the section's name lacks its closing ]");
    assert_refused("[zone \xc3\xa9] x\n" FLOOR, "a.map:1:10: only a comment");
    assert_refused("[grid]\n\nS\n##x#\n", "a.map:4:3: unknown tile 'x'");
    assert_refused("[grid]\nS ; here\n", "a.map:2:3: unknown tile ';': comments cannot go");
    assert_refused("[grid]\n\tS\n", "a.map:2:1: unknown tile U+0009: a tab has no fixed width");
    assert_refused("[grid]\nS\xe2\x96\x88\n", "a.map:2:2: unknown tile U+2588");
    assert_refused(FLOOR "[zone z]\n", "a.map:4:1: unknown tile '[': the grid runs to the end");
}

TEST(a_file_that_is_no_map_is_named)
{
    assert_refused("", "a.map:1:1: the file is empty");
    assert_refused("\xef\xbb\xbf", "a.map:1:1: the file is empty");
    assert_refused("[map]\ntile = 8\n", "a.map:2:1: the file ends with no [grid] section");
    assert_refused("[grid]\n\n", "a.map:1:1: the grid has no rows");
    assert_refused("<?xml version=\"1.0\"?>", "a.map:1:1: this is not a text map");
    assert_refused_sized("\x89PNG\0\0\0\0\0\0", 10, "a.map:1:1: this is not UTF-8");
    assert_refused_sized("GIF8\0\0\0\0\0\0", 10, "a.map:1:5: there is a NUL byte here");
}

TEST(a_long_path_does_not_crowd_out_the_cause)
{
    char path[900] = "";
    memset(path, 'p', sizeof path - 1);
    HoistError error;
    assert_null(hoist_map_parse(path, "[grid]\nx", 8, NULL, &error));
    assert_contains(error.message, "ppp:2:1: unknown tile 'x'");
}

#define PILLAR "[grid]\nS.......\n........\n....#...\n........\n"

TEST(a_path_through_a_wall_is_only_a_warning)
{
    const char *warning = "a.map:2:6: the path of platform 'p' goes through a wall at column 4, "
                          "row 2\n";
    assert_warns("[platform p]\nat = 1 2\nspeed = 9\ndirection = right\nrange = 0 6\n" PILLAR,
                 warning);
    assert_warns("[platform p]\nat = 2 0\nspeed = 9\npath = 3 3\n" PILLAR, warning);
    assert_warns("[platform p]\nat = 1 2\nspeed = 9\npath = 0 -1, 6 -1, 6 0\nloop = yes\n" PILLAR,
                 warning);
}

TEST(a_path_that_only_touches_or_skirts_a_wall_gets_no_warning)
{
    assert_warns("[platform p]\nat = 1 2\nspeed = 9\ndirection = right\nrange = 0 2\n" PILLAR, "");
    assert_warns("[platform p]\nat = 1 2\nspeed = 9\npath = 0 -1, 6 -1, 6 0\n" PILLAR, "");
    assert_warns("[platform p]\nat = 1 3\nspeed = 9\npath = 3 -3\n" PILLAR, "");
}

TEST(what_has_no_effect_or_kills_at_once_gets_a_warning)
{
    assert_warns("[door 2]\nto = a\n" FLOOR,
                 "a.map:1:1: door 2 is ignored, because the grid has no 2 in it\n");
    assert_warns(PLATFORM("path = 1 0"),
                 "a.map:1:1: platform 'p' has a route but no speed, so it stands still\n");
    assert_warns("[physics]\nbody = 20 9\n[grid]\n.S^C.\n",
                 "a.map:4:2: a body at this spawn touches a hazard, and dies at once\n"
                 "a.map:4:4: a body at this checkpoint touches a hazard, and dies at once\n");
    assert_warns(
        "[physics]\nbody = 12 40\n[grid]\n..###\n..###\n..###\nS.#C#\n#####\n#####\n#####\n",
        "a.map:7:4: this checkpoint is inside a wall, so no body can arrive at it\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_word_gets_the_nearest_valid_one),
        cmocka_unit_test(a_word_like_no_other_gets_the_whole_list),
        cmocka_unit_test(a_start_outside_its_range_is_named),
        cmocka_unit_test(a_route_must_be_whole_and_of_one_kind),
        cmocka_unit_test(a_zero_size_is_named),
        cmocka_unit_test(a_value_past_its_limit_is_named_with_the_limit),
        cmocka_unit_test(a_count_past_its_limit_is_named_with_the_limit),
        cmocka_unit_test(a_spawn_inside_a_wall_is_named),
        cmocka_unit_test(a_malformed_value_gets_an_example),
        cmocka_unit_test(a_decimal_comma_in_a_list_is_never_read_as_two_items),
        cmocka_unit_test(nothing_is_given_twice),
        cmocka_unit_test(doors_and_sections_must_be_complete),
        cmocka_unit_test(a_stray_line_or_tile_is_named),
        cmocka_unit_test(a_file_that_is_no_map_is_named),
        cmocka_unit_test(a_long_path_does_not_crowd_out_the_cause),
        cmocka_unit_test(a_path_through_a_wall_is_only_a_warning),
        cmocka_unit_test(a_path_that_only_touches_or_skirts_a_wall_gets_no_warning),
        cmocka_unit_test(what_has_no_effect_or_kills_at_once_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What each section of a meanings file does, what outranks what, and its faults. */
#include "tests/maps/map_fixture.h"
#include "tests/support/scratch.h"
#include "tests/tiled/tiled_fixture.h"

#define assert_means(meanings, contents, expected)                                                 \
    assert_string_equal(fixture_describe(fixture_meant(meanings, contents)), expected)

TEST(each_key_picks_what_has_the_meaning)
{
    assert_means("[hazard]\nlayer = acid pool\nclass = Thorns\nname = bob\n"
                 "property = hurts, surface: hot\ntile = set 1",
                 XML(TILESET(""), TILES("Acid-Pool", "1,0,0,0"), TILES("ground", "0,2,0,0"),
                     OBJECTS("a", BOX(32, "type='thorns'>"), BOX(48, "name='Bob'>"),
                             BOX(64, SAYS("hurts", "true")), BOX(80, SAYS("surface", "hot")),
                             BOX(96, SAYS("hurts", "false")), BOX(112, SAYS("surface", "cold")))),
                 "hazard 0,0 96x16; other 96,0 16x16; other 112,0 16x16");
    assert_null(strstr(fixture_warnings(fixture_last()), "matches nothing"));
}

TEST(an_ignored_layer_takes_the_meaning_from_all_that_is_in_it)
{
    assert_means("[ignore]\nlayer = fx\n[solid]\nclass = rock",
                 XML("<group name='fx'>",
                     OBJECTS("ground", BOX(0, SAYS("solid", "true")), BOX(16, "type='rock'>"),
                             BOX(32, "name='goal'>")),
                     "</group>"),
                 "other 0,0 16x16; other 16,0 16x16; other 32,0 16x16");
}

TEST(an_unused_word_is_read_as_if_it_were_not_there_and_games_still_see_it)
{
    assert_means("[unused]\nclass = lava\nproperty = goal\nlayer = walls",
                 XML(OBJECTS("ground", BOX(0, "type='lava'>")),
                     OBJECTS("walls", BOX(16, SAYS("goal", "true")))),
                 "solid 0,0 16x16; other 16,0 16x16");
    assert_string_equal(hoist_map_property(fixture_last()->map, 0, "goal"), "true");
}

TEST(the_more_particular_rule_counts)
{
    assert_means(
        "[one-way]\ntile = set 1-2\n[solid]\ntile = set 0-7\nname = rock\n"
        "[hazard]\ntile = set 2\nclass = big\n[ladder]\nlayer = a",
        XML(TILESET(""), TILES("a", "1,2,3,0"), OBJECTS("b", BOX(64, "type='big' name='rock'>"))),
        "solid 0,0 16x16; one-way 16,0 16x16; hazard 32,0 16x16; solid 64,0 16x16");
}

TEST(the_file_outranks_guesses_and_the_flags_outrank_it)
{
    static const char level[] =
        XML(TILESET("<tile id='1' type='spikes'/>"), TILES("lava", "1,2,0,0"));
    assert_means("[one-way]\nlayer = lava", level, "one-way 0,0 32x16");
    assert_contains(fixture_warnings(fixture_last()), "'spikes' would make it a hazard");
    HoistMapOptions options = {.solid_layer = "lava",
                               .meanings = scratch_text("m.ini", "[ignore]\nlayer = lava\n"
                                                                 "[hazard]\ntile = set 0")};
    assert_string_equal(fixture_describe(fixture_tmx(level, &options)), "solid 0,0 32x16");
}

static void assert_slope(int left, int top_left, int top_right, unsigned flags)
{
    size_t count;
    const HoistSlope *slopes = hoist_map_slopes(fixture_last()->map, &count);
    for (const HoistSlope *slope = slopes; slope < slopes + count; slope++) {
        if (slope->left == PX(left) && slope->top[0] == PX(top_left) &&
            slope->top[1] == PX(top_right) && slope->flags == flags) {
            return;
        }
    }
    fail_msg("no such slope at x = %d", left);
}

TEST(a_tile_is_given_a_shape_that_flips_with_it)
{
    const LoadResult *result = fixture_meant("[slope]\ntile = set 0, 2: 0 1\n[one-way]\ntile = set "
                                             "2\n[box]\ntile = set 1: 0 0.5 0.25 0.5",
                                             XML(TILESET(""), TILES("Art", "1,2147483649,3,2"),
                                                 OBJECTS("a", "<object gid='1' x='96' y='32'/>")));
    assert_contains(fixture_describe(result), "rect solid 48,8 4x8");
    assert_slope(0, 16, 0, HOIST_TILE_SOLID);
    assert_slope(16, 0, 16, HOIST_TILE_SOLID);
    assert_slope(32, 16, 0, HOIST_TILE_ONE_WAY);
    assert_slope(96, 32, 16, HOIST_TILE_SOLID);
}

TEST(a_material_is_given_with_its_strength)
{
    const HoistMap *map = fixture_meant("[spring 700]\nclass = pad\n[ice 0.5]\ntile = set 0",
                                        XML(TILESET(""), TILES("ledges", "1,0,0,0"),
                                            OBJECTS("a", BOX(32, "type='pad'>"))))
                              ->map;
    assert_string_equal(fixture_describe(fixture_last()), "one-way 0,0 16x16; solid 32,0 16x16");
    assert_int_equal(hoist_map_material(map, hoist_map_tile_material(map, 0, 0))->grip, 500);
    assert_int_equal(hoist_map_material(map, hoist_map_tile_material(map, 2, 0))->bounce, PX(700));
}

TEST(a_route_may_be_a_line_and_its_speed_a_multiple)
{
    const LoadResult *result =
        fixture_meant("[rename]\nline = path\npace = speed\n[scale]\nspeed = 80",
                      OBJECTS("a",
                              BOX(0, "type='movingplatform'>",
                                  PROPERTIES(PROPERTY("line", "rail"), PROPERTY("pace", "0.5"))),
                              "<object name='rail'><polyline points='0,0 80,0'/></object>"));
    assert_string_equal(fixture_warnings(result), "");
    assert_string_equal(fixture_platform_at(result, 60), "40,0");
}

TEST(a_door_may_be_a_level_with_a_door_to_arrive_at_and_the_spawn_as_well)
{
    assert_means(
        "[rename]\nlevel = to\n[spawn]\nname = in",
        OBJECTS("a", BOX(32, "type='door' name='in'>",
                         PROPERTIES(PROPERTY("level", "ice cave"), PROPERTY("to", "west")))),
        "spawn 32,0 16x16; door 32,0 16x16");
    const HoistMap *map = fixture_last()->map;
    assert_string_equal(hoist_map_object(map, 1)->to_map, "ice cave");
    assert_string_equal(hoist_map_object(map, 1)->to_door, "west");
    assert_string_equal(hoist_map_property(map, 1, "to"), "west");
    assert_null(fixture_object(map, HOIST_ROLE_SPAWN, 1));
}

TEST(a_tileset_that_a_template_shares_is_scaled_once)
{
    fixture_write("s.tsx", "<tileset name='s' tilewidth='16' tileheight='16'><tile id='0' "
                           "type='solid'" SAYS("bounce", "2") "</tile></tileset>");
    fixture_write("t.tx",
                  "<template><tileset firstgid='1' source='s.tsx'/><object gid='1'/></template>");
    const HoistMap *map =
        fixture_meant("[scale]\nbounce = 100\n[one-way]\ntile = s 0-1",
                      XML("<tileset firstgid='1' source='s.tsx'/>", TILES("a", "1,2,0,0"),
                          OBJECTS("b", "<object template='t.tx' x='48' y='16'/>")))
            ->map;
    assert_string_equal(fixture_describe(fixture_last()), "one-way 0,0 32x16; one-way 48,0 16x16");
    assert_int_equal(hoist_map_material(map, 1)->bounce, PX(200));
    assert_null(hoist_map_material(map, 2));
}

TEST(a_rule_that_matches_nothing_is_a_warning)
{
    const char *warnings = fixture_warnings(fixture_meant(
        "[ignore]\nlayer = art, skye\n[hazard]\ntile = set 8-9\n[rename]\nline = path",
        XML(TILESET(""), TILES("Art", "1,0,0,0"))));
    assert_contains(warnings, "m.ini:2:14: this rule matches nothing: no map that was read has the "
                              "layer 'skye'\n");
    assert_contains(warnings, "the tile 'set 8-9'");
    assert_contains(warnings, "the property 'line'");
    assert_null(strstr(warnings, "'art'"));
}

TEST(a_fault_is_refused_with_its_line_and_a_suggestion)
{
    static const char *const cases[][2] = {
        {"\n[hazrd]", "m.ini:2:2: unknown section 'hazrd' (did you mean 'hazard'?)"},
        {"[solid]\nlayr = a", "m.ini:2:1: unknown key 'layr' (did you mean 'layer'?)"},
        {"[slope]\nclass = a", "unknown key 'class'; expected tile"},
        {"layer = a", "a key needs a section above it, such as [ignore]"},
        {"[solid]\nlayer =", "layer lacks a name"},
        {"[solid]\nlayer = a, ?", "m.ini:2:12: a name or a value needs a letter or a digit"},
        {"[solid]\ntile = 3", "needs a tileset's name and then ids"},
        {"[solid]\ntile = a 5-3", "needs a tileset's name and then ids"},
        {"[solid]\ntile = a 3 - 5", "needs a tileset's name and then ids"},
        {"[solid]\ntile = a 99999999999999999999", "past the limit of 1048576"},
        {"[solid]\ntile = a 0-65535, b 0", "past the limit of 65536 names and tile ids"},
        {"[slope]\ntile = a 1", "tile lacks a number; write it as in 'tile = blocks 1: 0 1'"},
        {"[slope]\ntile = a 1: 0 2", "past the limit of 1 whole tile"},
        {"[box]\ntile = a 1: 0.5 0 0.75 1", "lie within its tile"},
        {"[spring]\nclass = a", "as in [spring 600]"},
        {"[solid big]", "takes no name"},
        {"[rename]\nline = pth", "no property 'pth' (did you mean 'path'?)"},
        {"[scale]\nspeed = fast", "speed needs a number"},
        {"[solid]\nclass = a\n[hazard]\nclass = A",
         "m.ini:4:9: line 2 already says something else"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(fixture_meant(cases[i][0], ""), "m.ini:", cases[i][1]);
    }
    assert_refused(fixture_tmx("", &(HoistMapOptions){.meanings = "absent.ini"}), "absent.ini",
                   "No such file");
}

TEST(a_file_may_be_empty_or_as_notepad_saves_it_but_not_past_the_limit)
{
    static const char level[] = OBJECTS("ground", BOX(0, ">"));
    assert_means("", level, "solid 0,0 16x16");
    assert_means("\xef\xbb\xbf[One Way] ; \xe9\r\nLAYER=ground,\r\n", level, "one-way 0,0 16x16");
    Buffer text = {0};
    buffer_printf(&text, "%*s", 1 << 20, "");
    assert_means(buffer_text(&text), level, "solid 0,0 16x16");
    buffer_printf(&text, " ");
    assert_refused(fixture_meant(buffer_text(&text), level), "m.ini", "limit");
    buffer_free(&text);
}

TEST(the_file_beside_the_map_is_used_unless_another_is_named)
{
    scratch_folder("game");
    scratch_text("game/hoist-meanings.ini", "[hazard]\nlayer = a");
    const char *path =
        fixture_write("game/one.tmx", MAP_TAG ">" OBJECTS("a", BOX(32, ">")) FLOOR "</map>");
    HoistMapOptions other = {.meanings = scratch_text("m.ini", "")};
    assert_string_equal(fixture_describe(fixture_load(path, NULL)), "hazard 32,0 16x16");
    assert_string_equal(fixture_describe(fixture_load(path, &other)), "other 32,0 16x16");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_picks_what_has_the_meaning),
        cmocka_unit_test(an_ignored_layer_takes_the_meaning_from_all_that_is_in_it),
        cmocka_unit_test(an_unused_word_is_read_as_if_it_were_not_there_and_games_still_see_it),
        cmocka_unit_test(the_more_particular_rule_counts),
        cmocka_unit_test(the_file_outranks_guesses_and_the_flags_outrank_it),
        cmocka_unit_test(a_tile_is_given_a_shape_that_flips_with_it),
        cmocka_unit_test(a_material_is_given_with_its_strength),
        cmocka_unit_test(a_route_may_be_a_line_and_its_speed_a_multiple),
        cmocka_unit_test(a_door_may_be_a_level_with_a_door_to_arrive_at_and_the_spawn_as_well),
        cmocka_unit_test(a_tileset_that_a_template_shares_is_scaled_once),
        cmocka_unit_test(a_rule_that_matches_nothing_is_a_warning),
        cmocka_unit_test(a_fault_is_refused_with_its_line_and_a_suggestion),
        cmocka_unit_test(a_file_may_be_empty_or_as_notepad_saves_it_but_not_past_the_limit),
        cmocka_unit_test(the_file_beside_the_map_is_used_unless_another_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

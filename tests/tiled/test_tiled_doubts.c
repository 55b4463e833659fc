/* What a thorough reading warns of, and that the lines which each warning gives settle it. */
#include <stdio.h>

#include "tests/tiled/tiled_fixture.h"

#define NONE "0,0,0,0,0,0,0,0"
#define FULL "1,1,1,1,1,1,1,1"

/* Puts the `nth` pair of lines that a text advises into `file`. */
static void take_advice(const char *text, int nth, char file[256])
{
    char section[32];
    char line[200];
    for (int i = 0; i <= nth; i++) {
        text = strstr(text + 1, "add the lines");
        assert_non_null(text);
    }
    assert_int_equal(sscanf(text, "add the lines '%31[^']' and '%199[^']'", section, line), 2);
    snprintf(file, 256, "%s\n%s\n", section, line);
}

/* The level gets a warning, whose `nth` advice is `lines`, with which it gets none. */
static void assert_doubt(const char *level, const char *warning, int nth, const char *lines)
{
    char file[256];
    const char *warnings = fixture_warnings(fixture_meant("", level));
    assert_contains(warnings, warning);
    take_advice(strstr(warnings, warning), nth, file);
    assert_string_equal(file, lines);
    assert_string_equal(fixture_warnings(fixture_meant(file, level)), "");
    assert_non_null(fixture_last()->map);
}

static void assert_no_doubt(const char *level)
{
    assert_string_equal(fixture_warnings(fixture_meant("", level)), "");
}

TEST(an_unknown_word_on_a_solid_tile)
{
#define OUCH(value) TILESET("<tile id='0'", SAYS("ouch", value), "</tile>")
    static const char level[] = XML(OUCH("true"), TILES("ground", "1,1,0,0"));
    assert_doubt(level, "not know the property 'ouch'", 0, "[hazard]\nproperty = ouch\n");
    assert_doubt(level, "not know the property 'ouch'", 1, "[unused]\nproperty = ouch\n");
    assert_doubt(XML(TILESET("<tile id='0' type='thorns'/>"), TILES("ground", "1,0,0,0")),
                 "not know the class 'thorns'", 0, "[hazard]\nclass = thorns\n");
    assert_no_doubt(XML(OUCH("false"), TILES("ground", "1,1,0,0")));
    assert_no_doubt(XML(OUCH("true"), TILES("Art", "1,1,0,0")));
    assert_string_equal(fixture_warnings(fixture_tmx(level, NULL)), "");
}

TEST(an_unknown_class_in_the_players_way)
{
    assert_doubt(OBJECTS("a", "<object type='Blade' x='64' y='24' width='16' height='16'/>"),
                 "not know the class 'Blade'", 0, "[hazard]\nclass = Blade\n");
    assert_no_doubt(OBJECTS("a", BOX(64, "type='Blade'>")));
}

TEST(a_name_that_the_file_would_misread_is_suggested_so_that_it_matches)
{
    assert_doubt(OBJECTS("ground", BOX(0, "type='[a]; b,&#10;c: d'>")), "not know the class", 0,
                 "[hazard]\nclass = a b c d\n");
}

TEST(a_collision_layer_with_several_kinds_of_tile)
{
    static const char level[] = XML(TILESET(""), TILES("collision", "1,4,0,0"));
    assert_doubt(level, "several kinds of tile", 0, "[one-way]\ntile = set 3\n");
    assert_doubt(level, "several kinds of tile", 1, "[solid]\nlayer = collision\n");
    assert_no_doubt(XML(TILESET(""), TILES("collision", "1,2147483649,0,0")));
    assert_no_doubt(XML(TILESET(""), TILES("ground", "1,4,0,0")));
}

TEST(a_guess_that_covers_much_of_the_map)
{
    static const char level[] = OBJECTS("sleet", "<object x='32' width='96' height='64'",
                                        SAYS("collide", "true"), "</object>");
    assert_doubt(level, "to be solid covers 50% of the map", 0, "[ignore]\nlayer = sleet\n");
    assert_doubt(level, "to be solid covers 50% of the map", 1, "[solid]\nlayer = sleet\n");
    assert_no_doubt(XML(TILESET(""), GRID("ground", FULL ",", FULL ",", FULL ",", NONE ",", NONE)));
}

TEST(a_guess_that_covers_the_spawn)
{
#define BEHIND(name)                                                                               \
    XML(TILESET(""),                                                                               \
        GRID(name, NONE ",", NONE ",", NONE ",", "1,0,0,0,0,0,0,0,", "1,0,0,0,0,0,0,0"))
    assert_doubt(BEHIND("wall"), "covers the spawn", 0, "[ignore]\nlayer = wall\n");
    assert_doubt(BEHIND("lava"), "dies at once", 0, "[ignore]\nlayer = lava\n");
}

TEST(several_things_that_could_be_the_spawn)
{
    static const char level[] = OBJECTS("a", BOX(64, "name='hero'>"));
    assert_doubt(level, "several things could be the spawn", 0, "[spawn]\nname = hero\n");
    assert_doubt(level, "several things could be the spawn", 1, "[spawn]\nname = spawn\n");
    assert_no_doubt(OBJECTS("Spawns", BOX(32, "name='red'>"), BOX(64, "name='Spawn'>")));
}

TEST(a_door_whose_map_goes_by_another_word)
{
    assert_doubt(OBJECTS("a", BOX(64, "type='door'>",
                                  PROPERTIES(PROPERTY("level", "cave"), PROPERTY("to", "west")))),
                 "property 'level' has no effect", 0, "[rename]\nlevel = to\n");
}

TEST(a_goal_that_scenery_walls_in)
{
    assert_doubt(
        XML(TILESET(""), OBJECTS("a", "<object type='goal' x='96' y='64' width='16' height='16'/>"),
            GRID("Walls", NONE ",", NONE ",", NONE ",", "0,0,0,0,0,1,1,1,", "0,0,0,0,0,1,0,1")),
        "this goal is walled in", 0, "[ignore]\nlayer = Walls\n");
}

TEST(a_spawn_over_ground_that_was_missed)
{
    const char *path = fixture_write(
        "fall.tmx",
        XML(MAP_TAG ">", TILESET(""), GRID("Soil", NONE ",", NONE ",", NONE ",", NONE ",", FULL),
            GRID("Sky", FULL ",", FULL ",", FULL ",", FULL ",", FULL),
            TILES("Platforms", "0,0,0,1"), OBJECTS("a", "<object name='player' x='8' y='64'/>"),
            "</map>"));
    const char *warnings =
        fixture_warnings(fixture_load(path, &(HoistMapOptions){.thorough = true}));
    assert_contains(warnings, "falls out of the map");
    assert_contains(warnings, "add the lines '[solid]' and 'layer = Soil' to hoist-meanings.ini");
}

TEST(no_list_or_name_is_cut_short_in_silence)
{
    Buffer level = {0};
    buffer_printf(&level, MAP_TAG ">" PROPERTIES(PROPERTY("name", "%0256d")), 0);
    for (int i = 0; i < 70; i++) {
        buffer_printf(&level, "<objectgroup name='%d %050d'/>", i, 0);
    }
    buffer_printf(&level, "</map>");
    const LoadResult *result = fixture_file("long.tmx", buffer_text(&level));
    assert_refused(result, "000...'", "and 67 more, which hoist map check lists");
    assert_contains(buffer_text(&result->remarks), "layer '69 000");
    assert_contains(fixture_warnings(result), "the title is cut to the limit of 255 bytes");
    buffer_free(&level);
}

TEST(a_tile_could_be_the_spawn_too)
{
#define START(class) TILESET("<tile id='0' type='" class "'/>")
    static const char level[] = XML(START("player"), TILES("Art", "0,0,1,0"));
    assert_doubt(level, "several things could be the spawn", 0, "[spawn]\nclass = player\n");
    assert_string_equal(fixture_describe(fixture_last()), "spawn 32,0 16x16");
    assert_doubt(level, "several things could be the spawn", 1, "[spawn]\nname = spawn\n");
    assert_doubt(XML(TILESET(""), TILES("Spawns", "0,0,1,0")), "several things could be the spawn",
                 0, "[spawn]\nlayer = Spawns\n");
    assert_no_doubt(XML(START("player"), TILES("Art", "0,0,2,0")));
}

#define SKY(name) GRID(name, FULL ",", FULL ",", FULL ",", FULL ",", FULL)

TEST(a_spawn_that_a_doubtful_guess_buries_is_a_warning)
{
#define BURIED(name, value) XML(TILESET("<tile id='0'", SAYS(name, value), "</tile>"), SKY("Art"))
    static const char buried[] = "the spawn is inside a wall, so players do not start there";
    assert_doubt(BURIED("collidable", "true"), buried, 0, "[ignore]\nlayer = Art\n");
    assert_doubt(BURIED("kind", "wall"), buried, 0, "[ignore]\nclass = wall\n");
    assert_doubt(XML(TILESET(""), SKY("Colliders")), buried, 0, "[ignore]\nlayer = Colliders\n");
    assert_non_null(fixture_tmx(BURIED("isGround", "true"), NULL)->map);
    assert_contains(fixture_warnings(fixture_last()), buried);
}

TEST(a_spawn_in_what_is_plainly_a_wall_is_an_error)
{
    assert_refused(fixture_tmx(XML(TILESET(""), SKY("Walls")), NULL), "object 'spawn'",
                   "the spawn is inside a wall");
}

TEST(a_level_opens_if_its_only_ground_is_read_as_something_else)
{
#define ONLY(layer, class)                                                                         \
    MAP_TAG ">" OBJECTS(layer, BOX(0, "class='" class "'", SAYS("collides", "true"))) "</map>"
    static const char *const levels[] = {ONLY("Lava", ""), ONLY("rain", ""), ONLY("a", "spike"),
                                         ONLY("a", "crate")};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const LoadResult *result = fixture_file("only.tmx", levels[i]);
        assert_non_null(result->map);
        assert_contains(fixture_warnings(result), "nothing is solid");
        assert_contains(fixture_warnings(result), "add the lines '[solid]' and 'layer = ");
    }
}

TEST(thick_clouds_are_ground_if_nothing_else_is)
{
    const LoadResult *result =
        fixture_file("sky.tmx", MAP_TAG ">" XML(TILESET(""), SKY("clouds")) "</map>");
    assert_contains(fixture_describe(result), "one-way 0,64 128x16");
    assert_contains(fixture_warnings(result), "'[one-way]' and 'layer = clouds'");
}

TEST(a_polygon_that_crosses_itself_without_end_is_the_box_around_it)
{
    Buffer level = {0};
    buffer_printf(&level, "<objectgroup name='ground'><object x='32'><polygon points='0,0 64,64");
    for (int i = 1; i < 900; i++) {
        buffer_printf(&level, " %d.%d,%d.%d", i * 37 % 64, i % 7, i * i % 63, i % 9);
    }
    buffer_printf(&level, "'/></object></objectgroup>");
    const LoadResult *result = fixture_tmx(buffer_text(&level), NULL);
    assert_contains(fixture_describe(result), "solid 32,0 64x16");
    assert_contains(fixture_warnings(result), "a polygon crosses itself too often");
    buffer_free(&level);
}

TEST(an_unknown_word_on_a_collision_shape_or_a_solid_layer)
{
    static const char shape[] =
        XML(TILESET(SHAPED(BOX(0, "class='thorns'>"))), TILES("ground", "1,0,0,0"));
    assert_doubt(shape, "not know the class 'thorns'", 0, "[hazard]\nclass = thorns\n");
    assert_string_equal(fixture_describe(fixture_last()), "hazard 0,0 16x16");
    assert_doubt(shape, "not know the class 'thorns'", 1, "[unused]\nclass = thorns\n");
#define SORE(name) OBJECTS(name, PROPERTIES(PROPERTY("ouch", "true")), BOX(64, ">"))
    assert_doubt(SORE("Walls"), "not know the property 'ouch'", 0, "[hazard]\nproperty = ouch\n");
    assert_doubt(SORE("Walls"), "not know the property 'ouch'", 1, "[unused]\nproperty = ouch\n");
    assert_no_doubt(SORE("Art"));
}

TEST(a_bad_value_on_a_platform_that_only_a_property_makes_is_a_warning)
{
#define LIFT(name, value)                                                                          \
    OBJECTS("a", BOX(64, ">", PROPERTIES(PROPERTY(name, value), PROPERTY("speed", "fast"))))
    assert_doubt(LIFT("isMovingPlatform", "true"), "speed needs a number", 0,
                 "[unused]\nproperty = speed\n");
    assert_doubt(LIFT("kind", "moving platform"), "speed needs a number", 0,
                 "[unused]\nproperty = speed\n");
    assert_string_equal(fixture_platform_at(fixture_last(), 0), "64,0");
}

TEST(a_bad_value_on_a_platform_that_is_also_called_ground_is_a_warning)
{
    assert_doubt(OBJECTS("a", BOX(64, "name='moving platform' class='Ground'>",
                                  PROPERTIES(PROPERTY("speed", "fast")))),
                 "speed needs a number", 0, "[unused]\nproperty = speed\n");
}

TEST(with_no_room_on_the_ground_players_start_above_everything)
{
    const LoadResult *result = fixture_file(
        "steep.tmx", MAP_TAG
        ">" OBJECTS("ground", "<object><polygon points='0,-40 20,96 0,96'/></object>") "</map>");
    assert_contains(fixture_describe(result), "spawn 0,-56");
    assert_contains(fixture_warnings(result), "players start above its top-left corner");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_word_on_a_solid_tile),
        cmocka_unit_test(a_bad_value_on_a_platform_that_is_also_called_ground_is_a_warning),
        cmocka_unit_test(an_unknown_class_in_the_players_way),
        cmocka_unit_test(a_name_that_the_file_would_misread_is_suggested_so_that_it_matches),
        cmocka_unit_test(a_collision_layer_with_several_kinds_of_tile),
        cmocka_unit_test(a_guess_that_covers_much_of_the_map),
        cmocka_unit_test(a_guess_that_covers_the_spawn),
        cmocka_unit_test(several_things_that_could_be_the_spawn),
        cmocka_unit_test(a_door_whose_map_goes_by_another_word),
        cmocka_unit_test(a_goal_that_scenery_walls_in),
        cmocka_unit_test(a_spawn_over_ground_that_was_missed),
        cmocka_unit_test(no_list_or_name_is_cut_short_in_silence),
        cmocka_unit_test(a_tile_could_be_the_spawn_too),
        cmocka_unit_test(a_spawn_that_a_doubtful_guess_buries_is_a_warning),
        cmocka_unit_test(a_spawn_in_what_is_plainly_a_wall_is_an_error),
        cmocka_unit_test(a_level_opens_if_its_only_ground_is_read_as_something_else),
        cmocka_unit_test(thick_clouds_are_ground_if_nothing_else_is),
        cmocka_unit_test(a_polygon_that_crosses_itself_without_end_is_the_box_around_it),
        cmocka_unit_test(an_unknown_word_on_a_collision_shape_or_a_solid_layer),
        cmocka_unit_test(a_bad_value_on_a_platform_that_only_a_property_makes_is_a_warning),
        cmocka_unit_test(with_no_room_on_the_ground_players_start_above_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

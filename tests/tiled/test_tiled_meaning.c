/* What names, classes, properties and options make of a map's tiles and objects. */
#include <stdio.h>

#include "tests/tiled/tiled_fixture.h"

static void assert_layers_mean(const char *const *names, const char *expected)
{
    for (; *names; names++) {
        char layer[256];
        snprintf(layer, sizeof layer, XML(TILESET(""), TILES("%s", "1,0,0,0")), *names);
        if (strcmp(fixture_describe(fixture_tmx(layer, NULL)), expected) != 0) {
            fail_msg("layer '%s' gave \"%s\"", *names, fixture_describe(fixture_last()));
        }
    }
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(a_whole_name_matches_in_any_case_number_and_punctuation)
{
    assert_layers_mean(NAMES("collision", "Collisions", "SOLID", "Platforms", "platform", "Ground",
                             "walls", "_Wall_"),
                       "solid 0,0 16x16");
    assert_layers_mean(NAMES("oneway", "One-Way", "one way platforms", "Clouds"),
                       "one-way 0,0 16x16");
    assert_layers_mean(NAMES("hazard", "Spikes", "lava", "death", "Death Zone",
                             "Player Death Zones", "Don&apos;t Touch", "Don’t touch"),
                       "hazard 0,0 16x16");
    assert_layers_mean(
        NAMES("spawn", "SpawnPoints", "player_start", "Player", "mainPlayer", "Heroes"),
        "spawn 0,0 16x16");
    assert_layers_mean(NAMES("Background", "Foreground", "ground 2", "wallpaper", "groundé", ""),
                       "");
}

TEST(a_property_beats_a_class_which_beats_a_name_which_beats_the_layer)
{
    assert_compiles(OBJECTS("ground", BOX(0, "type='cloud' name='wall'", SAYS("hazard", "true")),
                            BOX(16, "type='cloud' name='lava'>"),
                            BOX(32, "type='barrel' name='lava'>"), BOX(48, ">")),
                    "hazard 0,0 16x16; one-way 16,0 16x16; hazard 32,0 16x16; solid 48,0 16x16");
}

TEST(a_layers_property_or_class_beats_its_name)
{
    assert_compiles(XML("<objectgroup name='ground' class='lava'>", BOX(0, ">"),
                        "</objectgroup>"
                        "<objectgroup name='lava' visible='0'>",
                        PROPERTIES(PROPERTY("solid", "1")), BOX(16, ">"),
                        "</objectgroup>"
                        "<objectgroup name='ground'>",
                        PROPERTIES(PROPERTY("solid", "false")), BOX(32, ">"), "</objectgroup>"),
                    "hazard 0,0 16x16; solid 16,0 16x16; other 32,0 16x16");
}

TEST(a_tile_may_differ_from_its_layer_or_opt_out)
{
    assert_compiles(
        XML(TILESET("<tile id='1' type='spikes'>", PROPERTIES(PROPERTY("collides", "true")),
                    "</tile>"
                    "<tile id='2'",
                    SAYS("collides", "false"), "</tile>"),
            TILES("ground", "1,2,3,1")),
        "solid 0,0 16x16; hazard 16,0 16x16; solid 48,0 16x16");
}

TEST(options_come_before_everything_else)
{
    HoistMapOptions options = {.solid_layer = "tile layer 1, lava",
                               .one_way_layer = "Ledges",
                               .hazard_layer = "Acid,typo"};
    const LoadResult *result = fixture_tmx(
        XML(TILESET("<tile id='1' type='hazard'/>"), TILES("Tile Layer 1", "2,0,0,0"),
            TILES("Lava", "0,1,0,0"), TILES("ledges", "0,0,1,0"), TILES("acid", "0,0,0,1")),
        &options);
    assert_string_equal(fixture_describe(result),
                        "solid 0,0 32x16; one-way 32,0 16x16; hazard 48,0 16x16");
    assert_contains(fixture_warnings(result), "--hazard-layer: there is no layer 'typo'");
}

TEST(parallax_and_image_layers_mean_nothing)
{
    assert_compiles(XML(TILESET(""), "<imagelayer name='ground'/><group parallaxx='0.5'>",
                        TILES("ground", "1,1,1,1"),
                        "</group>"
                        "<objectgroup name='sky' parallaxy='2'>",
                        BOX(0, "type='hazard'>"), "</objectgroup>"),
                    "other 0,0 16x16");
    assert_contains(
        fixture_warnings(fixture_last()),
        "layer 'ground', tile 0 of 'set' at column 0, row 0: it is on a parallax layer");
}

TEST(groups_add_their_offsets_and_pass_on_their_meaning)
{
    assert_compiles(
        XML(TILESET(""),
            "<group class='Collision' offsetx='10' offsety='8'><group offsetx='6' offsety='8'>",
            TILES("a", "1,0,0,0"), TILES("lava", "0,1,0,0"), "</group>", TILES("b", "0,0,1,1"),
            "</group>"),
        "solid 16,16 16x16; hazard 32,16 16x16; rect solid 42,8 32x16");
}

TEST(where_some_objects_say_that_they_collide_only_those_do)
{
    assert_compiles(XML(OBJECTS("ground", BOX(0, ">"), BOX(16, SAYS("bodyType", "static"))),
                        OBJECTS("walls", BOX(48, ">"), BOX(64, "name='wall'>"))),
                    "solid 16,0 16x16; solid 48,0 32x16; other 0,0 16x16");
    assert_contains(buffer_text(&fixture_last()->remarks),
                    "only the objects that say that they collide do");
}

TEST(an_object_named_as_the_spawn_leaves_its_layer_no_others)
{
    assert_compiles(OBJECTS("Player", BOX(0, "name='trigger'>"), BOX(16, "name='mainPlayer'>")),
                    "other 0,0 16x16; spawn 16,0 16x16");
    assert_compiles(OBJECTS("Spawns", BOX(0, ">"), BOX(16, ">")),
                    "spawn 0,0 16x16; spawn 16,0 16x16");
}

TEST(a_spawn_settles_onto_ground_within_a_tile)
{
    assert_compiles(
        OBJECTS("spawns", "<object x='32' y='66'/><object x='48' y='85'/><object x='64' y='60'/>"),
        "spawn 32,80 0x0; spawn 48,80 0x0; spawn 64,60 0x0");
}

TEST(with_no_spawn_one_is_chosen_and_the_defaults_scale_with_the_tile)
{
    const LoadResult *result = fixture_file(
        "large.tmx", "<map width='2' height='2' tilewidth='128' tileheight='128'>"
                     "<layer name='ground'><data encoding='csv'>0,0,0,1</data></layer></map>");
    assert_string_equal(fixture_describe(result), "solid 128,128 128x128; spawn 144,16 96x112");
    assert_contains(fixture_warnings(result), "no spawn");
    assert_int_equal(hoist_map_tuning(result->map)->jump_speed, 8 * 420 * HOIST_PIXEL);
}

TEST(the_spawn_option_names_an_object)
{
    const LoadResult *result =
        fixture_tmx(OBJECTS("a", "<object name='Start Here' x='64' y='75'/>"),
                    &(HoistMapOptions){.spawn = "start here"});
    assert_string_equal(fixture_describe(result), "other 64,75 0x0; spawn 64,80 0x0");
}

TEST(doors_zones_checkpoints_and_goals_are_known_by_class)
{
    assert_compiles(
        OBJECTS("a", BOX(0, "type='Door' name='east'", SAYS("to", "cave west")),
                BOX(16, "class='door'", SAYS("to", "../maps/deep cave.tmx")),
                BOX(32, "type='zone' name='secret'>"), BOX(48, "type='checkpoint'>"),
                "<object type='goal' x='100' y='80'><point/></object>"),
        "door 0,0 16x16; door 16,0 16x16; zone 32,0 16x16; checkpoint 48,0 16x16; goal 92,64 "
        "16x16");
    const HoistMap *map = fixture_last()->map;
    assert_string_equal(hoist_map_object(map, 0)->to_map, "cave");
    assert_string_equal(hoist_map_object(map, 0)->to_door, "west");
    assert_string_equal(hoist_map_object(map, 1)->to_map, "deep cave");
    assert_string_equal(hoist_map_object(map, 2)->name, "secret");
}

TEST(what_cannot_work_gets_a_warning_that_names_it)
{
    const char *warnings = fixture_warnings(
        fixture_tmx(XML(PROPERTIES(PROPERTY("gravty", "900"), PROPERTY("mode", "x")), TILESET(""),
                        TILES("Slopes", "0,1,1,1"), TILES("Moving Platforms", "1,0,0,0"),
                        TILES("ground", "9,0,0,0"), TILES("lava", "1,0,0,0"),
                        OBJECTS("a", BOX(0, "id='1' type='door'>"), BOX(0, "id='2' type='zone'>"),
                                BOX(120, "id='3' name='crate'", SAYS("bodyType", "dynamic")),
                                "<object id='4' type='wall'><point/></object>",
                                BOX(64, "id='5' type='wall'", SAYS("speed", "30")))),
                    NULL));
    assert_contains(warnings, "'gravty' has no effect; did you mean 'gravity'?");
    assert_contains(warnings,
                    "layer 'Slopes', tile 0 of 'set' at column 1, row 0: it is called a "
                    "slope but has no collision shape, so it is a block (and 2 more in the layer)");
    assert_contains(warnings, "only an object can be a moving platform");
    assert_contains(warnings, "tile 9 at column 0, row 0: no tileset has this tile");
    assert_contains(warnings, "the hazard at column 0, row 0 is inside a solid tile");
    assert_contains(warnings, "object 1 'door': a door needs the property 'to'");
    assert_contains(warnings, "object 2 'zone': a zone needs a name");
    assert_contains(warnings, "object 3 'crate': the crate is inside the wall");
    assert_contains(warnings, "object 4 'wall': it has no size");
    assert_contains(warnings, "object 5 'wall': it has the properties of a moving platform");
    assert_null(strstr(warnings, "mode"));
}

TEST(each_layer_gets_one_line_on_what_was_recognised_and_ignored)
{
    const LoadResult *result =
        fixture_tmx(XML(TILESET("<tile id='1' type='lava'/>"), TILES("Ground", "1,1,2,0"),
                        TILES("Art", "1,1,1,1"), "<imagelayer name='Sky'/>"),
                    NULL);
    const char *remarks = buffer_text(&result->remarks);
    assert_contains(remarks,
                    "level.tmx:1: layer 'Ground': recognised 2 solid tiles, 1 hazard tile\n");
    assert_contains(remarks, "layer 'Art': ignored 4 tiles\n");
    assert_contains(remarks, "layer 'Sky': ignored, as it is an image\n");
    assert_contains(remarks, "layer 'floor': recognised 1 solid object, 1 spawn\n");
}

static size_t count_lines(const Buffer *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->size; i++) {
        count += text->data[i] == '\n';
    }
    return count;
}

TEST(a_thousand_layers_are_all_listed_with_few_warnings)
{
    Buffer layers = {0};
    for (int i = 0; i < 1000; i++) {
        buffer_printf(&layers, OBJECTS("doors", BOX(0, ">"), BOX(16, ">")));
    }
    const LoadResult *result = fixture_tmx(buffer_text(&layers), NULL);
    assert_int_equal(count_lines(&result->warnings), 61);
    assert_int_equal(count_lines(&result->remarks), 1001);
    assert_contains(fixture_warnings(result), "940 more warnings");
    buffer_free(&layers);
}

TEST(names_in_a_report_cannot_steer_the_terminal)
{
    const LoadResult *result = fixture_file(
        "escape.tmj", "{'width':1,'height':1,'tilewidth':16,'tileheight':16,'layers':[{"
                      "'type':'objectgroup','name':'a\\u001b[2J\\n'}]}");
    assert_contains(buffer_text(&result->remarks), "layer 'a?[2J?'");
    assert_refused(result, "escape.tmj", "its layers are 'a?[2J?'");
}

TEST(a_groups_name_means_nothing_unless_an_option_names_it)
{
    static const char group[] =
        XML(TILESET(""), "<group name='Ground'>", TILES("Background", "1,0,0,0"), "</group>");
    assert_compiles(group, "");
    assert_contains(fixture_warnings(fixture_last()),
                    "layer 'Ground': a group's name means nothing");
    assert_string_equal(
        fixture_describe(fixture_tmx(group, &(HoistMapOptions){.solid_layer = "Ground"})),
        "solid 0,0 16x16");
    assert_string_equal(fixture_warnings(fixture_last()), "");
    assert_compiles(XML(TILESET(""), "<group name='Platforms'>", TILES("coins", "1,0,0,0"),
                        TILES("walls", "0,1,0,0"), "</group>"),
                    "solid 16,0 16x16");
    assert_string_equal(fixture_warnings(fixture_last()), "");
}

TEST(a_trigger_outside_the_map_gets_a_warning)
{
    fixture_tmx(OBJECTS("a", "<object id='1' class='goal' x='128' width='16' height='16'/>"), NULL);
    assert_contains(fixture_warnings(fixture_last()),
                    "object 1 'goal': this goal is outside the map");
    fixture_tmx(OBJECTS("a", "<object class='goal' x='127' width='16' height='16'/>"), NULL);
    assert_string_equal(fixture_warnings(fixture_last()), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_name_matches_in_any_case_number_and_punctuation),
        cmocka_unit_test(a_property_beats_a_class_which_beats_a_name_which_beats_the_layer),
        cmocka_unit_test(a_layers_property_or_class_beats_its_name),
        cmocka_unit_test(a_tile_may_differ_from_its_layer_or_opt_out),
        cmocka_unit_test(options_come_before_everything_else),
        cmocka_unit_test(parallax_and_image_layers_mean_nothing),
        cmocka_unit_test(groups_add_their_offsets_and_pass_on_their_meaning),
        cmocka_unit_test(where_some_objects_say_that_they_collide_only_those_do),
        cmocka_unit_test(an_object_named_as_the_spawn_leaves_its_layer_no_others),
        cmocka_unit_test(a_spawn_settles_onto_ground_within_a_tile),
        cmocka_unit_test(with_no_spawn_one_is_chosen_and_the_defaults_scale_with_the_tile),
        cmocka_unit_test(the_spawn_option_names_an_object),
        cmocka_unit_test(doors_zones_checkpoints_and_goals_are_known_by_class),
        cmocka_unit_test(what_cannot_work_gets_a_warning_that_names_it),
        cmocka_unit_test(each_layer_gets_one_line_on_what_was_recognised_and_ignored),
        cmocka_unit_test(a_thousand_layers_are_all_listed_with_few_warnings),
        cmocka_unit_test(names_in_a_report_cannot_steer_the_terminal),
        cmocka_unit_test(a_groups_name_means_nothing_unless_an_option_names_it),
        cmocka_unit_test(a_trigger_outside_the_map_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

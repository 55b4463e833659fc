/* Ladders, crates, materials, switches, waiting and physics, from names, classes and properties. */
#include "tests/maps/map_fixture.h"
#include "tests/tiled/tiled_fixture.h"

#define NONE "0,0,0,0,0,0,0,0"
#define RECT(x, y, w, h, ...)                                                                      \
    "<object x='" #x "' y='" #y "' width='" #w "' height='" #h "' " XML(__VA_ARGS__) "</object>"

static const HoistMap *opened(const char *contents)
{
    fixture_describe(fixture_tmx(contents, NULL));
    return fixture_last()->map;
}

static void assert_warned(const char *text)
{
    assert_contains(fixture_warnings(fixture_last()), text);
}

TEST(each_column_of_ladder_tiles_is_one_ladder_whatever_its_layers)
{
    const HoistMap *map = opened(XML(
        TILESET("<tile id='1' type='ladder'/>"),
        GRID("Ladders", "0,0,1,1,0,0,0,0,", "0,0,1,0,0,0,0,0,", NONE ",", "0,0,1,1,0,0,0,0,", NONE),
        GRID("Art", NONE ",", NONE ",", "0,0,2,0,0,0,0,0,", NONE ",", NONE)));
    assert_box(*hoist_map_ladder(map, 0), 32, 0, 16, 64);
    assert_box(*hoist_map_ladder(map, 1), 48, 0, 16, 16);
    assert_box(*hoist_map_ladder(map, 2), 48, 48, 16, 16);
    assert_null(hoist_map_ladder(map, 3));
}

TEST(a_stack_of_ladder_objects_drawn_by_eye_is_one_ladder)
{
    const HoistMap *map = opened(OBJECTS("a", RECT(33, 40.5, 16, 39.5, "type='climbable'>"),
                                         RECT(32, 16, 16, 24, SAYS("isLadder", "true"))));
    assert_box(*hoist_map_ladder(map, 0), 32, 16, 17, 64);
    assert_null(hoist_map_ladder(map, 1));
    assert_string_equal(hoist_map_object(map, 0)->class_name, "climbable");
}

TEST(a_crate_is_known_by_its_class_or_as_a_dynamic_body)
{
    const HoistMap *map =
        opened(XML(TILESET("<tile id='0' type='crate'/>"), TILES("Art", "0,0,0,1"),
                   OBJECTS("ground", BOX(0, SAYS("bodyType", "dynamic")),
                           BOX(16, "type='crate'", SAYS("bodyType", "static")),
                           BOX(96, "name='hero'", SAYS("bodyType", "dynamic")))));
    assert_box(*hoist_map_crate(map, 0), 48, 0, 16, 16);
    assert_box(*hoist_map_crate(map, 1), 0, 0, 16, 16);
    assert_null(hoist_map_crate(map, 2));
    assert_contains(fixture_describe(fixture_last()), "solid 16,0 16x16");
    assert_contains(fixture_describe(fixture_last()), "spawn 96,0");
}

TEST(a_crate_that_cannot_be_one_is_left_out_with_a_warning)
{
    const HoistMap *map = opened(
        OBJECTS("Crates", RECT(32, 66, 16, 16, "id='1'>"), RECT(40, 60, 16, 16, "id='2'>"),
                RECT(64, 80, 16, 16, "id='3'>"), RECT(-8, 0, 16, 16, "id='4'>"), BOX(96, ">")));
    assert_box(*hoist_map_crate(map, 0), 32, 64, 16, 16);
    assert_box(*hoist_map_crate(map, 1), 96, 0, 16, 16);
    assert_null(hoist_map_crate(map, 2));
    assert_warned("object 2: the crate is inside another; it is left out");
    assert_warned("object 3: the crate is inside a solid wall");
    assert_warned("object 4: the crate is inside the wall at the side");
}

TEST(crates_past_the_limit_are_left_out)
{
    Buffer layer = {0};
    buffer_printf(&layer, "<objectgroup name='crates'>");
    for (int i = 0; i < 300; i++) {
        buffer_printf(&layer, "<object x='%d' y='%d' width='2' height='2'/>", i % 50 * 2,
                      i / 50 * 2);
    }
    buffer_printf(&layer, "</objectgroup>");
    const HoistMap *map = opened(buffer_text(&layer));
    assert_non_null(hoist_map_crate(map, 255));
    assert_warned("at its limit for these, so it is left out (and 43 more");
    buffer_free(&layer);
}

static void assert_material(const HoistMap *map, size_t index, int bounce, int belt, int grip)
{
    const HoistMaterial *material = hoist_map_material(map, index);
    assert_int_equal(material->bounce, PX(bounce));
    assert_int_equal(material->belt, PX(belt));
    assert_int_equal(material->grip, grip);
}

TEST(a_material_comes_from_a_word_or_a_number_over_that_of_the_layer)
{
    const HoistMap *map = opened(
        XML(TILESET("<tile id='1' type='spring'/><tile id='2'", SAYS("bounce", "500"), "</tile>"),
            "<group>", PROPERTIES(PROPERTY("belt", "-30")), TILES("Ice", "1,2,3,0"), "</group>",
            OBJECTS("a", RECT(70, 8, 9, 9, "type='conveyor'>"),
                    BOX(96, "type='moving platform'", SAYS("slippery", "true")))));
    assert_material(map, hoist_map_tile_material(map, 0, 0), 0, -30, 200);
    assert_material(map, hoist_map_tile_material(map, 1, 0), 630, -30, 200);
    assert_material(map, hoist_map_tile_material(map, 2, 0), 500, -30, 200);
    assert_material(map, hoist_map_rect(map, 0)->material, 0, 60, 1000);
    assert_material(map, hoist_map_platform(map, 0)->material, 0, 0, 200);
}

TEST(a_games_own_bounce_is_ignored_with_a_warning)
{
    const HoistMap *map = opened(
        XML(OBJECTS("ground", BOX(0, SAYS("bounce", "high")), BOX(16, SAYS("bounce", "0.5"))),
            OBJECTS("Moving Platforms", BOX(32, SAYS("grip", "7")))));
    assert_null(hoist_map_material(map, 1));
    assert_warned("bounce needs a number, not 'high'");
    assert_warned("a bounce of 0.5 pixels a second would lift nothing, so it is ignored");
    assert_warned("'[scale]' and 'bounce = 600'");
    assert_warned("'[unused]' and 'property = grip'");
}

TEST(a_games_own_dash_is_ignored_with_a_warning_but_bad_gravity_is_refused)
{
    const HoistTuning *tuning = hoist_map_tuning(opened(PROPERTIES(
        PROPERTY("dash", "true"), PROPERTY("wall_jump", "150"), PROPERTY("airJumps", "2"))));
    assert_int_equal(tuning->air_jumps, 2);
    assert_int_equal(tuning->wall_jump_x, 0);
    assert_warned("dash needs a number, not 'true'");
    assert_refused(fixture_tmx(PROPERTIES(PROPERTY("gravity", "true")), NULL), "level.tmx",
                   "gravity");
}

#define GATES OBJECTS("Moving Platforms", BOX(32, "id='7'>"), BOX(48, "id='8' name='Gate'>"))

TEST(a_switch_names_its_platforms_or_refers_to_them)
{
    const HoistMap *map = opened(
        XML(OBJECTS("Switches",
                    BOX(0, "name='plate'>",
                        PROPERTIES(PROPERTY("platforms", "gate"), PROPERTY("does", "open"),
                                   PROPERTY("Mode", "once"))),
                    BOX(16, ">",
                        PROPERTIES(PROPERTY("platforms.0", "8"), PROPERTY("platforms.1", "7")))),
            GATES));
    const HoistSwitch *plate = hoist_map_switch(map, 0);
    assert_string_equal(plate->name, "plate");
    assert_int_equal(plate->action, HOIST_SWITCH_OPENS);
    assert_int_equal(plate->mode, HOIST_SWITCH_ONCE);
    assert_int_equal(plate->platform_count, 1);
    assert_int_equal(plate->platforms[0], 1);
    assert_int_equal(hoist_map_switch(map, 1)->platform_count, 2);
}

TEST(a_games_own_switch_stays_an_object)
{
    const HoistMap *map =
        opened(XML(OBJECTS("Switches", BOX(0, ">"), BOX(16, SAYS("platforms", "gat")),
                           BOX(64, SAYS("mode", "2"))),
                   GATES));
    assert_null(hoist_map_switch(map, 0));
    assert_contains(fixture_describe(fixture_last()), "other 0,0 16x16; other 16,0 16x16");
    assert_warned("a switch needs the property 'platforms'; the switch does nothing");
    assert_warned("there is no platform 'gat' (did you mean 'Gate'?)");
    assert_warned("mode cannot be '2'");
}

TEST(a_goal_or_door_waits_however_that_is_spelt)
{
    const HoistMap *map = opened(OBJECTS(
        "Goals", PROPERTIES(PROPERTY("wait", "everyone")), BOX(0, ">"),
        BOX(16, "type='door'>", PROPERTIES(PROPERTY("to", "a"), PROPERTY("Wait", "Everyone"))),
        BOX(32, SAYS("wait", "2"))));
    assert_string_equal(hoist_map_property(map, 0, "wait"), "everyone");
    assert_string_equal(hoist_map_property(map, 1, "wait"), "everyone");
    assert_string_equal(hoist_map_property(map, 2, "wait"), "2");
    assert_warned("neither 'everyone' nor 'nobody'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_column_of_ladder_tiles_is_one_ladder_whatever_its_layers),
        cmocka_unit_test(a_stack_of_ladder_objects_drawn_by_eye_is_one_ladder),
        cmocka_unit_test(a_crate_is_known_by_its_class_or_as_a_dynamic_body),
        cmocka_unit_test(a_crate_that_cannot_be_one_is_left_out_with_a_warning),
        cmocka_unit_test(crates_past_the_limit_are_left_out),
        cmocka_unit_test(a_material_comes_from_a_word_or_a_number_over_that_of_the_layer),
        cmocka_unit_test(a_games_own_bounce_is_ignored_with_a_warning),
        cmocka_unit_test(a_games_own_dash_is_ignored_with_a_warning_but_bad_gravity_is_refused),
        cmocka_unit_test(a_switch_names_its_platforms_or_refers_to_them),
        cmocka_unit_test(a_games_own_switch_stays_an_object),
        cmocka_unit_test(a_goal_or_door_waits_however_that_is_spelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Words that real levels use, and what they mean with no meanings file. */
#include <stdio.h>

#include "tests/tiled/tiled_fixture.h"

#define TILE(id, ...) "<tile id='" #id "'>" PROPERTIES(__VA_ARGS__) "</tile>"
#define COLLIDES PROPERTY("collides", "true")

TEST(a_property_reads_as_its_noun)
{
    assert_compiles(
        XML(TILESET(TILE(0, COLLIDES, PROPERTY("isSpike", "false")),
                    TILE(1, COLLIDES, PROPERTY("isSpike", "true")),
                    TILE(2, PROPERTY("is_lethal", "1")), TILE(3, PROPERTY("collidable", "true"))),
            TILES("World", "1,2,3,4")),
        "solid 0,0 16x16; hazard 16,0 32x16; solid 48,0 16x16");
}

TEST(false_counts_too)
{
    assert_compiles(XML(TILESET(TILE(1, PROPERTY("collidable", "false")),
                                TILE(2, PROPERTY("isSlope", "false"))),
                        TILES("ground", "1,2,3,0")),
                    "solid 0,0 16x16; solid 32,0 16x16");
}

TEST(lava_that_is_no_spike_still_kills_but_not_lava_that_is_not_lethal)
{
    assert_compiles(XML(TILESET(TILE(0, COLLIDES, PROPERTY("isSpike", "false")),
                                TILE(1, PROPERTY("isLethal", "false"))),
                        TILES("Lava", "1,2,0,0")),
                    "hazard 0,0 16x16");
}

TEST(a_property_named_class_type_or_kind_is_a_class)
{
    assert_compiles(
        XML(TILESET(TILE(0, PROPERTY("class", "one_way")), TILE(1, PROPERTY("Type", "spikes")),
                    TILE(2, PROPERTY("kind", "ledge")), TILE(3, PROPERTY("type", "mud"))),
            TILES("ground", "1,2,3,4")),
        "one-way 0,0 16x16; hazard 16,0 16x16; one-way 32,0 16x16; solid 48,0 16x16");
}

TEST(the_kind_of_a_moving_platform_does_not_stop_it_being_one)
{
    assert_compiles(
        XML(OBJECTS("Moving Platforms", PROPERTIES(PROPERTY("kind", "solid")), BOX(0, ">")),
            OBJECTS("a", BOX(32, "name='moving platform'", SAYS("kind", "cloud")))),
        "platform solid 0,0 16x16; platform cloud 32,0 16x16");
}

TEST(a_layer_that_says_how_outranks_a_plain_collides)
{
    assert_compiles(XML(TILESET(TILE(0, COLLIDES), TILE(1, PROPERTY("solid", "true"))),
                        TILES("Lava", "1,0,0,2"), TILES("Ledges", "0,1,0,0"),
                        OBJECTS("Spikes", PROPERTIES(COLLIDES), BOX(80, "type='Collisions'>"))),
                    "hazard 0,0 16x16; one-way 16,0 16x16; solid 48,0 16x16; hazard 80,0 16x16");
    assert_compiles(XML("<group class='lava'>", OBJECTS("Collisions", BOX(0, ">")), "</group>"),
                    "hazard 0,0 16x16");
}

TEST(the_class_platform_is_a_ledge_in_a_layer_that_is_solid_already)
{
    assert_compiles(XML(OBJECTS("Collisions", BOX(0, "type='Platform'>")),
                        OBJECTS("Platforms", BOX(32, "type='Platform'>")),
                        OBJECTS("Things", BOX(64, "type='Platform'>"), BOX(96, "type='Saw'>"))),
                    "one-way 0,0 16x16; solid 32,0 16x16; solid 64,0 16x16; hazard 96,0 16x16");
}

TEST(rain_that_collides_is_no_wall)
{
    assert_compiles(XML(OBJECTS("weather", BOX(0, SAYS("collide", "true"))),
                        OBJECTS("a", BOX(16, "name='rain'", SAYS("collide", "true")))),
                    "other 0,0 16x16; other 16,0 16x16");
}

#define FULL "1,1,1,1,1,1,1,1"
#define SKY(name) GRID(name, FULL ",", FULL ",", FULL ",", FULL ",", FULL)

TEST(terrain_is_ground_unless_it_covers_the_spawn)
{
    assert_compiles(XML(TILESET(""), TILES("Terrain", "1,0,0,0")), "solid 0,0 16x16");
    assert_compiles(XML(TILESET(""), SKY("Terrain")), "");
    assert_contains(buffer_text(&fixture_last()->remarks), "a backdrop, since it covers the spawn");
}

TEST(clouds_that_are_thicker_than_a_ledge_are_a_backdrop)
{
    assert_compiles(XML(TILESET(""), SKY("clouds")), "");
    assert_contains(buffer_text(&fixture_last()->remarks), "'[one-way]' and 'layer = clouds'");
    assert_compiles(XML(TILESET(""), OBJECTS("Clouds", "<object gid='1' y='32' height='32'/>")),
                    "other 0,0 16x32");
    assert_contains(fixture_describe(fixture_tmx(XML(TILESET(""), SKY("oneway")), NULL)),
                    "one-way 0,0 128x16");
}

TEST(thick_clouds_that_the_spawn_stands_on_are_ground)
{
    const LoadResult *result = fixture_file(
        "heaven.tmx", "<map width='1' height='3' tilewidth='16' tileheight='16'>"
                      "<layer name='Clouds'><data encoding='csv'>0,1,1</data></layer>"
                      "<objectgroup name='spawn'><object x='8' y='16'/></objectgroup></map>");
    assert_string_equal(fixture_describe(result),
                        "one-way 0,16 16x16; one-way 0,32 16x16; spawn 8,16 0x0");
}

#define LEVEL(...)                                                                                 \
    MAP_TAG ">" OBJECTS("a", "<object class='solid' y='80' width='128' height='16'/>",             \
                        __VA_ARGS__) "</map>"

TEST(a_spawn_that_makes_items_yields_to_the_door_called_main)
{
    const LoadResult *result = fixture_file(
        "chest.tmx", LEVEL(BOX(16, "name='main' type='door'>"),
                           BOX(96, "name='chest' type='spawn'", SAYS("spawnType", "keypress"))));
    assert_string_equal(fixture_describe(result), "spawn 16,0 16x16; other 96,0 16x16");
    assert_contains(fixture_warnings(result), "several things could be the spawn");
    assert_contains(fixture_warnings(result), "'[spawn]' and 'name = main'");
}

TEST(a_door_called_main_that_is_in_a_wall_does_not_stop_the_map_opening)
{
    const LoadResult *result = fixture_file(
        "buried.tmx",
        LEVEL("<object class='wall' width='80' height='80'/>",
              "<object name='main' type='door' x='32' y='32' width='16' height='16'/>"));
    assert_contains(fixture_describe(result), "other 32,32 16x16; spawn 98,66");
}

TEST(a_platform_whose_route_goes_by_another_word_stands_still)
{
    const LoadResult *result =
        fixture_tmx(OBJECTS("a",
                            BOX(0, "type='movingplatform'>",
                                PROPERTIES(PROPERTY("line", "rail"), PROPERTY("speed", "60"))),
                            "<object name='rail'><polyline points='0,0 80,0'/></object>"),
                    NULL);
    assert_contains(fixture_warnings(result), "'[rename]' and 'line = path'");
    assert_string_equal(fixture_platform_at(result, 60), "0,0");
}

TEST(a_tile_whose_only_shape_is_a_ladder_is_no_block)
{
#define ONE_TILE(tile) XML(TILESET(tile), TILES("Collisions", "1,0,0,0"))
    char ladder[64];
    snprintf(ladder, sizeof ladder, "%s",
             fixture_describe(fixture_tmx(ONE_TILE("<tile id='0' class='ladder'/>"), NULL)));
    assert_compiles(ONE_TILE(SHAPED(BOX(0, "class='ladder'>"))), ladder);
    assert_compiles(ONE_TILE(SHAPED(BOX(0, "class='ladder'>"), BOX(0, ">"))), "solid 0,0 16x16");
}

TEST(other_spellings_of_collides_count)
{
    assert_compiles(
        OBJECTS("a", BOX(0, SAYS("hasCollision", "true")), BOX(16, SAYS("can_collide", "true"))),
        "solid 0,0 32x16");
    assert_compiles(OBJECTS("Walls", BOX(0, SAYS("collideable", "false"))), "other 0,0 16x16");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_property_reads_as_its_noun),
        cmocka_unit_test(false_counts_too),
        cmocka_unit_test(lava_that_is_no_spike_still_kills_but_not_lava_that_is_not_lethal),
        cmocka_unit_test(a_property_named_class_type_or_kind_is_a_class),
        cmocka_unit_test(the_kind_of_a_moving_platform_does_not_stop_it_being_one),
        cmocka_unit_test(a_layer_that_says_how_outranks_a_plain_collides),
        cmocka_unit_test(the_class_platform_is_a_ledge_in_a_layer_that_is_solid_already),
        cmocka_unit_test(rain_that_collides_is_no_wall),
        cmocka_unit_test(terrain_is_ground_unless_it_covers_the_spawn),
        cmocka_unit_test(clouds_that_are_thicker_than_a_ledge_are_a_backdrop),
        cmocka_unit_test(thick_clouds_that_the_spawn_stands_on_are_ground),
        cmocka_unit_test(a_spawn_that_makes_items_yields_to_the_door_called_main),
        cmocka_unit_test(a_door_called_main_that_is_in_a_wall_does_not_stop_the_map_opening),
        cmocka_unit_test(a_platform_whose_route_goes_by_another_word_stands_still),
        cmocka_unit_test(a_tile_whose_only_shape_is_a_ladder_is_no_block),
        cmocka_unit_test(other_spellings_of_collides_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

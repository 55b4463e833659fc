/* Where shapes with no slope end up. */
#include <stdio.h>

#include "tests/tiled/tiled_fixture.h"

/* One unit, the thickness of a line. */
#define THIN "0.003906"

#define CORNER "<object x='1' y='2' width='4' height='6'/>"

TEST(rectangles_become_tiles_only_where_that_changes_nothing)
{
    assert_exact(XML(OBJECTS("solid", "<object x='16' y='16' width='32' height='16'/><object "
                                      "x='-1' y='40.25' width='20.5' height='3'/>"),
                     OBJECTS("oneway", "<object x='64' width='16' height='32'/>")),
                 "solid 16,16 32x16; rect one-way 64,0 16x32; rect solid -1,40.25 20.5x3");
}

TEST(quarter_turns_are_exact)
{
    assert_exact(OBJECTS("solid", "<object x='50' y='30' width='20' height='4' rotation='90'/>"
                                  "<object x='50' y='20' width='20' height='4' rotation='180'/>"
                                  "<object x='100' y='30' width='20' height='4' rotation='-450'/>"),
                 "rect solid 100,10 4x20; rect solid 30,16 20x4; rect solid 46,30 4x20");
}

TEST(a_tile_object_is_anchored_as_its_tileset_says)
{
    static const char *const cases[][2] = {
        {"", "50,20"},       {"unspecified", "50,20"}, {"topleft", "50,30"},
        {"top", "40,30"},    {"topright", "30,30"},    {"left", "50,25"},
        {"center", "40,25"}, {"right", "30,25"},       {"bottomleft", "50,20"},
        {"bottom", "40,20"}, {"bottomright", "30,20"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char contents[256];
        char expected[64];
        snprintf(contents, sizeof contents,
                 XML("<tileset firstgid='1' objectalignment='%s'/>",
                     OBJECTS("solid",
                             "<object gid='2147483649' x='50' y='30' width='20' height='10'/>")),
                 cases[i][0]);
        snprintf(expected, sizeof expected, "rect solid %s 20x10", cases[i][1]);
        assert_exact(contents, expected);
    }
}

TEST(a_tile_object_with_no_size_has_its_images)
{
    assert_exact(
        XML(TILESET("<tile id='0'><image width='30' height='12'/></tile><tile id='1' width='5' "
                    "height='6'><image width='99' height='99'/></tile>"),
            OBJECTS("solid", "<object gid='1' x='50' y='30'/><object gid='2' x='90' y='30'/>")),
        "rect solid 50,18 30x12; rect solid 90,24 5x6");
}

TEST(a_tiles_shapes_follow_all_eight_flips)
{
    static const char *const expected[] = {"1,2 4x6",  "2,1 6x4", "1,8 4x6",  "2,11 6x4",
                                           "11,2 4x6", "8,1 6x4", "11,8 4x6", "8,11 6x4"};
    for (unsigned flips = 0; flips < COUNT_OF(expected); flips++) {
        char contents[512];
        char rect[64];
        snprintf(contents, sizeof contents,
                 XML(TILESET(SHAPED(CORNER)), TILES("solid", "%u,0,0,0")), flips << 29 | 1);
        snprintf(rect, sizeof rect, "rect solid %s", expected[flips]);
        assert_exact(contents, rect);
    }
}

TEST(a_tile_objects_shapes_are_stretched_flipped_and_turned_with_it)
{
    assert_exact(
        XML(TILESET(SHAPED(CORNER)),
            OBJECTS(
                "solid",
                "<object gid='2147483649' x='40' y='10' width='32' height='8' rotation='90'/>")),
        "rect solid 44,32 3x8");
}

TEST(a_large_tile_stands_on_its_cell_and_moves_by_its_tilesets_offset)
{
    assert_exact(
        XML("<tileset firstgid='1' tilewidth='32' tileheight='24'><tileoffset x='3' y='20'/>",
            SHAPED(CORNER), "</tileset>", TILES("solid", "0,1,0,0")),
        "rect solid 20,14 4x6");
    assert_exact(XML("<tileset firstgid='1' tilewidth='32' tileheight='16' tilerendersize='grid' "
                     "fillmode='preserve-aspect-fit'>",
                     SHAPED(CORNER), "</tileset>", TILES("solid", "1,0,0,0")),
                 "rect solid 0.5,5 2x3");
}

TEST(a_large_tile_with_no_shapes_fills_its_cell_with_a_warning)
{
    assert_compiles(
        XML("<tileset firstgid='1' tilewidth='32' tileheight='32'/>", TILES("solid", "1,0,0,0")),
        "solid 0,0 16x16");
    assert_contains(fixture_warnings(fixture_last()), "only the cell counts");
}

TEST(shapes_alone_make_no_decoration_solid)
{
    assert_exact(XML(TILESET(SHAPED(CORNER)), TILES("coins", "1,1,1,1")), "");
}

TEST(a_shape_may_have_a_class_of_its_own)
{
    assert_exact(XML(TILESET(SHAPED("<object type='spikes' width='16' height='4'/><object y='4' "
                                    "width='16' height='12'/>")),
                     TILES("ground", "1,1,0,0"), TILES("art", "0,0,0,1")),
                 "rect hazard 0,0 32x4; rect hazard 48,0 16x4; rect solid 0,4 32x12");
}

TEST(upright_lines_and_polygons_are_exact)
{
    assert_exact(
        OBJECTS("collision",
                "<object x='40' y='10'><polyline points='0,0 0,30 -20,30'/></object>"
                "<object type='platform' x='100' y='5'><polyline points='0,0 -30,0'/></object>"),
        "rect one-way 70,5 30x" THIN "; rect solid 40,10 " THIN "x30; rect solid 20,40 20x" THIN);
    assert_exact(OBJECTS("collision", "<object x='50' y='10'><polygon points='0,0 30,0 30,5 5,5 "
                                      "5,20 30,20 30,25 0,25'/></object>"),
                 "rect solid 55,10 25x5; rect solid 50,10 5x25; rect solid 55,30 25x5");
}

TEST(a_hazard_that_is_sunk_in_the_ground_gets_a_warning)
{
    const LoadResult *result =
        fixture_tmx(OBJECTS("lava", "<object x='40' y='84' width='20' height='90'/>"), NULL);
    assert_contains(fixture_warnings(result),
                    "the hazard at column 2, row 5 is inside a solid tile");
    assert_exact(OBJECTS("lava", "<object x='40' y='79' width='20' height='90'/>"),
                 "rect hazard 40,79 20x90");
}

TEST(a_label_in_a_collision_layer_is_not_solid)
{
    assert_exact(OBJECTS("collision", "<object width='32' height='16'><text>Jump!</text></object>"),
                 "other 0,0 32x16");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_become_tiles_only_where_that_changes_nothing),
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(a_tile_object_is_anchored_as_its_tileset_says),
        cmocka_unit_test(a_tile_object_with_no_size_has_its_images),
        cmocka_unit_test(a_tiles_shapes_follow_all_eight_flips),
        cmocka_unit_test(a_tile_objects_shapes_are_stretched_flipped_and_turned_with_it),
        cmocka_unit_test(a_large_tile_stands_on_its_cell_and_moves_by_its_tilesets_offset),
        cmocka_unit_test(a_large_tile_with_no_shapes_fills_its_cell_with_a_warning),
        cmocka_unit_test(shapes_alone_make_no_decoration_solid),
        cmocka_unit_test(a_shape_may_have_a_class_of_its_own),
        cmocka_unit_test(upright_lines_and_polygons_are_exact),
        cmocka_unit_test(a_hazard_that_is_sunk_in_the_ground_gets_a_warning),
        cmocka_unit_test(a_label_in_a_collision_layer_is_not_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

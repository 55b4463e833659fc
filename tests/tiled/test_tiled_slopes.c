/* What sloping, turned and round shapes compile to. */
#include "shared/sim/limits.h"
#include "tests/tiled/tiled_fixture.h"

#define POLYGON(points) "<object><polygon points='" points "'/></object>"
#define POLYLINE(points) "<object><polyline points='" points "'/></object>"
#define RAMP_TILE TILESET(SHAPED(POLYGON("0,16 16,0 16,16")))

/* A layer of three by three tiles. */
#define SQUARE(name, nine)                                                                         \
    "<layer name='" name "' width='3' height='3'><data encoding='csv'>" nine "</data></layer>"

static size_t slope_count(const LoadResult *result)
{
    size_t count;
    fixture_describe(result);
    hoist_map_slopes(result->map, &count);
    return count;
}

TEST(a_polygon_is_cut_only_where_it_has_a_corner)
{
    assert_exact(OBJECTS("solid", POLYGON("32,48 80,0 80,48")), "slope solid 32,48..48 80,0..48");
    assert_exact(OBJECTS("solid", POLYGON("0,48 16,32 48,32 80,48")),
                 "solid 16,32 32x16; slope solid 0,48..48 16,32..48; "
                 "slope solid 48,32..48 80,48..48");
    assert_exact(OBJECTS("lava", POLYGON("0,0 30,0 15,9")),
                 "slope hazard 0,0..0 15,0..9; slope hazard 15,0..9 30,0..0");
}

TEST(a_corner_in_one_arm_does_not_cut_another)
{
    assert_exact(OBJECTS("solid", POLYGON("0,10 30,0 30,4 2,14 2,30 9,30 30,34 30,40 0,40")),
                 "rect solid 2,30 7x10; slope solid 0,10..40 2,9.33594..40; "
                 "slope solid 2,9.33594..14 30,0..4; slope solid 9,30..40 30,34..40");
}

TEST(a_polygon_that_crosses_itself_is_filled_as_tiled_fills_it)
{
    assert_exact(OBJECTS("solid", POLYGON("0,0 20,20 20,0 0,20")),
                 "slope solid 0,0..20 10,10..10; slope solid 10,10..10 20,0..20");
}

TEST(a_sloping_line_has_no_thickness)
{
    assert_exact(OBJECTS("solid", POLYLINE("40,20 20,10 0,30")),
                 "slope solid 0,30..30 20,10..10; slope solid 20,10..10 40,20..20");
}

TEST(a_turned_rectangle_has_the_same_corners_on_every_machine)
{
    assert_exact(OBJECTS("solid", "<object x='60' y='4' width='40' height='4' rotation='30'/>"),
                 "slope solid 58,7.46484..7.46484 60,4..8.62109; "
                 "slope solid 60,4..8.62109 92.6406,22.8477..27.4648; "
                 "slope solid 92.6406,22.8477..27.4648 94.6406,24..24");
}

TEST(a_capsule_has_straight_sides_and_an_ellipse_has_none)
{
    const LoadResult *result = fixture_tmx(
        OBJECTS("solid", "<object x='10' y='3' width='30' height='8'><capsule/></object>"), NULL);
    assert_contains(fixture_describe(result), "rect solid 14,3 22x8; slope solid 10,7..7 ");
    assert_int_equal(slope_count(result), 8);
    result = fixture_tmx(
        OBJECTS("solid", "<object x='10' y='3' width='30' height='8'><ellipse/></object>"), NULL);
    assert_null(hoist_map_rect(result->map, 0));
    assert_contains(fixture_describe(result), "slope solid 25,3..11 ");
    assert_string_equal(fixture_warnings(result), "");
}

TEST(a_trigger_that_is_round_is_still_its_box)
{
    assert_compiles(OBJECTS("goal", "<object x='30' width='9' height='8'><ellipse/></object>"),
                    "goal 30,0 9x8");
    assert_contains(fixture_warnings(fixture_last()), "the box around it");
}

TEST(a_traced_tile_leaves_no_step_to_snag_on)
{
    assert_exact(
        XML(TILESET(SHAPED(POLYGON("0.3,15.8 15.6,0.4 16.2,16"))), TILES("solid", "1,0,0,0")),
        "slope solid 0,16..16 16,0..16");
    assert_exact(
        XML(TILESET(SHAPED(POLYGON("0.2,8.25 15.9,8 16,16 0,15.7"))), TILES("solid", "1,1,0,0")),
        "rect solid 0,8 32x8");
}

TEST(corners_on_whole_pixels_stay_where_they_are)
{
    assert_exact(XML("<tileset firstgid='1' tilewidth='64' tileheight='64'>",
                     SHAPED(POLYGON("0,63 64,62 64,64 0,64")), "</tileset>",
                     TILES("solid", "1,0,0,0")),
                 "slope solid 0,15..16 64,14..16");
}

TEST(heights_from_a_meanings_file_are_not_tidied)
{
    const LoadResult *result = fixture_meant("[slope]\ntile = set 0: 0.5 0.53125\n",
                                             XML(TILESET(""), TILES("solid", "1,0,0,0")));
    assert_string_equal(fixture_describe(result), "slope solid 0,8..16 16,7.5..16");
}

TEST(a_one_way_ramp_of_tiles_is_one_slope_even_if_it_is_drawn_twice)
{
    assert_exact(XML(RAMP_TILE, SQUARE("oneway", "0,0,1,0,1,0,1,0,0"),
                     SQUARE("oneway", "0,0,0,0,1,0,0,0,0")),
                 "slope one-way 0,48..48 48,0..0");
}

TEST(one_way_slopes_merge_in_spite_of_rounding_but_keep_their_bends)
{
    assert_exact(OBJECTS("oneway", POLYGON("0,30 30,20 30,40 20,50 10,35 7,44 0,40")),
                 "slope one-way 0,30..30 30,20..20");
    assert_exact(OBJECTS("oneway", POLYLINE("0,30 15,24.98 30,20")),
                 "slope one-way 0,30..30 15,24.9805..24.9805; "
                 "slope one-way 15,24.9805..24.9805 30,20..20");
}

TEST(solid_slopes_merge_only_where_nothing_changes)
{
    assert_exact(OBJECTS("solid", POLYGON("0,16 16,8 16,16"), POLYGON("16,8 32,0 32,16 16,16")),
                 "slope solid 0,16..16 32,0..16");
    assert_exact(XML(RAMP_TILE, SQUARE("solid", "0,1,0,1,0,0,0,0,0")),
                 "slope solid 0,32..32 16,16..32; slope solid 16,16..16 32,0..16");
    assert_exact(XML(OBJECTS("solid", POLYLINE("0,16 8,8")), OBJECTS("lava", POLYLINE("8,8 16,0"))),
                 "slope solid 0,16..16 8,8..8; slope hazard 8,8..8 16,0..0");
}

TEST(a_shape_that_is_larger_than_any_slope_is_laid_in_parts)
{
    assert_exact(OBJECTS("solid", POLYLINE("200,0 100200,100")),
                 "slope solid 200,0..0 50200,50..50; slope solid 50200,50..50 100200,100..100");
    assert_exact(OBJECTS("solid", POLYGON("40,10 50,0 50,100000 40,100000")),
                 "rect solid 40,10 10x9.999e+04; slope solid 40,10..10 50,0..10");
}

TEST(past_the_limit_of_slopes_the_rest_are_boxes_with_a_warning)
{
    enum { COLUMNS = 512, ROWS = LIMIT_SLOPES / COLUMNS + 1 };
    Buffer text = {0};
    buffer_printf(&text,
                  "<map width='%d' height='%d' tilewidth='16' tileheight='16'>" RAMP_TILE
                  "<layer name='solid' offsety='32'><data encoding='csv'>1",
                  COLUMNS, ROWS);
    for (int i = 1; i < COLUMNS * ROWS; i++) {
        buffer_append(&text, ",1", 2);
    }
    buffer_printf(&text, "</data></layer>" OBJECTS("spawn", "<object x='8' y='24'/>") "</map>");
    const LoadResult *result = fixture_file("ramps.tmx", buffer_text(&text));
    buffer_free(&text);
    size_t count;
    assert_non_null(result->map);
    hoist_map_slopes(result->map, &count);
    assert_int_equal(count, LIMIT_SLOPES);
    assert_int_equal(hoist_map_rect(result->map, 0)->box.w, COLUMNS * 16 * HOIST_PIXEL);
    assert_contains(fixture_warnings(result), "layer 'solid': the map has more than the limit of "
                                              "262144 slopes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_is_cut_only_where_it_has_a_corner),
        cmocka_unit_test(a_corner_in_one_arm_does_not_cut_another),
        cmocka_unit_test(a_polygon_that_crosses_itself_is_filled_as_tiled_fills_it),
        cmocka_unit_test(a_sloping_line_has_no_thickness),
        cmocka_unit_test(a_turned_rectangle_has_the_same_corners_on_every_machine),
        cmocka_unit_test(a_capsule_has_straight_sides_and_an_ellipse_has_none),
        cmocka_unit_test(a_trigger_that_is_round_is_still_its_box),
        cmocka_unit_test(a_traced_tile_leaves_no_step_to_snag_on),
        cmocka_unit_test(corners_on_whole_pixels_stay_where_they_are),
        cmocka_unit_test(heights_from_a_meanings_file_are_not_tidied),
        cmocka_unit_test(a_one_way_ramp_of_tiles_is_one_slope_even_if_it_is_drawn_twice),
        cmocka_unit_test(one_way_slopes_merge_in_spite_of_rounding_but_keep_their_bends),
        cmocka_unit_test(solid_slopes_merge_only_where_nothing_changes),
        cmocka_unit_test(a_shape_that_is_larger_than_any_slope_is_laid_in_parts),
        cmocka_unit_test(past_the_limit_of_slopes_the_rest_are_boxes_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

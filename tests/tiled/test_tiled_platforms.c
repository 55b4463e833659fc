/* Moving platforms, as Tiled's objects describe them. */
#include <hoist/world.h>

#include "tests/tiled/tiled_fixture.h"

#define MOVER(...)                                                                                 \
    XML("<object id='1' x='32' y='40' width='16' height='8'>", PROPERTIES(__VA_ARGS__), "</object>")
#define MOVERS(...) OBJECTS("Moving Platforms", __VA_ARGS__)

TEST(a_platform_takes_the_text_formats_keys)
{
    const LoadResult *result = fixture_tmx(
        OBJECTS("a",
                "<object class='MovingPlatform' name='lift' x='32' y='40' width='24' height='6'>",
                PROPERTIES(PROPERTY("kind", "solid"), PROPERTY("Speed", "60"),
                           PROPERTY("direction", "up"), PROPERTY("range", "-2 1"),
                           PROPERTY("wait", "0.5"), PROPERTY("crumble", "1 2")),
                "</object>"),
        NULL);
    assert_string_equal(fixture_describe(result), "platform solid 32,40 24x6");
    assert_string_equal(hoist_map_platform(result->map, 0)->name, "lift");
    assert_true(hoist_map_platform(result->map, 0)->crumbles);
    assert_string_equal(fixture_platform_at(result, 32), "32,8");
    assert_string_equal(fixture_platform_at(result, 62), "32,8");
    assert_string_equal(fixture_platform_at(result, 110), "32,56");
}

TEST(a_layers_keys_serve_all_of_its_platforms)
{
    const LoadResult *result =
        fixture_tmx(MOVERS(PROPERTIES(PROPERTY("speed", "60"), PROPERTY("path", "0 0, 1 0")),
                           MOVER(PROPERTY("speed", "30"))),
                    NULL);
    assert_string_equal(fixture_platform_at(result, 32), "48,40");
}

TEST(being_solid_or_called_a_platform_does_not_stop_one_moving)
{
    assert_compiles(MOVERS(MOVER(PROPERTY("solid", "true")),
                           "<object name='platform' x='64' y='8'><point/></object>"),
                    "platform solid 32,40 16x8; platform cloud 64,8 16x8");
}

TEST(a_tile_that_moves_is_as_large_as_its_shape)
{
    assert_compiles(XML(TILESET("<tile id='0' type='moving platform'><objectgroup><object "
                                "width='16' height='5'/></objectgroup></tile>"),
                        OBJECTS("a", "<object gid='1' x='32' y='40' width='32' height='16'/>")),
                    "platform cloud 32,24 32x5");
}

TEST(a_polyline_is_followed_there_and_back_from_where_the_platform_is)
{
    const LoadResult *result = fixture_tmx(
        XML(MOVERS(MOVER(PROPERTY("speed", "60"), PROPERTY("path", "9"))),
            OBJECTS("collision",
                    "<object id='9' x='40' y='44'><polyline points='5,5 25,5 25,-5'/></object>")),
        NULL);
    assert_string_equal(fixture_describe(result), "platform cloud 32,40 16x8; other 45,39 20x10");
    assert_string_equal(fixture_platform_at(result, 30), "52,30");
    assert_string_equal(fixture_platform_at(result, 40), "52,40");
}

TEST(a_polygon_is_a_loop_and_may_be_found_by_name)
{
    const LoadResult *result = fixture_tmx(
        MOVERS(MOVER(PROPERTY("speed", "60"), PROPERTY("path", "round")),
               "<object name='round'><polygon points='0,0 20,0 20,-10 0,-10'/></object>"),
        NULL);
    assert_string_equal(fixture_platform_at(result, 55), "32,35");
    assert_string_equal(fixture_warnings(result), "");
}

TEST(materials_and_the_optional_moves_are_properties_too)
{
    const HoistMap *map = fixture_tmx(XML(PROPERTIES(PROPERTY("wallJump", "150 380")),
                                          MOVERS(MOVER(PROPERTY("belt", "-30")))),
                                      NULL)
                              ->map;
    assert_non_null(map);
    assert_int_equal(hoist_map_tuning(map)->wall_jump_y, 380 * HOIST_PIXEL);
    const HoistMaterial *material = hoist_map_material(map, hoist_map_platform(map, 0)->material);
    assert_int_equal(material->belt, -30 * HOIST_PIXEL);
    assert_int_equal(material->grip, HOIST_FULL_GRIP);
}

TEST(slips_in_a_platforms_properties_are_pointed_out)
{
    const LoadResult *result =
        fixture_tmx(MOVERS(MOVER(PROPERTY("sped", "60")),
                           "<object id='2'><polyline points='0,0 9,9'/></object>"),
                    NULL);
    assert_contains(fixture_warnings(result), "did you mean 'speed'?");
    assert_contains(fixture_warnings(result), "object 2: no platform's 'path' refers to this line");
    assert_refused(fixture_tmx(MOVERS(MOVER(PROPERTY("path", "7"))), NULL), "object 1",
                   "'7', which is not the id or name of a polyline");
    assert_refused(fixture_tmx(MOVERS(MOVER(PROPERTY("speed", "fast"))), NULL), "object 1", "fast");
    assert_refused(fixture_tmx(MOVERS(MOVER(PROPERTY("change_x", "fast"))), NULL), "object 1",
                   "'change_x' should be a number");
    assert_refused(fixture_tmx(MOVERS(MOVER(PROPERTY("path", "a")),
                                      "<object name='a'><polyline points='0,0 9,9'/></object>"
                                      "<object name='a'><polyline points='0,0 9,0'/></object>"),
                               NULL),
                   "object 1", "several lines");
}

TEST(arcade_bounds_the_edges_with_y_upward_after_its_scale)
{
    /* The map is 96 high, so the top edge reaches 96 - 43 / 0.5, and the bottom 96 - 15 / 0.5. */
    const LoadResult *result =
        fixture_tmx(MOVERS(MOVER(PROPERTY("change_y", "0.5"), PROPERTY("boundary_top", "43"),
                                 PROPERTY("boundary_bottom", "15"))),
                    &(HoistMapOptions){.scale = "0.5"});
    assert_string_equal(fixture_platform_at(result, 1), "32,39");
    assert_string_equal(fixture_platform_at(result, 30), "32,10");
    assert_string_equal(fixture_platform_at(result, 78), "32,58");
    assert_string_equal(fixture_platform_at(result, 79), "32,57");
    assert_string_equal(fixture_warnings(result), "");
}

TEST(arcade_moves_sideways_too)
{
    const LoadResult *result =
        fixture_tmx(MOVERS(MOVER(PROPERTY("change_x", "-2"), PROPERTY("boundary_left", "20"),
                                 PROPERTY("boundary_right", "96"))),
                    NULL);
    assert_string_equal(fixture_platform_at(result, 6), "20,40");
    assert_string_equal(fixture_platform_at(result, 36), "80,40");
    assert_contains(fixture_warnings(result), "pass --scale");
}

TEST(arcade_motion_that_must_be_approximated_gets_warnings)
{
    const LoadResult *result =
        fixture_tmx(MOVERS(MOVER(PROPERTY("change_x", "2"), PROPERTY("change_y", "1"),
                                 PROPERTY("boundary_left", "50"))),
                    NULL);
    assert_string_equal(fixture_platform_at(result, 0), "50,40");
    assert_string_equal(fixture_platform_at(result, 31), "112,40");
    assert_contains(fixture_warnings(result), "follows only the faster");
    assert_contains(fixture_warnings(result), "turns at the edge of the map");
    assert_contains(fixture_warnings(result), "starts at the nearer");
    assert_refused(fixture_tmx("", &(HoistMapOptions){.scale = "0"}), "--scale",
                   "from 0.001 to 1000");
}

typedef struct Run {
    unsigned platforms_ridden; /* a bit for each */
    bool finished;
} Run;

static void watch(void *user, const HoistEvent *event)
{
    Run *run = user;
    assert_int_not_equal(event->type, HOIST_EVENT_DIED);
    run->finished |= event->type == HOIST_EVENT_GOAL;
    if (event->type == HOIST_EVENT_LANDED && event->index >= 0) {
        run->platforms_ridden |= 1U << event->index;
    }
}

TEST(the_example_level_can_be_finished_by_way_of_all_its_platforms)
{
    enum { WAIT = 0, RIGHT = HOIST_BUTTON_RIGHT, JUMP = HOIST_BUTTON_JUMP };
    static const int script[][2] = {
        {284, WAIT},        {48, RIGHT}, {124, WAIT},        {116, RIGHT}, /* the ferry */
        {93, WAIT},         {6, JUMP},   {175, WAIT},        {34, RIGHT},  /* the lift */
        {105, WAIT},        {14, RIGHT}, {240, WAIT},                      /* the gondola */
        {22, RIGHT | JUMP}, {18, WAIT},  {25, RIGHT | JUMP}, {60, RIGHT}}; /* the bridge */
    const LoadResult *example = fixture_load(SOURCE_DIR "/docs/examples/lifts.tmx", NULL);
    fixture_describe(example);
    assert_string_equal(fixture_warnings(example), "");

    Run run = {0};
    HoistWorld *world = hoist_world_create(example->map, NULL);
    hoist_world_step(world, &(HoistCommand){HOIST_COMMAND_ADD_BODY, .b = -1}, 1, watch, &run);
    for (size_t i = 0; i < COUNT_OF(script); i++) {
        HoistCommand hold = {HOIST_COMMAND_BUTTONS, .a = script[i][1]};
        for (int tick = 0; tick < script[i][0]; tick++) {
            hoist_world_step(world, &hold, 1, watch, &run);
        }
    }
    hoist_world_destroy(world);
    assert_true(run.finished);
    assert_int_equal(run.platforms_ridden, 0xf);
}

#define assert_warns(contents, text)                                                               \
    assert_contains(fixture_warnings(fixture_tmx(contents, NULL)), text)
#define RIGHTWARD(range) XML(PROPERTY("direction", "right"), PROPERTY("range", range))

TEST(a_route_with_no_speed_gets_a_warning)
{
    assert_warns(MOVERS(MOVER(PROPERTY("path", "1 0"))), "a route but no speed");
    assert_warns(MOVERS(MOVER(RIGHTWARD("0 1"))), "a route but no speed");
    assert_warns(MOVERS(MOVER(PROPERTY("boundary_left", "0"))), "a route but no speed");
    fixture_tmx(MOVERS(MOVER(PROPERTY("path", "1 0"), PROPERTY("speed", "0"))), NULL);
    assert_string_equal(fixture_warnings(fixture_last()), "");
}

TEST(properties_that_are_overridden_get_a_warning)
{
    assert_warns(MOVERS(MOVER(PROPERTY("change_x", "2"), RIGHTWARD("0 1"))), "overrides change_x");
    assert_warns(MOVERS(MOVER(PROPERTY("change_x", "2"), PROPERTY("path", "1 0"))),
                 "overrides change_x");
    assert_warns(MOVERS(MOVER(PROPERTY("at", "1 1"))), "'at' has no effect");
}

TEST(a_route_through_a_side_of_the_map_gets_a_warning)
{
    assert_warns(MOVERS(MOVER(PROPERTY("speed", "60"), RIGHTWARD("0 6"))), "right side of the map");
    assert_warns(MOVERS(MOVER(PROPERTY("speed", "60"), RIGHTWARD("-3 0"))), "left side of the map");
    fixture_tmx(MOVERS(MOVER(PROPERTY("speed", "60"), RIGHTWARD("-2 5"))), NULL);
    assert_string_equal(fixture_warnings(fixture_last()), "");
}

#define INFINITE(...) XML(MAP_TAG " infinite='1'>" FLOOR, MOVERS(MOVER(__VA_ARGS__)), "</map>")

TEST(an_infinite_map_has_room_for_its_routes)
{
    static const char *const maps[] = {
        INFINITE(PROPERTY("speed", "60"), RIGHTWARD("0 17")),
        INFINITE(PROPERTY("speed", "60"), PROPERTY("path", "17 0")),
        INFINITE(PROPERTY("speed", "60"), PROPERTY("path", "-14 0")),
        INFINITE(PROPERTY("change_x", "1"), PROPERTY("boundary_right", "320")),
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const LoadResult *result = fixture_file("infinite.tmx", maps[i]);
        assert_non_null(result->map);
        assert_int_equal(hoist_map_grid(result->map)->columns, 20);
    }
}

TEST(a_layer_option_stills_all_but_the_platforms_that_say_what_they_are)
{
    const LoadResult *result =
        fixture_tmx(MOVERS("<object width='16' height='16'/>",
                           "<object class='moving platform' x='32' width='16' height='8'/>"),
                    &(HoistMapOptions){.solid_layer = "Moving Platforms"});
    assert_string_equal(fixture_describe(result), "solid 0,0 16x16; platform cloud 32,0 16x8");
}

TEST(a_spawn_settles_onto_a_platform_where_it_is_at_tick_0)
{
    const LoadResult *result =
        fixture_tmx(XML(MOVERS(MOVER(PROPERTY("speed", "60"), PROPERTY("path", "3 0"),
                                     PROPERTY("phase", "0.5"))),
                        OBJECTS("a", "<object name='spawn' x='88' y='41'/>")),
                    NULL);
    assert_non_null(result->map);
    assert_int_equal(hoist_map_object(result->map, 0)->box.y, 40 * HOIST_PIXEL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_takes_the_text_formats_keys),
        cmocka_unit_test(a_layers_keys_serve_all_of_its_platforms),
        cmocka_unit_test(being_solid_or_called_a_platform_does_not_stop_one_moving),
        cmocka_unit_test(a_tile_that_moves_is_as_large_as_its_shape),
        cmocka_unit_test(a_polyline_is_followed_there_and_back_from_where_the_platform_is),
        cmocka_unit_test(a_polygon_is_a_loop_and_may_be_found_by_name),
        cmocka_unit_test(materials_and_the_optional_moves_are_properties_too),
        cmocka_unit_test(slips_in_a_platforms_properties_are_pointed_out),
        cmocka_unit_test(arcade_bounds_the_edges_with_y_upward_after_its_scale),
        cmocka_unit_test(arcade_moves_sideways_too),
        cmocka_unit_test(arcade_motion_that_must_be_approximated_gets_warnings),
        cmocka_unit_test(the_example_level_can_be_finished_by_way_of_all_its_platforms),
        cmocka_unit_test(a_route_with_no_speed_gets_a_warning),
        cmocka_unit_test(properties_that_are_overridden_get_a_warning),
        cmocka_unit_test(a_route_through_a_side_of_the_map_gets_a_warning),
        cmocka_unit_test(an_infinite_map_has_room_for_its_routes),
        cmocka_unit_test(a_layer_option_stills_all_but_the_platforms_that_say_what_they_are),
        cmocka_unit_test(a_spawn_settles_onto_a_platform_where_it_is_at_tick_0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Bodies go smoothly over the seams of what Tiled's shapes are cut into. */
#include <hoist/world.h>

#include "shared/base/random.h"
#include "tests/tiled/tiled_fixture.h"

#define SPAWN OBJECTS("spawn", "<object x='8' y='40'/>")
#define GROUND OBJECTS("solid", "<object y='200' width='480' height='16'/>")

/* A map of 480 by 320 pixels. */
static const HoistMap *open_map(const char *contents)
{
    Buffer text = {0};
    buffer_printf(&text, "<map width='30' height='20' tilewidth='16' tileheight='16'>%s%s</map>",
                  contents, SPAWN);
    const LoadResult *result = fixture_file("level.tmx", buffer_text(&text));
    buffer_free(&text);
    fixture_describe(result);
    return result->map;
}

static const HoistBody *step(HoistWorld *world, unsigned buttons)
{
    HoistCommand hold = {HOIST_COMMAND_BUTTONS, 0, (int32_t)buttons};
    hoist_world_step(world, &hold, 1, NULL, NULL);
    return hoist_world_body(world, 0);
}

/* A world with one body, which has been dropped from this corner and has come to rest. */
static HoistWorld *drop_body(const HoistMap *map, int x, int y)
{
    HoistWorld *world = hoist_world_create(map, NULL);
    assert_non_null(world);
    const HoistCommand frame[] = {{HOIST_COMMAND_ADD_BODY, 0, 0, -1},
                                  {HOIST_COMMAND_TELEPORT, 0, x * HOIST_PIXEL, y * HOIST_PIXEL}};
    hoist_world_step(world, frame, COUNT_OF(frame), NULL, NULL);
    for (int tick = 0; tick < 90; tick++) {
        step(world, 0);
    }
    return world;
}

/* The body never leaves the ground, and never slows down. */
static void assert_runs(const char *contents, int from, int to)
{
    HoistWorld *world = drop_body(open_map(contents), from, 0);
    int direction = to > from ? 1 : -1;
    HoistUnits x = hoist_world_body(world, 0)->box.x;
    for (HoistUnits speed = 1; (to * HOIST_PIXEL - x) * direction > 0;) {
        const HoistBody *body = step(world, direction > 0 ? HOIST_BUTTON_RIGHT : HOIST_BUTTON_LEFT);
        if (body->support != HOIST_SUPPORT_TILE || body->vx * direction < speed) {
            fail_msg("it %s at x = %g, going to %d, in %s", body->support ? "snags" : "drops",
                     body->box.x / (double)HOIST_PIXEL, to, contents);
        }
        speed = body->vx * direction;
        x = body->box.x;
    }
    hoist_world_destroy(world);
}

static void assert_runs_both_ways(const char *contents)
{
    assert_runs(contents, 2, 460);
    assert_runs(contents, 460, 2);
}

/* Up to 49 degrees, and mostly toward the middle of the map. */
static double random_gradient(Random *random, double y)
{
    double gradient = (double)random_between(random, 0, 200) / 100;
    return MIN(gradient, 1.15) * (y > (double)random_between(random, 130, 190) ? -1 : 1);
}

/* A walkable surface, over a jagged underside whose corners are often a few
 * units from the surface's, and so cut slivers off it. */
static void print_hills(Random *random, Buffer *text)
{
    enum { CORNERS = 25 };
    double xs[CORNERS];
    double y = 160;
    for (int i = 0; i < CORNERS; i++) {
        xs[i] = i * 20 + (i % (CORNERS - 1) ? (double)random_between(random, -600, 600) / 100 : 0);
        y += i ? (xs[i] - xs[i - 1]) * random_gradient(random, y) : 0;
        buffer_printf(text, "%.4f,%.4f ", xs[i], y);
    }
    for (int i = CORNERS - 1; i >= 0; i--) {
        double x = xs[i] + (double)random_between(random, -6, 6) / HOIST_PIXEL;
        buffer_printf(text, "%.4f,%d ", x, (int)random_between(random, 250, 300));
    }
}

TEST(a_body_runs_over_random_hills)
{
    Random random = {1};
    for (int round = 0; round < 120; round++) {
        Buffer text = {0};
        buffer_printf(&text, "<objectgroup name='%s'><object><polygon points='",
                      round % 2 ? "solid" : "oneway");
        print_hills(&random, &text);
        buffer_printf(&text, "'/></object></objectgroup>");
        assert_runs_both_ways(buffer_text(&text));
        buffer_free(&text);
    }
}

TEST(a_body_runs_over_a_hill_of_traced_and_flipped_tiles)
{
    assert_runs_both_ways(XML(
        GROUND,
        TILESET(SHAPED("<object x='0.4'><polygon points='0,15.7 15.3,0.3 15.5,16'/>", "</object>")),
        "<layer name='solid' x='8' y='10' offsety='8' width='5' height='2'>",
        "<data encoding='csv'>0,1,2,2147483649,0, 536870913,2,2,2,2684354561</data></layer>"));
}

TEST(a_body_runs_over_turned_planks_and_a_sunken_ellipse)
{
    assert_runs_both_ways(XML(
        GROUND, OBJECTS("solid", "<object x='60' y='170' width='90' height='90' rotation='45'/>",
                        "<object x='150' y='180' width='140' height='90'><ellipse/></object>",
                        "<object x='370' y='180' width='70' height='70' rotation='43'/>")));
}

TEST(a_line_that_ends_in_a_cliff_is_climbed_to_the_top_from_either_side)
{
    assert_runs(XML(GROUND, OBJECTS("solid", "<object><polyline points='60,200 100,160 100,200'/>",
                                    "</object>")),
                2, 95);
    assert_runs(XML(GROUND, OBJECTS("solid", "<object><polyline points='140,200 100,160 100,200'/>",
                                    "</object>")),
                200, 95);
}

/* Wherever it is dropped from within the ramp, it rests on the ramp's top or else falls through. */
TEST(a_body_never_rests_inside_a_one_way_ramp_of_tiles)
{
    const HoistMap *map = open_map(
        XML(GROUND, TILESET(SHAPED("<object><polygon points='0,16 16,0 16,16'/></object>")),
            "<layer name='oneway' x='4' y='4' width='3' height='3'>",
            "<data encoding='csv'>0,0,1,0,1,0,1,0,0</data></layer>"));
    for (int y = 60; y < 90; y++) {
        HoistWorld *world = drop_body(map, 75, y);
        HoistBox box = hoist_world_body(world, 0)->box;
        HoistUnits ramp = 176 * HOIST_PIXEL - (box.x + box.w);
        assert_int_equal(box.y + box.h, y * HOIST_PIXEL + box.h <= ramp ? ramp : 200 * HOIST_PIXEL);
        hoist_world_destroy(world);
    }
}

TEST(a_spawn_is_found_on_a_map_that_has_only_a_slope)
{
    const LoadResult *result = fixture_file(
        "level.tmx",
        XML(MAP_TAG ">",
            OBJECTS("solid", "<object><polygon points='0,96 128,40 ", "128,96'/></object>"),
            "</map>"));
    assert_contains(fixture_describe(result), "spawn");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_runs_over_random_hills),
        cmocka_unit_test(a_body_runs_over_a_hill_of_traced_and_flipped_tiles),
        cmocka_unit_test(a_body_runs_over_turned_planks_and_a_sunken_ellipse),
        cmocka_unit_test(a_line_that_ends_in_a_cliff_is_climbed_to_the_top_from_either_side),
        cmocka_unit_test(a_body_never_rests_inside_a_one_way_ramp_of_tiles),
        cmocka_unit_test(a_spawn_is_found_on_a_map_that_has_only_a_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

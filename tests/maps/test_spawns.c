/* Where bodies start: the spawn option, settling, choosing a spawn, and crates off the grid. */
#include "shared/maps/level/keys.h"
#include "shared/maps/level/level.h"
#include "tests/maps/map_fixture.h"

#define YARD "[zone Back Door]\nat = 5 1\n[grid]\nS.......\n.S......\n########\n"

static HoistMap *parse_with_spawn(const char *text, const char *spawn, HoistError *error)
{
    HoistMapOptions options = {.size = sizeof options, .spawn = spawn};
    return hoist_map_parse("a.map", text, strlen(text), &options, error);
}

static void assert_only_spawn(HoistMap *map, double x, double y, double w, double h)
{
    assert_non_null(map);
    assert_box(fixture_object(map, HOIST_ROLE_SPAWN, 0)->box, x, y, w, h);
    assert_null(fixture_object(map, HOIST_ROLE_SPAWN, 1));
    hoist_map_destroy(map);
}

TEST(the_spawn_option_replaces_every_spawn)
{
    assert_only_spawn(parse_with_spawn(YARD, "40.5, -7", NULL), 40.5, -7, 12, 14);
    assert_only_spawn(parse_with_spawn(YARD, "back_door", NULL), 80, 16, 16, 16);
    assert_only_spawn(parse_with_spawn("[grid]\n...\n###\n", "1,2", NULL), 1, 2, 12, 14);
}

TEST(a_spawn_option_that_cannot_work_says_why)
{
    const char *const cases[][2] = {
        {"20,30", "a.map: --spawn: the spawn is inside a wall"},
        {"-1,0", "at the side of the map"},
        {"0,48", "below the map"},
        {"1e30,0", "past the limit"},
        {"20;30", "'20;30' is neither X,Y in pixels nor the name of an object"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        HoistError error;
        assert_null(parse_with_spawn(YARD, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

/* Begins a level of 10 by 10 tiles with, unless it is NULL, a point to spawn at. */
static void begin_level(MapBuilder *builder, const Point *feet, Buffer *warnings, HoistError *error)
{
    HoistMapOptions options = fixture_options(warnings);
    HoistTuning tuning = physics_defaults(PX(16), PX(16));
    assert_int_equal(builder_begin(builder, "a.tmx", &options, error), 0);
    assert_int_equal(builder_set_grid(builder, NOWHERE, 10, 10, PX(16), PX(16)), 0);
    assert_int_equal(builder_set_tuning(builder, NOWHERE, &tuning), 0);
    memset(builder->tiles, HOIST_TILE_SOLID, 10); /* a roof, which is no place to start */
    if (feet) {
        ObjectData spawn = {.info = {HOIST_ROLE_SPAWN, {feet->x, feet->y}}};
        assert_int_equal(builder_add_object(builder, (Place){.label = "hero"}, &spawn), 0);
    }
}

static HoistMap *finish_level(MapBuilder *builder)
{
    HoistMap *map = level_finish(builder, PLACED_LOOSELY, NULL);
    builder_end(builder);
    return map;
}

static HoistMap *settled(HoistRect ground, const Point *feet, Buffer *warnings, HoistError *error)
{
    MapBuilder builder;
    begin_level(&builder, feet, warnings, error);
    assert_int_equal(builder_add_rect(&builder, NOWHERE, ground), 0);
    return finish_level(&builder);
}

static const HoistRect slab = {{PX(20), PX(100.5), PX(80), PX(50)}, HOIST_TILE_SOLID};

TEST(a_spawn_settles_up_or_down_onto_ground_within_a_tile)
{
    HoistRect ledge = {slab.box, HOIST_TILE_ONE_WAY};
    assert_only_spawn(settled(slab, &(Point){PX(50), PX(84.5)}, NULL, NULL), 50, 100.5, 0, 0);
    assert_only_spawn(settled(slab, &(Point){PX(50), PX(116.5)}, NULL, NULL), 50, 100.5, 0, 0);
    assert_only_spawn(settled(ledge, &(Point){PX(50), PX(102)}, NULL, NULL), 50, 100.5, 0, 0);
    assert_only_spawn(settled(slab, &(Point){PX(50), PX(84)}, NULL, NULL), 50, 84, 0, 0);
}

TEST(a_spawn_that_is_buried_deeper_is_refused)
{
    HoistError error;
    assert_null(settled(slab, &(Point){PX(50), PX(117)}, NULL, &error));
    assert_contains(error.message, "a.tmx: hero: the spawn is inside a wall");
}

TEST(with_no_spawn_one_is_chosen_on_the_ground_with_a_warning)
{
    Buffer warnings = {0};
    assert_only_spawn(settled(slab, NULL, &warnings, NULL), 38, 86.5, 12, 14);
    assert_contains(buffer_text(&warnings), "one was chosen on solid ground at pixel 38,86.5");
    buffer_free(&warnings);
}

TEST(a_spawn_is_nudged_clear_of_walls_sides_and_ceilings)
{
    assert_only_spawn(settled(slab, &(Point){PX(102), PX(140)}, NULL, NULL), 106, 140, 0, 0);
    assert_only_spawn(settled(slab, &(Point){PX(22), PX(140)}, NULL, NULL), 14, 140, 0, 0);
    assert_only_spawn(settled(slab, &(Point){PX(1), PX(60)}, NULL, NULL), 6, 60, 0, 0);
    assert_only_spawn(settled(slab, &(Point){PX(160), PX(60)}, NULL, NULL), 154, 60, 0, 0);
    assert_only_spawn(settled(slab, &(Point){PX(1), PX(20)}, NULL, NULL), 6, 30, 0, 0);
}

/* The ground rises by `rise` pixels from (20, 120) to x = 100. */
static HoistMap *settled_on_ramp(int rise, const Point *feet, Buffer *warnings, HoistError *error)
{
    MapBuilder builder;
    HoistSlope ramp = {
        PX(20), PX(100), {PX(120), PX(120 - rise)}, {PX(150), PX(150)}, HOIST_TILE_SOLID};
    begin_level(&builder, feet, warnings, error);
    assert_int_equal(builder_add_slope(&builder, NOWHERE, ramp), 0);
    return finish_level(&builder);
}

TEST(a_spawn_settles_onto_the_highest_point_of_a_slope_under_it)
{
    HoistError error;
    assert_only_spawn(settled_on_ramp(40, &(Point){PX(54), PX(90)}, NULL, NULL), 54, 100, 0, 0);
    assert_only_spawn(settled_on_ramp(40, &(Point){PX(54), PX(103)}, NULL, NULL), 54, 100, 0, 0);
    assert_only_spawn(settled_on_ramp(40, &(Point){PX(54), PX(115)}, NULL, NULL), 54, 100, 0, 0);
    assert_null(settled_on_ramp(40, &(Point){PX(70), PX(135)}, NULL, &error));
    assert_contains(error.message, "a.tmx: hero: the spawn is inside a slope");
}

TEST(with_no_spawn_one_is_chosen_on_a_slope_unless_it_is_steep)
{
    Buffer warnings = {0};
    assert_only_spawn(settled_on_ramp(40, NULL, &warnings, NULL), 38, 91, 12, 14);
    assert_only_spawn(settled_on_ramp(100, NULL, &warnings, NULL), 18, -14, 12, 14);
    buffer_free(&warnings);
}

#define HILL(rise) "[slope]\nat = 0 3\npoints = 0 0, 4 " rise "\n[grid]\n....\n....\n.S..\n####\n"

TEST(a_spawn_in_the_grid_stands_on_a_slope_that_it_is_sunk_in)
{
    HoistError error;
    assert_only_spawn(parse_with_spawn(HILL("-1"), NULL, NULL), 16, 24.5, 16, 16);
    assert_null(parse_with_spawn(HILL("-3"), NULL, &error));
    assert_contains(error.message, "a.map:7:2: the spawn is inside a slope");
    assert_null(parse_with_spawn(HILL("-1"), "18,34", &error));
    assert_contains(error.message, "a.map: --spawn: the spawn is inside a slope");
}

static void assert_crates_refused(HoistBox first, HoistBox second, const char *message)
{
    MapBuilder builder;
    HoistError error;
    begin_level(&builder, &(Point){PX(50), PX(90)}, NULL, &error);
    assert_int_equal(builder_add_crate(&builder, (Place){.label = "first"}, first), 0);
    assert_int_equal(builder_add_crate(&builder, (Place){.label = "second"}, second), 0);
    assert_null(level_finish(&builder, PLACED_AS_DRAWN, NULL));
    builder_end(&builder);
    assert_contains(error.message, message);
}

TEST(a_crate_off_the_grid_is_refused_inside_a_tile_or_another_crate)
{
    HoistBox clear = {PX(40), PX(16), PX(16), PX(16)};
    assert_crates_refused(clear, (HoistBox){0, PX(16) - 1, 9, 9},
                          "second: the crate is inside a solid wall");
    assert_crates_refused(clear, (HoistBox){PX(56) - 1, PX(20), 9, 9},
                          "second: the crate is inside another");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spawn_option_replaces_every_spawn),
        cmocka_unit_test(a_spawn_option_that_cannot_work_says_why),
        cmocka_unit_test(a_spawn_settles_up_or_down_onto_ground_within_a_tile),
        cmocka_unit_test(a_spawn_that_is_buried_deeper_is_refused),
        cmocka_unit_test(with_no_spawn_one_is_chosen_on_the_ground_with_a_warning),
        cmocka_unit_test(a_spawn_is_nudged_clear_of_walls_sides_and_ceilings),
        cmocka_unit_test(a_spawn_settles_onto_the_highest_point_of_a_slope_under_it),
        cmocka_unit_test(with_no_spawn_one_is_chosen_on_a_slope_unless_it_is_steep),
        cmocka_unit_test(a_spawn_in_the_grid_stands_on_a_slope_that_it_is_sunk_in),
        cmocka_unit_test(a_crate_off_the_grid_is_refused_inside_a_tile_or_another_crate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What the text reader makes of a good map, however it was saved. */
#include <ctype.h>

#include <hoist/world.h>

#include "shared/base/text.h"
#include "tests/maps/map_fixture.h"

#define FLOOR "[grid]\nS.......\n########\n"

static void assert_point(Point point, double x, double y)
{
    assert_int_equal(point.x, PX(x));
    assert_int_equal(point.y, PX(y));
}

/* Where the first platform is after so many ticks. */
static Point platform_after(const char *text, int ticks)
{
    HoistMap *map = fixture_parse(text, NULL);
    HoistWorld *world = hoist_world_create(map, NULL);
    while (ticks-- > 0) {
        hoist_world_step(world, NULL, 0, NULL, NULL);
    }
    HoistBox box;
    assert_true(hoist_world_platform(world, 0, &box));
    hoist_world_destroy(world);
    hoist_map_destroy(map);
    return (Point){box.x, box.y};
}

TEST(the_grid_keeps_leading_spaces_and_blank_rows_and_pads_short_ones)
{
    HoistMap *map = fixture_parse(every_key_level, NULL);
    const HoistGrid *grid = hoist_map_grid(map);
    assert_string_equal(hoist_map_title(map), "Caf\xc3\xa9 \xe2\x82\xac");
    assert_int_equal(grid->columns, 15);
    assert_int_equal(grid->rows, 6);
    assert_int_equal(grid->tiles[1 * 15 + 0], HOIST_TILE_SOLID);
    assert_int_equal(grid->tiles[1 * 15 + 1], 0);
    assert_int_equal(grid->tiles[3 * 15 + 11], HOIST_TILE_ONE_WAY);
    assert_int_equal(grid->tiles[5 * 15 + 5], HOIST_TILE_HAZARD);
    hoist_map_destroy(map);

    map = fixture_parse("[grid]\n   S\n####\n", NULL);
    assert_box(fixture_object(map, HOIST_ROLE_SPAWN, 0)->box, 48, 0, 16, 16);
    hoist_map_destroy(map);
}

TEST(objects_come_from_the_grid_and_its_sections)
{
    HoistMap *map = fixture_parse(every_key_level, NULL);
    assert_box(fixture_object(map, HOIST_ROLE_SPAWN, 0)->box, 16, 48, 16, 16);
    assert_box(fixture_object(map, HOIST_ROLE_SPAWN, 1)->box, 32, 64, 16, 16);
    assert_box(fixture_object(map, HOIST_ROLE_CHECKPOINT, 0)->box, 144, 64, 16, 16);
    assert_box(fixture_object(map, HOIST_ROLE_GOAL, 0)->box, 208, 48, 16, 16);
    const HoistObject *zone = fixture_object(map, HOIST_ROLE_ZONE, 0);
    assert_string_equal(zone->name, "42");
    assert_box(zone->box, 16, 0, 32, 24);
    const HoistObject *door = fixture_object(map, HOIST_ROLE_DOOR, 0);
    assert_string_equal(door->name, "3");
    assert_string_equal(door->to_map, "7");
    assert_string_equal(door->to_door, "2");
    assert_null(hoist_map_object(map, 6));
    hoist_map_destroy(map);
}

TEST(every_platform_key_reaches_the_map)
{
    HoistMap *map = fixture_parse(every_key_level, NULL);
    assert_int_equal(map->platform_count, 3);
    const PlatformData *lift = &map->platforms[1];
    assert_string_equal(lift->info.name, "lift");
    assert_true(lift->info.solid && !lift->info.crumbles && !lift->loop && !lift->eased);
    assert_point((Point){lift->info.w, lift->info.h}, 32, 4);
    assert_int_equal(lift->info.color, 0xa0b1c2);
    assert_int_equal(lift->speed, PX(30));
    assert_point(lift->points[0], 104, 48);
    assert_point(lift->points[1], 104, 0);
    assert_int_equal(lift->head_start, PX(32));

    const PlatformData *tour = &map->platforms[2];
    assert_true(!tour->info.solid && tour->info.crumbles && tour->loop && tour->eased);
    assert_point((Point){tour->info.w, tour->info.h}, 16, 8);
    assert_int_equal(tour->point_count, 3);
    assert_point(tour->points[2], 176, 16);
    assert_int_equal(tour->wait, 30);
    assert_int_equal(tour->phase, 16384);
    assert_int_equal(tour->crumble_after, 15);
    assert_int_equal(tour->crumble_for, 120);
    hoist_map_destroy(map);
}

#define MOVER(keys) "[platform p]\nspeed = 60\nat = 4 -4\n" keys FLOOR

TEST(a_platform_sets_off_from_its_start_in_its_direction)
{
    assert_point(platform_after(MOVER("direction = up\nrange = -1 2\n"), 0), 64, -64);
    assert_point(platform_after(MOVER("direction = up\nrange = -1 2\n"), 20), 64, -76);
    assert_point(platform_after(MOVER("direction = down\nrange = -1 2\n"), 20), 64, -44);
    assert_point(platform_after(MOVER("direction = left\nrange = -1 2\n"), 20), 52, -64);
    assert_point(platform_after(MOVER("direction = right\nrange = -1 2\n"), 40), 88, -64);
}

TEST(a_platform_that_starts_at_the_end_it_heads_for_turns_at_once)
{
    assert_point(platform_after(MOVER("direction = down\nrange = -2 0\n"), 5), 64, -69);
}

TEST(a_path_begins_at_the_start_even_if_it_does_not_say_so)
{
    assert_point(platform_after(MOVER("path = 2 0, 2 1\n"), 0), 64, -64);
    assert_point(platform_after(MOVER("path = 2 0, 2 1\n"), 40), 96, -56);
}

TEST(a_range_is_in_tiles_of_its_own_axis)
{
    const char *level = MOVER("range = 0 1\ndirection = down\n[map]\ntile = 32 8\n");
    assert_point(platform_after(level, 10), 128, -26);
}

TEST(physics_keys_replace_defaults_that_scale_with_the_tile)
{
    const struct {
        const char *text;
        HoistTuning tuning;
    } cases[] = {
        {FLOOR, {PX(12), PX(14), PX(120), PX(420), PX(1440), PX(600)}},
        {"[map]\ntile=128\n" FLOOR, {PX(96), PX(112), PX(960), PX(3360), PX(11520), PX(4800)}},
        {"[physics]\ngravity=9\n[map]\ntile=32 8\n" FLOOR,
         {PX(24), PX(7), PX(240), PX(210), PX(9), PX(300)}},
        {every_key_level, {PX(10), PX(12.5), PX(100), PX(400), PX(1200), PX(500)}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        HoistMap *map = fixture_parse(cases[i].text, NULL);
        assert_memory_equal(hoist_map_tuning(map), &cases[i].tuning,
                            offsetof(HoistTuning, bodies_collide));
        hoist_map_destroy(map);
    }
}

TEST(adjacent_goal_and_door_tiles_are_one_object)
{
    HoistMap *map =
        fixture_parse("[door 1]\nto = a\n[door 2]\nto = \"big cave\" back door\n[grid]\n"
                      "..CC.GG.112\n"
                      "SSCC.Gg.112\n",
                      NULL);
    assert_int_equal(map->object_count, 7);
    assert_box(fixture_object(map, HOIST_ROLE_GOAL, 0)->box, 80, 0, 32, 32);
    assert_box(fixture_object(map, HOIST_ROLE_DOOR, 0)->box, 128, 0, 32, 32);
    assert_box(fixture_object(map, HOIST_ROLE_CHECKPOINT, 1)->box, 48, 0, 16, 32);
    assert_string_equal(fixture_object(map, HOIST_ROLE_DOOR, 1)->to_map, "big cave");
    assert_string_equal(fixture_object(map, HOIST_ROLE_DOOR, 1)->to_door, "back door");
    hoist_map_destroy(map);
}

static void assert_reads_as_usual(Buffer *file)
{
    HoistError error;
    HoistMap *usual = fixture_parse(every_key_level, NULL);
    HoistMap *map = hoist_map_parse("a.map", file->data, file->size, NULL, &error);
    if (!map) {
        fail_msg("%s", error.message);
    }
    fixture_assert_same(map, usual);
    hoist_map_destroy(map);
    hoist_map_destroy(usual);
    buffer_free(file);
}

static void append_replacing(Buffer *file, const char *text, const char *from, const char *to)
{
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from)) {
        buffer_printf(file, "%.*s%s", (int)(found - text), text, to);
    }
    buffer_printf(file, "%s", text);
}

TEST(line_ends_spaces_and_spellings_make_no_difference)
{
    const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", "\r\r\n"},
        {"\n", "  \t\n"},
        {" = ", "="},
        {" = ", "\t =\xc2\xa0 "},
        {", ", " ,"},
        {", 6.5 1", "\nat = 6.5 1,"},
        {"\n[", "\n  [ "},
        {"]\n", " ] ; a comment\n"},
        {"[grid]\n", "[GRID]\n\n \n"},
        {"#######\n", "#######"},
        {"#######\n", "#######\n\n  \n\x1a"},
        {"; Every", "\xef\xbb\xbf; Every"},
        {"run_speed", "Run Speed"},
        {"a0b1c2", "#A0B1C2"},
        {"yes", "TRUE"},
        {"S", "s"},
        {"; Every", "; \xe9\x81\xff Every"},
        {"not part", "\xcf\xe5\xf9 not part"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        Buffer file = {0};
        assert_non_null(strstr(every_key_level, changes[i][0]));
        append_replacing(&file, every_key_level, changes[i][0], changes[i][1]);
        assert_reads_as_usual(&file);
    }
}

TEST(capitals_change_only_names)
{
    Buffer capitals = {0};
    for (const char *letter = every_key_level; *letter; letter++) {
        buffer_printf(&capitals, "%c", toupper((unsigned char)*letter));
    }
    Buffer named = {0};
    Buffer file = {0};
    append_replacing(&named, buffer_text(&capitals), "CAF", "Caf");
    buffer_clear(&capitals);
    append_replacing(&capitals, buffer_text(&named), "LIFT", "lift");
    append_replacing(&file, buffer_text(&capitals), "TOUR", "tour");
    assert_reads_as_usual(&file);
    buffer_free(&named);
    buffer_free(&capitals);
}

TEST(names_cannot_steer_a_terminal)
{
    HoistMap *map = fixture_parse("[map]\nname = a\x1b[2Jb\n[zone \x07]\nat = 0 0\n" FLOOR, NULL);
    assert_string_equal(hoist_map_title(map), "a?[2Jb");
    assert_string_equal(fixture_object(map, HOIST_ROLE_ZONE, 0)->name, "?");
    hoist_map_destroy(map);
}

TEST(a_map_of_4096_by_4096_tiles_with_4096_platforms_loads)
{
    enum { SIDE = 4096 };
    Buffer text = {0};
    buffer_printf(&text, "[platform p]\nspeed = 9\ndirection = down\nrange = 0 60\n");
    for (int i = 0; i < SIDE; i++) {
        buffer_printf(&text, "at = %d %d\n", i, i % 4000);
    }
    buffer_printf(&text, "[grid]\nS\n");
    memset(buffer_extend(&text, SIDE - 2), '\n', SIDE - 2);
    memset(buffer_extend(&text, SIDE), '#', SIDE);
    Buffer warnings = {0};
    HoistMapOptions options = fixture_options(&warnings);
    HoistMap *map = fixture_parse(buffer_text(&text), &options);
    assert_int_equal(map->grid.columns, SIDE);
    assert_int_equal(map->grid.rows, SIDE);
    assert_int_equal(map->platform_count, SIDE);
    assert_string_equal(buffer_text(&warnings), "");
    hoist_map_destroy(map);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_keeps_leading_spaces_and_blank_rows_and_pads_short_ones),
        cmocka_unit_test(objects_come_from_the_grid_and_its_sections),
        cmocka_unit_test(every_platform_key_reaches_the_map),
        cmocka_unit_test(a_platform_sets_off_from_its_start_in_its_direction),
        cmocka_unit_test(a_platform_that_starts_at_the_end_it_heads_for_turns_at_once),
        cmocka_unit_test(a_path_begins_at_the_start_even_if_it_does_not_say_so),
        cmocka_unit_test(a_range_is_in_tiles_of_its_own_axis),
        cmocka_unit_test(physics_keys_replace_defaults_that_scale_with_the_tile),
        cmocka_unit_test(adjacent_goal_and_door_tiles_are_one_object),
        cmocka_unit_test(line_ends_spaces_and_spellings_make_no_difference),
        cmocka_unit_test(capitals_change_only_names),
        cmocka_unit_test(names_cannot_steer_a_terminal),
        cmocka_unit_test(a_map_of_4096_by_4096_tiles_with_4096_platforms_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

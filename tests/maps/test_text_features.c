/* What the text reader makes of slopes, ladders, crates, materials, switches and the keys of the
 * optional moves. */
#include "shared/sim/limits.h"
#include "tests/maps/map_fixture.h"

#define FLOOR "[grid]\nS.......\n########\n"

/* The keys describe a slope at column 10, row 10. */
#define SLOPE(keys) "[slope s]\nat = 10 10\n" keys "\n" FLOOR

#define TILES(count) PX(16 * (count))

/* A slope, in tiles. */
#define PIECE(left, right, top_left, top_right, bottom_left, bottom_right, flags)                  \
    ((HoistSlope){TILES(left),                                                                     \
                  TILES(right),                                                                    \
                  {TILES(top_left), TILES(top_right)},                                             \
                  {TILES(bottom_left), TILES(bottom_right)},                                       \
                  flags})

enum { SOLID = HOIST_TILE_SOLID, ONE_WAY = HOIST_TILE_ONE_WAY, HAZARD = HOIST_TILE_HAZARD };

static void assert_slope(const HoistMap *map, size_t index, HoistSlope expected)
{
    size_t count;
    const HoistSlope *slopes = hoist_map_slopes(map, &count);
    assert_true(index < count);
    assert_memory_equal(&slopes[index], &expected, sizeof expected);
}

static void assert_rect(const HoistMap *map, size_t index, HoistBox box, unsigned flags)
{
    assert_non_null(hoist_map_rect(map, index));
    assert_memory_equal(&hoist_map_rect(map, index)->box, &box, sizeof box);
    assert_int_equal(hoist_map_rect(map, index)->flags, flags);
}

static void assert_material(const HoistMap *map, size_t index, HoistMaterial expected)
{
    assert_non_null(hoist_map_material(map, index));
    assert_memory_equal(hoist_map_material(map, index), &expected, sizeof expected);
}

static void assert_same_maps(const char *text, const char *other)
{
    HoistMap *a = fixture_parse(text, NULL);
    HoistMap *b = fixture_parse(other, NULL);
    fixture_assert_same(a, b);
    hoist_map_destroy(a);
    hoist_map_destroy(b);
}

TEST(each_key_of_the_optional_moves_reaches_the_tuning)
{
    HoistMap *map = fixture_every_feature();
    const HoistTuning *tuning = hoist_map_tuning(map);
    assert_true(tuning->bodies_collide);
    assert_int_equal(tuning->max_slope, 46.5 * HOIST_DEGREE);
    assert_int_equal(tuning->step_up, PX(4));
    assert_int_equal(tuning->climb_speed, PX(70));
    assert_int_equal(tuning->push_speed, PX(50));
    assert_int_equal(tuning->air_jumps, 2);
    assert_int_equal(tuning->wall_slide, PX(90));
    assert_int_equal(tuning->wall_jump_x, PX(150));
    assert_int_equal(tuning->wall_jump_y, PX(380));
    assert_int_equal(tuning->dash_speed, PX(360));
    assert_int_equal(tuning->dash_ticks, 9);
    hoist_map_destroy(map);
}

TEST(climbing_scales_with_the_tiles_height_and_pushing_with_its_width)
{
    HoistMap *map = fixture_parse("[map]\ntile = 32 8\n" FLOOR, NULL);
    assert_int_equal(map->tuning.climb_speed, PX(30));
    assert_int_equal(map->tuning.push_speed, PX(120));
    assert_int_equal(map->tuning.max_slope, 50 * HOIST_DEGREE);
    hoist_map_destroy(map);
}

TEST(spelling_out_the_defaults_changes_nothing)
{
    assert_same_maps("[physics]\nbodies = pass\nmax_slope = 50\nstep_up = 0\nclimb_speed = 60\n"
                     "push_speed = 60\nair_jumps = 0\nwall_slide = off\nwall_jump = Off\n"
                     "dash = OFF\n[goal]\nwait = nobody\n"
                     "[platform p]\nat = 1 0\nbounce = 0\nbelt = 0\ngrip = 1\n"
                     "[tile x]\nkind = solid\ngrip = 1\n[tile y]\nbounce = 9\n"
                     "[grid]\nS.G\n#xX\n",
                     "[platform p]\nat = 1 0\n[grid]\nS.G\n###\n");
}

TEST(a_run_of_ramps_is_one_slope_and_its_tiles_are_empty)
{
    HoistMap *map = fixture_parse("[grid]\n"
                                  "S.../\\\\\n"
                                  ".////\n",
                                  NULL);
    assert_int_equal(map->slope_count, 3);
    assert_slope(map, 0, PIECE(4, 5, 1, 0, 1, 1, SOLID));
    assert_slope(map, 1, PIECE(5, 7, 0, 1, 1, 1, SOLID));
    assert_slope(map, 2, PIECE(1, 5, 2, 1, 2, 2, SOLID));
    assert_memory_equal(map->grid.tiles, (uint8_t[14]){0}, 14);
    hoist_map_destroy(map);
}

TEST(each_upright_run_of_ladder_is_one_ladder)
{
    HoistMap *map = fixture_parse("[grid]\n"
                                  "SHH\n"
                                  ".h#\n"
                                  ".HH\n",
                                  NULL);
    assert_box(*hoist_map_ladder(map, 0), 16, 0, 16, 48);
    assert_box(*hoist_map_ladder(map, 1), 32, 0, 16, 16);
    assert_box(*hoist_map_ladder(map, 2), 32, 32, 16, 16);
    assert_null(hoist_map_ladder(map, 3));
    hoist_map_destroy(map);
}

TEST(each_crate_is_one_tile_in_reading_order)
{
    HoistMap *map = fixture_parse("[map]\ntile = 8 24\n[grid]\n..B\nSbB\n", NULL);
    assert_box(*hoist_map_crate(map, 0), 16, 0, 8, 24);
    assert_box(*hoist_map_crate(map, 1), 8, 24, 8, 24);
    assert_box(*hoist_map_crate(map, 2), 16, 24, 8, 24);
    assert_null(hoist_map_crate(map, 3));
    hoist_map_destroy(map);
}

TEST(a_floor_is_filled_down_to_its_lowest_point)
{
    HoistMap *map = fixture_parse(SLOPE("points = 0 0, 2 -1, 2 -3, 4 -3, 5 1, 6 1"), NULL);
    assert_int_equal(map->slope_count, 2);
    assert_int_equal(map->rect_count, 2);
    assert_slope(map, 0, PIECE(10, 12, 10, 9, 11, 11, SOLID));
    assert_rect(map, 0, (HoistBox){TILES(12), TILES(7), TILES(2), TILES(4)}, SOLID);
    assert_slope(map, 1, PIECE(14, 15, 7, 11, 11, 11, SOLID));
    assert_rect(map, 1, (HoistBox){TILES(15), TILES(11), TILES(1), 1}, SOLID);
    hoist_map_destroy(map);
}

TEST(a_ceiling_is_filled_up_to_its_highest_point)
{
    HoistMap *map =
        fixture_parse(SLOPE("points = 1 0, 2 0, 4 1.5\nfill = above\nkind = hazard"), NULL);
    assert_rect(map, 0, (HoistBox){TILES(11), TILES(10) - 1, TILES(1), 1}, HAZARD);
    assert_slope(map, 0, PIECE(12, 14, 10, 10, 10, 11.5, HAZARD));
    hoist_map_destroy(map);
}

TEST(a_line_has_no_thickness_and_only_a_solid_one_has_walls)
{
    HoistMap *map = fixture_parse(SLOPE("points = 0 0, 2 1, 2 3\nfill = none"), NULL);
    assert_slope(map, 0, PIECE(10, 12, 10, 11, 10, 11, SOLID));
    assert_rect(map, 0, (HoistBox){TILES(12), TILES(11), 1, TILES(2)}, SOLID);
    hoist_map_destroy(map);
    map = fixture_parse(SLOPE("points = 0 0, 2 1, 2 3\nfill = none\nkind = one-way"), NULL);
    assert_slope(map, 0, PIECE(10, 12, 10, 11, 10, 11, ONE_WAY));
    assert_int_equal(map->rect_count, 0);
    hoist_map_destroy(map);
}

TEST(a_slope_is_the_same_drawn_either_way_or_in_the_grid)
{
    assert_same_maps(SLOPE("points = 0 0, 3 -1"), SLOPE("points = 3 -1, 0 0, 0 0"));
    assert_same_maps("[slope]\nat = 1 1, 4 1\npoints = 0 0, 2 -1\n[grid]\nS.....\n######\n",
                     "[grid]\nS//.//\n######\n");
}

TEST(tiles_platforms_and_slopes_share_their_materials)
{
    HoistMap *map = fixture_every_feature();
    assert_int_equal(map->material_count, 4);
    assert_material(map, hoist_map_tile_material(map, 1, 5), (HoistMaterial){0, 0, 1000});
    assert_material(map, hoist_map_tile_material(map, 2, 5), (HoistMaterial){PX(600), 0, 1000});
    assert_material(map, hoist_map_tile_material(map, 4, 5), (HoistMaterial){0, PX(60), 1000});
    assert_material(map, hoist_map_tile_material(map, 17, 2), (HoistMaterial){0, 0, 200});
    assert_material(map, map->platforms[2].info.material, (HoistMaterial){PX(500), PX(-20), 500});
    assert_int_equal(map->slopes[2].material, hoist_map_tile_material(map, 17, 2));
    assert_int_equal(map->grid.tiles[2 * 25 + 17], ONE_WAY);
    assert_int_equal(map->grid.tiles[5 * 25 + 2], SOLID);
    hoist_map_destroy(map);
}

TEST(a_tile_that_is_not_ascii_takes_one_column)
{
    assert_same_maps("[tile \xe2\x86\x92]\nbelt = 9\n[tile \xf0\x9f\x94\xa5]\nkind = hazard\n"
                     "[grid]\n\xe2\x86\x92\xf0\x9f\x94\xa5\xe2\x86\x92S\n",
                     "[tile >]\nbelt = 9\n[grid]\n>^>S\n");
}

static void assert_platforms(const HoistSwitch *item, const uint16_t *expected, size_t count)
{
    assert_int_equal(item->platform_count, count);
    assert_memory_equal(item->platforms, expected, count * sizeof *expected);
}

TEST(a_switch_has_every_copy_of_the_platforms_that_it_names_in_order)
{
    HoistMap *map = fixture_parse("[platform zip]\nat = 0 0\n"
                                  "[switch s]\nat = 1 0\nplatforms = IRON_GATE,zip , zip,\n"
                                  "[platform other]\nat = 0 0\n"
                                  "[platform iron gate]\nat = 0 0, 1 0\n"
                                  "[switch t]\nat = 1 0\nplatforms = other\nmode = once\n"
                                  "[platform zip]\nat = 0 0\n" FLOOR,
                                  NULL);
    assert_platforms(hoist_map_switch(map, 0), (uint16_t[]){0, 2, 3, 4}, 4);
    assert_int_equal(hoist_map_switch(map, 0)->action, HOIST_SWITCH_RUNS);
    assert_int_equal(hoist_map_switch(map, 0)->mode, HOIST_SWITCH_HOLD);
    assert_box(hoist_map_switch(map, 0)->box, 16, 0, 16, 16);
    assert_platforms(hoist_map_switch(map, 1), (uint16_t[]){1}, 1);
    assert_int_equal(hoist_map_switch(map, 1)->mode, HOIST_SWITCH_ONCE);
    hoist_map_destroy(map);
}

TEST(each_place_of_a_switch_is_one_switch)
{
    HoistMap *map = fixture_every_feature();
    const HoistSwitch *second = hoist_map_switch(map, 1);
    assert_string_equal(second->name, "plate");
    assert_box(second->box, 320, 76, 16, 4);
    assert_int_equal(second->action, HOIST_SWITCH_OPENS);
    assert_int_equal(second->mode, HOIST_SWITCH_TOGGLE);
    assert_int_equal(hoist_map_switch(map, 2)->action, HOIST_SWITCH_RESETS);
    assert_null(hoist_map_switch(map, 3));
    hoist_map_destroy(map);
}

TEST(only_a_goal_or_door_that_waits_for_everyone_has_the_property)
{
    HoistMap *map = fixture_parse("[goal]\nwait = Everyone\n[door 1]\nto = a\nwait = everyone\n"
                                  "[door 2]\nto = a\n[grid]\nG1G2S\n",
                                  NULL);
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(hoist_map_property(map, i, "wait"), "everyone");
    }
    assert_null(hoist_map_property(map, 3, "wait"));
    assert_null(hoist_map_property(map, 4, "wait"));
    hoist_map_destroy(map);
}

TEST(a_map_with_the_most_slopes_and_switches_is_checked_in_full)
{
    enum { SIDE = 512, NAMES = LIMIT_SWITCH_LINKS / LIMIT_SWITCHES };
    Buffer text = {0};
    Buffer warnings = {0};
    for (int i = 0; i < LIMIT_PLATFORMS; i++) {
        buffer_printf(&text, "[platform p%d]\nat = %d 0\n", i, i % SIDE);
    }
    for (int i = 0; i < LIMIT_SWITCH_LINKS; i++) {
        buffer_printf(&text, "%sp%d,",
                      i % NAMES ? "" : "\n[switch]\nat = 0 0\ndoes = open\nplatforms = ", 2 * i);
    }
    buffer_printf(&text, "\n[grid]\nS");
    for (int i = 0; i < LIMIT_SLOPES; i++) {
        buffer_printf(&text, "%s%c", i % SIDE ? "" : "\n\n", i % 2 ? '\\' : '/');
    }
    HoistMapOptions options = fixture_options(&warnings);
    HoistMap *map = fixture_parse(buffer_text(&text), &options);
    assert_int_equal(map->slope_count, LIMIT_SLOPES);
    assert_int_equal(map->switch_count, LIMIT_SWITCHES);
    assert_int_equal(map->switches[LIMIT_SWITCHES - 1].platforms[NAMES - 1], LIMIT_PLATFORMS - 2);
    assert_string_equal(buffer_text(&warnings), "");
    hoist_map_destroy(map);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_of_the_optional_moves_reaches_the_tuning),
        cmocka_unit_test(climbing_scales_with_the_tiles_height_and_pushing_with_its_width),
        cmocka_unit_test(spelling_out_the_defaults_changes_nothing),
        cmocka_unit_test(a_run_of_ramps_is_one_slope_and_its_tiles_are_empty),
        cmocka_unit_test(each_upright_run_of_ladder_is_one_ladder),
        cmocka_unit_test(each_crate_is_one_tile_in_reading_order),
        cmocka_unit_test(a_floor_is_filled_down_to_its_lowest_point),
        cmocka_unit_test(a_ceiling_is_filled_up_to_its_highest_point),
        cmocka_unit_test(a_line_has_no_thickness_and_only_a_solid_one_has_walls),
        cmocka_unit_test(a_slope_is_the_same_drawn_either_way_or_in_the_grid),
        cmocka_unit_test(tiles_platforms_and_slopes_share_their_materials),
        cmocka_unit_test(a_tile_that_is_not_ascii_takes_one_column),
        cmocka_unit_test(a_switch_has_every_copy_of_the_platforms_that_it_names_in_order),
        cmocka_unit_test(each_place_of_a_switch_is_one_switch),
        cmocka_unit_test(only_a_goal_or_door_that_waits_for_everyone_has_the_property),
        cmocka_unit_test(a_map_with_the_most_slopes_and_switches_is_checked_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

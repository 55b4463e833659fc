/* The checks of routes against walls, which take short cuts, against a look at every piece. */
#include <stdio.h>

#include "shared/base/random.h"
#include "shared/maps/level/terrain_query.h"
#include "tests/maps/map_fixture.h"

enum { COLUMNS = 60, ROWS = 40, TILE = PX(16) };

static HoistBox random_box(Random *random, HoistUnits most)
{
    HoistBox box;
    box.x = (HoistUnits)random_between(random, -5 * TILE, (COLUMNS + 5) * TILE);
    box.y = (HoistUnits)random_between(random, -5 * TILE, (ROWS + 5) * TILE);
    box.w = (HoistUnits)random_between(random, 1, most);
    box.h = (HoistUnits)random_between(random, 1, most);
    return box;
}

static HoistSlope random_slope(Random *random, uint16_t flags)
{
    HoistBox box = random_box(random, 9 * TILE);
    HoistSlope slope = {
        box.x, box.x + box.w, {box.y, box.y}, {box.y + box.h, box.y + box.h}, flags};
    HoistUnits *corner = random_chance(random, 0.5) ? slope.top : slope.bottom;
    corner[random_between(random, 0, 1)] = box.y + (HoistUnits)random_between(random, 0, box.h);
    return slope;
}

static bool has_solid_piece(const HoistMap *map, HoistBox area)
{
    for (size_t i = 0; i < map->slope_count; i++) {
        if ((map->slopes[i].flags & HOIST_TILE_SOLID) &&
            slope_overlaps(&map->slopes[i], bounds_of(area))) {
            return true;
        }
    }
    for (size_t i = 0; i < map->rect_count; i++) {
        if ((map->rects[i].flags & HOIST_TILE_SOLID) &&
            bounds_overlap(bounds_of(map->rects[i].box), bounds_of(area))) {
            return true;
        }
    }
    return false;
}

/* The first solid tile that overlaps the area, in reading order, or -1. */
static int first_solid_tile(const HoistMap *map, HoistBox area)
{
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        HoistBox tile = {i % COLUMNS * TILE, i / COLUMNS * TILE, TILE, TILE};
        if ((map->grid.tiles[i] & HOIST_TILE_SOLID) &&
            bounds_overlap(bounds_of(tile), bounds_of(area))) {
            return i;
        }
    }
    return -1;
}

/* Ends a text map with a grid that has a wall here and there. */
static void write_grid(Buffer *text, Random *random)
{
    buffer_printf(text, "[grid]\n");
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const char *tile = i == 0 ? "S" : random_chance(random, 0.01) ? "#" : i % 7 ? "." : "=";
        buffer_printf(text, "%s%s", tile, (i + 1) % COLUMNS ? "" : "\n");
    }
}

TEST(an_area_is_blocked_just_where_a_tile_rectangle_or_slope_is_solid)
{
    for (uint32_t count = 0; count < 70; count += 1 + count / 4) {
        Random random = {count};
        Buffer text = {0};
        HoistRect rects[70];
        HoistSlope slopes[70];
        write_grid(&text, &random);
        HoistMap *tiles = fixture_parse(buffer_text(&text), NULL);
        HoistMap map = *tiles;
        for (size_t i = 0; i < count; i++) {
            rects[i] = (HoistRect){random_box(&random, 3 * TILE),
                                   i % 3 == 2 ? HOIST_TILE_HAZARD : HOIST_TILE_SOLID};
            slopes[i] = random_slope(&random, (uint16_t)rects[i].flags);
        }
        map.rects = rects;
        map.rect_count = count;
        map.slopes = slopes;
        map.slope_count = count / 2;
        TerrainQuery query;
        assert_true(terrain_query_begin(&query, &map));
        for (int i = 0; i < 1000; i++) {
            HoistBox area = random_box(&random, 12 * TILE);
            bool blocked = has_solid_piece(&map, area) || first_solid_tile(&map, area) >= 0;
            assert_int_equal(terrain_query_is_blocked(&query, area), blocked);
            assert_int_equal(terrain_query_overlaps(&query, area, HOIST_TILE_SOLID, NULL), blocked);
        }
        assert_non_null(query.solid_sums);
        terrain_query_end(&query);
        hoist_map_destroy(tiles);
        buffer_free(&text);
    }
}

/* The first wall at a quarter of a tile along a diagonal route, or -1. */
static int first_wall_on_route(const HoistMap *map, const PlatformData *platform)
{
    Point from = platform->points[0];
    int dx = platform->points[1].x - from.x;
    int dy = platform->points[1].y - from.y;
    int steps = 4 * MAX(abs(dx), abs(dy)) / TILE + 4;
    int wall = -1;
    for (int step = 0; step <= steps && wall < 0; step++) {
        wall =
            first_solid_tile(map, (HoistBox){from.x + dx * step / steps, from.y + dy * step / steps,
                                             platform->info.w, platform->info.h});
    }
    return wall;
}

TEST(a_diagonal_route_is_warned_of_at_the_first_wall_that_it_meets)
{
    enum { ROUTES = 60 };
    Random random = {1};
    Buffer text = {0};
    Buffer warnings = {0};
    HoistMapOptions options = fixture_options(&warnings);
    for (int i = 0; i < ROUTES; i++) {
        buffer_printf(&text, "[platform p%d]\nspeed = 9\nat = 30 %d\npath = %d %d\n", i, i % ROWS,
                      (i % 2 ? 1 : -1) * (i % 28 + 1), (i % 3 ? 1 : -1) * (i % 17 + 1));
    }
    write_grid(&text, &random);
    HoistMap *map = fixture_parse(buffer_text(&text), &options);
    int blocked = 0;
    for (int i = 0; i < ROUTES; i++) {
        char expected[80];
        int wall = first_wall_on_route(map, &map->platforms[i]);
        snprintf(expected, sizeof expected,
                 wall < 0 ? "'p%d'" : "'p%d' goes through a wall at column %d, row %d\n", i,
                 wall % COLUMNS, wall / COLUMNS);
        assert_int_equal(strstr(buffer_text(&warnings), expected) != NULL, wall >= 0);
        blocked += wall >= 0;
    }
    assert_in_range(blocked, 5, ROUTES - 5);
    hoist_map_destroy(map);
    buffer_free(&text);
    buffer_free(&warnings);
}

TEST(a_route_is_checked_however_many_platforms_share_its_place)
{
    Buffer text = {0};
    Buffer warnings = {0};
    HoistMapOptions options = fixture_options(&warnings);
    buffer_printf(&text, "[platform bunch]\nspeed = 9\npath = 1 1\n");
    for (int i = 0; i < 1638; i++) {
        buffer_printf(&text, "at = 1 0\n");
    }
    buffer_printf(&text, "[platform last]\nspeed = 9\npath = 0 3\nat = 1 0\n"
                         "[grid]\n....\n....\nS...\n####\n");
    hoist_map_destroy(fixture_parse(buffer_text(&text), &options));
    assert_contains(buffer_text(&warnings), "'last' goes through a wall at column 1, row 3");
    buffer_free(&text);
    buffer_free(&warnings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_area_is_blocked_just_where_a_tile_rectangle_or_slope_is_solid),
        cmocka_unit_test(a_diagonal_route_is_warned_of_at_the_first_wall_that_it_meets),
        cmocka_unit_test(a_route_is_checked_however_many_platforms_share_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/physics/map_variant.h"

#include "shared/sim/map_index.h"
#include "tests/support/check.h"

static void *copy_of(const void *data, size_t count, size_t size, size_t spare)
{
    void *copy = calloc(count + spare + 1, size);
    assert_non_null(copy);
    return data ? memcpy(copy, data, count * size) : copy;
}

static size_t tile_count(const HoistMap *map)
{
    return (size_t)map->grid.columns * (size_t)map->grid.rows;
}

static void copy_parts(MapVariant *variant)
{
    HoistMap *map = &variant->map;
    map->grid.tiles = copy_of(map->grid.tiles, tile_count(map), 1, 0);
    map->tile_materials = copy_of(map->tile_materials, tile_count(map), 1, 0);
    map->rects = copy_of(map->rects, map->rect_count, sizeof(HoistRect), tile_count(map));
    map->slopes = copy_of(map->slopes, map->slope_count, sizeof(HoistSlope), map->slope_count);
    map->objects = copy_of(map->objects, map->object_count, sizeof(ObjectData), 0);
    map->platforms = copy_of(map->platforms, map->platform_count, sizeof(PlatformData), 0);
    map->ladders = copy_of(map->ladders, map->ladder_count, sizeof(HoistBox), 0);
    map->crates = copy_of(map->crates, map->crate_count, sizeof(HoistBox), 0);
    map->switches = copy_of(map->switches, map->switch_count, sizeof(HoistSwitch), 0);
    map->materials = copy_of(map->materials, map->material_count, sizeof(HoistMaterial), 0);
}

static void mirror_box(const HoistMap *map, HoistBox *box)
{
    box->x = mirrored_x(map, box->x, box->w);
}

static void mirror_rows(const HoistMap *map, uint8_t *cells)
{
    size_t columns = (size_t)map->grid.columns;
    for (uint8_t *row = cells; row < cells + tile_count(map); row += columns) {
        for (size_t i = 0; i < columns / 2; i++) {
            uint8_t left = row[i];
            row[i] = row[columns - 1 - i];
            row[columns - 1 - i] = left;
        }
    }
}

static void mirror_terrain(HoistMap *map)
{
    mirror_rows(map, (uint8_t *)map->grid.tiles);
    mirror_rows(map, (uint8_t *)map->tile_materials);
    for (size_t i = 0; i < map->rect_count; i++) {
        mirror_box(map, &map->rects[i].box);
    }
    for (size_t i = 0; i < map->slope_count; i++) {
        HoistSlope slope = map->slopes[i];
        map->slopes[i] = (HoistSlope){mirrored_x(map, slope.right, 0),
                                      mirrored_x(map, slope.left, 0),
                                      {slope.top[1], slope.top[0]},
                                      {slope.bottom[1], slope.bottom[0]},
                                      slope.flags,
                                      slope.material};
    }
    for (size_t i = 0; i < map->ladder_count; i++) {
        mirror_box(map, &map->ladders[i]);
    }
    for (size_t i = 0; i < map->material_count; i++) {
        map->materials[i].belt = -map->materials[i].belt;
    }
}

static void mirror_items(HoistMap *map)
{
    for (size_t i = 0; i < map->object_count; i++) {
        mirror_box(map, &map->objects[i].info.box);
    }
    for (size_t i = 0; i < map->crate_count; i++) {
        mirror_box(map, &map->crates[i]);
    }
    for (size_t i = 0; i < map->switch_count; i++) {
        mirror_box(map, &map->switches[i].box);
    }
}

static void mirror_routes(MapVariant *variant)
{
    HoistMap *map = &variant->map;
    size_t point_count = 0;
    for (size_t i = 0; i < map->platform_count; i++) {
        point_count += map->platforms[i].point_count;
    }
    Point *points = variant->points = copy_of(NULL, point_count, sizeof(Point), 0);
    for (size_t i = 0; i < map->platform_count; i++) {
        PlatformData *platform = &map->platforms[i];
        for (size_t j = 0; j < platform->point_count; j++) {
            Point point = platform->points[j];
            points[j] = (Point){mirrored_x(map, point.x, platform->info.w), point.y};
        }
        platform->points = points;
        points += platform->point_count;
    }
}

static void turn_tiles_into_rects(HoistMap *map)
{
    const HoistGrid *grid = &map->grid;
    for (int32_t i = 0; i < (int32_t)tile_count(map); i++) {
        HoistBox box = {i % grid->columns * grid->tile_w, i / grid->columns * grid->tile_h,
                        grid->tile_w, grid->tile_h};
        if (grid->tiles[i]) {
            map->rects[map->rect_count++] =
                (HoistRect){box, grid->tiles[i], map->tile_materials[i]};
        }
    }
    memset((uint8_t *)grid->tiles, 0, tile_count(map));
}

/* A seam in the middle of a solid slope must make no difference. */
static void halve_slopes(HoistMap *map)
{
    for (size_t i = 0, count = map->slope_count; i < count; i++) {
        HoistSlope *left = &map->slopes[i];
        HoistUnits middle[] = {left->left + left->right, left->top[0] + left->top[1],
                               left->bottom[0] + left->bottom[1]};
        if (!(left->flags & HOIST_TILE_SOLID) || middle[0] % 2 != 0 || middle[1] % 2 != 0 ||
            middle[2] % 2 != 0) {
            continue;
        }
        HoistSlope *right = &map->slopes[map->slope_count++];
        *right = *left;
        left->right = right->left = middle[0] / 2;
        left->top[1] = right->top[0] = middle[1] / 2;
        left->bottom[1] = right->bottom[0] = middle[2] / 2;
    }
}

void map_variant_open(MapVariant *variant, const HoistMap *original, unsigned way)
{
    *variant = (MapVariant){*original};
    copy_parts(variant);
    if (way & SIM_MIRRORED) {
        mirror_terrain(&variant->map);
        mirror_items(&variant->map);
        mirror_routes(variant);
    }
    if (way & SIM_OFF_GRID) {
        turn_tiles_into_rects(&variant->map);
        halve_slopes(&variant->map);
    }
    variant->map.index = map_index_create(&variant->map);
    assert_non_null(variant->map.index);
}

void map_variant_close(MapVariant *variant)
{
    HoistMap *map = &variant->map;
    void *parts[] = {(void *)map->grid.tiles,
                     (void *)map->tile_materials,
                     map->rects,
                     map->slopes,
                     map->objects,
                     map->platforms,
                     map->ladders,
                     map->crates,
                     map->switches,
                     map->materials,
                     variant->points};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        free(parts[i]);
    }
    map_index_destroy(map->index);
}

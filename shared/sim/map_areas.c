#include "shared/sim/map_areas.h"

#include <stdlib.h>

#include "shared/sim/slope.h"

enum {
    MOST_BLOCKS = 1 << 16, /* that a grid is cut into, to say where its hazards and materials are */
    COARSE_TILES = 8       /* each way, in a cell of the coarse index */
};

/* Like calloc, except that a count of 0 also succeeds. */
static void *new_array(size_t count, size_t size)
{
    return calloc(MAX(count, 1), size);
}

static void add_item(AreaIndex *areas, Bounds box, uint32_t id)
{
    areas->items[areas->item_count++] = (AreaItem){box, id};
}

static bool list_platforms(MapIndex *index, const HoistMap *map)
{
    index->platforms.items = new_array(map->platform_count, sizeof(AreaItem));
    index->platforms_coarse.items = new_array(map->platform_count, sizeof(AreaItem));
    if (!index->platforms.items || !index->platforms_coarse.items) {
        return false;
    }
    for (uint32_t i = 0; i < map->platform_count; i++) {
        Bounds area = route_area(&index->routes[i]);
        add_item(&index->platforms, area, i);
        add_item(&index->platforms_coarse, area, i);
    }
    return true;
}

static bool list_shapes(MapIndex *index, const HoistMap *map)
{
    const unsigned terrain = HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY | HOIST_TILE_HAZARD;
    size_t most = (size_t)map->rect_count + map->slope_count + map->ladder_count;
    index->shapes.items = new_array(most, sizeof(AreaItem));
    if (!index->shapes.items) {
        return false;
    }
    for (uint32_t i = 0; i < map->rect_count; i++) {
        const HoistRect *rect = &map->rects[i];
        if (rect->flags & terrain) {
            add_item(&index->shapes, bounds_of(rect->box),
                     rect->flags | (uint32_t)rect->material << SHAPE_MATERIAL_SHIFT);
        }
    }
    for (uint32_t i = 0; i < map->slope_count; i++) {
        if (map->slopes[i].flags & terrain) {
            add_item(&index->shapes, slope_bounds(&map->slopes[i]), SHAPE_SLOPE + i);
        }
    }
    for (uint32_t i = 0; i < map->ladder_count; i++) {
        HoistBox top = map->ladders[i];
        top.h = 1;
        add_item(&index->shapes, bounds_of(top), HOIST_TILE_ONE_WAY);
    }
    return true;
}

static bool list_ladders_and_switches(MapIndex *index, const HoistMap *map)
{
    index->ladders.items = new_array(map->ladder_count, sizeof(AreaItem));
    index->switches.items = new_array(map->switch_count, sizeof(AreaItem));
    if (!index->ladders.items || !index->switches.items) {
        return false;
    }
    for (uint32_t i = 0; i < map->ladder_count; i++) {
        add_item(&index->ladders, bounds_of(map->ladders[i]), i);
    }
    for (uint32_t i = 0; i < map->switch_count; i++) {
        add_item(&index->switches, bounds_of(map->switches[i].box), i);
    }
    return true;
}

static size_t block_count(const HoistGrid *grid, int32_t side)
{
    return (size_t)(grid->columns / side + 1) * (size_t)(grid->rows / side + 1);
}

/* The tiles each way in a block. */
static int32_t block_side(const HoistGrid *grid)
{
    int32_t side = 1;
    while (block_count(grid, side) > MOST_BLOCKS) {
        side *= 2;
    }
    return side;
}

/* Lists the square blocks of the grid in which some byte of `cells` has one of `bits`. */
static void list_blocks(AreaIndex *areas, const HoistGrid *grid, const uint8_t *cells,
                        unsigned bits, uint32_t id)
{
    Grid layer = grid_of(grid);
    layer.tiles = cells;
    int32_t side = block_side(grid);
    for (int32_t top = 0; top < grid->rows; top += side) {
        for (int32_t left = 0; left < grid->columns; left += side) {
            Bounds block = {{left * grid->tile_w, top * grid->tile_h},
                            {MIN(left + side, grid->columns) * grid->tile_w,
                             MIN(top + side, grid->rows) * grid->tile_h}};
            if (grid_flags(&layer, &block) & bits) {
                add_item(areas, block, id);
            }
        }
    }
}

static bool list_materials(MapIndex *index, const HoistMap *map)
{
    size_t most = block_count(&map->grid, block_side(&map->grid)) + index->shapes.item_count +
                  map->platform_count;
    index->materials.items = new_array(map->material_count > 0 ? most : 0, sizeof(AreaItem));
    if (!index->materials.items || map->material_count == 0) {
        return index->materials.items != NULL;
    }
    if (map->tile_materials) {
        list_blocks(&index->materials, &map->grid, map->tile_materials, UINT8_MAX, 0);
    }
    for (uint32_t i = 0; i < index->shapes.item_count; i++) {
        const AreaItem *shape = &index->shapes.items[i];
        const HoistSlope *slope = shape_slope(map, shape);
        if ((slope ? slope->material : shape_rect_material(shape)) != 0) {
            add_item(&index->materials, shape->box, 0);
        }
    }
    for (uint32_t i = 0; i < map->platform_count; i++) {
        if (map->platforms[i].info.material != 0) {
            add_item(&index->materials, index->platforms.items[i].box, 0);
        }
    }
    return true;
}

static bool list_touchables(MapIndex *index, const HoistMap *map)
{
    size_t most = block_count(&map->grid, block_side(&map->grid)) + map->rect_count +
                  map->slope_count + map->object_count;
    index->touchables.items = new_array(most, sizeof(AreaItem));
    if (!index->touchables.items) {
        return false;
    }
    list_blocks(&index->touchables, &map->grid, map->grid.tiles, HOIST_TILE_HAZARD,
                TOUCHABLE_HAZARD);
    for (uint32_t i = 0; i < map->rect_count; i++) {
        if (map->rects[i].flags & HOIST_TILE_HAZARD) {
            add_item(&index->touchables, bounds_of(map->rects[i].box), TOUCHABLE_HAZARD);
        }
    }
    for (uint32_t i = 0; i < map->slope_count; i++) {
        if (map->slopes[i].flags & HOIST_TILE_HAZARD) {
            add_item(&index->touchables, slope_bounds(&map->slopes[i]), TOUCHABLE_HAZARD);
        }
    }
    for (uint32_t i = 0; i < map->object_count; i++) {
        const HoistObject *object = &map->objects[i].info;
        if (object->role != HOIST_ROLE_NONE && object->role != HOIST_ROLE_SPAWN) {
            add_item(&index->touchables, bounds_of(object->box), i);
        }
    }
    return true;
}

bool map_areas_build(MapIndex *index, const HoistMap *map)
{
    if (!list_platforms(index, map) || !list_shapes(index, map) ||
        !list_ladders_and_switches(index, map) || !list_materials(index, map) ||
        !list_touchables(index, map)) {
        return false;
    }
    Bounds grid = {{0, 0}, {index->width, index->height}};
    HoistUnits small = MAX(map->tuning.body_w, map->tuning.body_h) + 2 * index->search_margin;
    HoistUnits coarse = COARSE_TILES * MIN(map->grid.tile_w, map->grid.tile_h);
    return area_index_build(&index->platforms, grid, small) &&
           area_index_build_coarse(&index->platforms_coarse, grid, coarse) &&
           area_index_build(&index->shapes, grid, small) &&
           area_index_build(&index->materials, grid, small) &&
           area_index_build(&index->ladders, grid, small) &&
           area_index_build(&index->switches, grid, small) &&
           area_index_build(&index->touchables, grid, small);
}

void map_areas_free(MapIndex *index)
{
    area_index_free(&index->platforms);
    area_index_free(&index->platforms_coarse);
    area_index_free(&index->shapes);
    area_index_free(&index->materials);
    area_index_free(&index->ladders);
    area_index_free(&index->switches);
    area_index_free(&index->touchables);
}

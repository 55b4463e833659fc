#include "shared/sim/map_index.h"

#include <stdlib.h>

#include "shared/sim/slope.h"

enum {
    MOST_BLOCKS = 1 << 16, /* that a grid is cut into, to say where its hazards and materials are */
    COARSE_TILES = 8,      /* each way, in a cell of the coarse index */
    RUN_UP_TICKS = 5       /* from rest to full speed, and back */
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
    size_t leg_count = 0;
    for (uint32_t i = 0; i < map->platform_count; i++) {
        leg_count += route_leg_count(&map->platforms[i]);
    }
    index->routes = new_array(map->platform_count, sizeof(Route));
    index->legs = new_array(leg_count, sizeof(Leg));
    index->platforms.items = new_array(map->platform_count, sizeof(AreaItem));
    index->platforms_coarse.items = new_array(map->platform_count, sizeof(AreaItem));
    if (!index->routes || !index->legs || !index->platforms.items ||
        !index->platforms_coarse.items) {
        return false;
    }
    Leg *legs = index->legs;
    for (uint32_t i = 0; i < map->platform_count; i++) {
        Route *route = &index->routes[i];
        *route = route_plan(&map->platforms[i], legs);
        legs += route->leg_count;
        index->max_carry = MAX(index->max_carry, route_reach(route) + FINEST_SLICES);
        Bounds area = route_area(route);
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

static bool list_spawns(MapIndex *index, const HoistMap *map)
{
    index->spawns = new_array(map->object_count, sizeof *index->spawns);
    for (uint32_t i = 0; index->spawns && i < map->object_count; i++) {
        if (map->objects[i].info.role == HOIST_ROLE_SPAWN) {
            index->spawns[index->spawn_count++] = i;
        }
    }
    return index->spawns != NULL;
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

/* The limit is lowered to the steepest slope that is within it, since searches grow with it. */
static void measure_slopes(MapIndex *index, const HoistMap *map)
{
    int32_t limit = gradient_of_angle(map->tuning.max_slope);
    index->is_uneven = map->slope_count > 0 || map->tuning.step_up > 0;
    for (uint32_t i = 0; i < map->slope_count; i++) {
        const HoistSlope *slope = &map->slopes[i];
        if (slope_is_steeper(slope, limit)) {
            index->has_steep_slopes = true;
        } else if (slope_is_steeper(slope, index->max_gradient)) {
            int32_t gradient = (int32_t)llabs(slope_gradient(slope));
            index->max_gradient = gradient + slope_is_steeper(slope, gradient);
        }
    }
}

/* Adds to the platforms' reach what a belt does after them, and what slopes make of both. */
static void measure_carry(MapIndex *index, const HoistMap *map)
{
    HoistUnits belt = 0;
    for (uint32_t i = 0; i < map->material_count; i++) {
        belt = MAX(belt, abs(map->materials[i].belt));
    }
    index->max_carry += (belt + HOIST_TICK_RATE - 1) / HOIST_TICK_RATE;
    index->max_carry += gradient_rise(index->max_gradient, index->max_carry);
}

static bool has_more_moves(const HoistMap *map)
{
    const HoistTuning *tuning = &map->tuning;
    return map->ladder_count > 0 || map->material_count > 0 || tuning->air_jumps > 0 ||
           tuning->wall_slide > 0 || tuning->wall_jump_y > 0 || tuning->dash_ticks > 0;
}

/* Far enough for a body at its tuning's top speed to find all the platforms of a tick at once. */
static HoistUnits usual_search_margin(const HoistTuning *tuning, HoistUnits max_carry)
{
    HoistUnits speed = MAX(tuning->run_speed, MAX(tuning->jump_speed, tuning->max_fall));
    return MAX(speed / HOIST_TICK_RATE, 2 * max_carry) + max_carry + 2;
}

static bool fill_index(MapIndex *index, const HoistMap *map)
{
    index->grid = grid_of(&map->grid);
    if (!list_platforms(index, map) || !list_shapes(index, map) || !list_spawns(index, map) ||
        !list_ladders_and_switches(index, map) || !list_materials(index, map) ||
        !list_touchables(index, map)) {
        return false;
    }
    measure_slopes(index, map);
    measure_carry(index, map);
    index->has_more_moves = has_more_moves(map);
    index->width = map->grid.columns * map->grid.tile_w;
    index->height = map->grid.rows * map->grid.tile_h;
    index->search_margin = usual_search_margin(&map->tuning, index->max_carry);
    /* A body that cannot run must still come to rest after a push. */
    index->run_acceleration =
        MAX((map->tuning.run_speed + RUN_UP_TICKS - 1) / RUN_UP_TICKS, HOIST_PIXEL);
    index->tick_gravity = (map->tuning.gravity + HOIST_TICK_RATE / 2) / HOIST_TICK_RATE;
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

MapIndex *map_index_create(const HoistMap *map)
{
    MapIndex *index = calloc(1, sizeof *index);
    if (index && !fill_index(index, map)) {
        map_index_destroy(index);
        return NULL;
    }
    return index;
}

void map_index_destroy(MapIndex *index)
{
    if (index) {
        area_index_free(&index->platforms);
        area_index_free(&index->platforms_coarse);
        area_index_free(&index->shapes);
        area_index_free(&index->materials);
        area_index_free(&index->ladders);
        area_index_free(&index->switches);
        area_index_free(&index->touchables);
        free(index->routes);
        free(index->legs);
        free(index->spawns);
        free(index);
    }
}

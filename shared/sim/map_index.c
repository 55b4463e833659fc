#include "shared/sim/map_index.h"

#include <stdlib.h>

enum {
    MOST_BLOCKS = 1 << 16, /* that a grid is cut into, to say where its hazards are */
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

static bool list_rects(MapIndex *index, const HoistMap *map)
{
    index->rects.items = new_array(map->rect_count, sizeof(AreaItem));
    if (!index->rects.items) {
        return false;
    }
    for (uint32_t i = 0; i < map->rect_count; i++) {
        if (map->rects[i].flags & (HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY | HOIST_TILE_HAZARD)) {
            add_item(&index->rects, bounds_of(map->rects[i].box), i);
        }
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

/* Lists the square blocks of so many tiles each way that have a hazard in them. */
static void list_hazard_blocks(MapIndex *index, const HoistGrid *grid, int32_t side)
{
    for (int32_t top = 0; top < grid->rows; top += side) {
        for (int32_t left = 0; left < grid->columns; left += side) {
            Bounds block = {{left * grid->tile_w, top * grid->tile_h},
                            {MIN(left + side, grid->columns) * grid->tile_w,
                             MIN(top + side, grid->rows) * grid->tile_h}};
            if (grid_flags(&index->grid, &block) & HOIST_TILE_HAZARD) {
                add_item(&index->touchables, block, TOUCHABLE_HAZARD);
            }
        }
    }
}

static size_t block_count(const HoistGrid *grid, int32_t side)
{
    return (size_t)(grid->columns / side + 1) * (size_t)(grid->rows / side + 1);
}

static bool list_touchables(MapIndex *index, const HoistMap *map)
{
    int32_t side = 1;
    while (block_count(&map->grid, side) > MOST_BLOCKS) {
        side *= 2;
    }
    size_t most = block_count(&map->grid, side) + map->rect_count + map->object_count;
    index->touchables.items = new_array(most, sizeof(AreaItem));
    if (!index->touchables.items) {
        return false;
    }
    list_hazard_blocks(index, &map->grid, side);
    for (uint32_t i = 0; i < map->rect_count; i++) {
        if (map->rects[i].flags & HOIST_TILE_HAZARD) {
            add_item(&index->touchables, bounds_of(map->rects[i].box), TOUCHABLE_HAZARD);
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

/* Far enough for a body at its tuning's top speed to find all the platforms of a tick at once. */
static HoistUnits usual_search_margin(const HoistTuning *tuning, HoistUnits max_carry)
{
    HoistUnits speed = MAX(tuning->run_speed, MAX(tuning->jump_speed, tuning->max_fall));
    return MAX(speed / HOIST_TICK_RATE, 2 * max_carry) + max_carry + 2;
}

static bool fill_index(MapIndex *index, const HoistMap *map)
{
    index->grid = grid_of(&map->grid);
    if (!list_platforms(index, map) || !list_rects(index, map) || !list_spawns(index, map) ||
        !list_touchables(index, map)) {
        return false;
    }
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
           area_index_build(&index->rects, grid, small) &&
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
        area_index_free(&index->rects);
        area_index_free(&index->touchables);
        free(index->routes);
        free(index->legs);
        free(index->spawns);
        free(index);
    }
}

#include "sim/map_index.h"

#include <stdlib.h>

enum { CELL_TILES = 4 }; /* the smallest cell worth having */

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
    if (!index->routes || !index->legs || !index->platforms.items) {
        return false;
    }
    Leg *legs = index->legs;
    for (uint32_t i = 0; i < map->platform_count; i++) {
        Route *route = &index->routes[i];
        *route = route_plan(&map->platforms[i], legs);
        legs += route->leg_count;
        index->reach = MAX(index->reach, route_reach(route));
        add_item(&index->platforms, route_area(route), i);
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

static bool list_objects(MapIndex *index, const HoistMap *map)
{
    index->spawns = new_array(map->object_count, sizeof *index->spawns);
    index->triggers.items = new_array(map->object_count, sizeof(AreaItem));
    if (!index->spawns || !index->triggers.items) {
        return false;
    }
    for (uint32_t i = 0; i < map->object_count; i++) {
        const HoistObject *object = &map->objects[i].info;
        if (object->role == HOIST_ROLE_SPAWN) {
            index->spawns[index->spawn_count++] = i;
        } else if (object->role != HOIST_ROLE_NONE) {
            add_item(&index->triggers, bounds_of(object->box), i);
        }
    }
    return true;
}

MapIndex *map_index_create(const HoistMap *map)
{
    MapIndex *index = calloc(1, sizeof *index);
    if (!index) {
        return NULL;
    }
    index->width = map->grid.columns * map->grid.tile_w;
    index->height = map->grid.rows * map->grid.tile_h;
    Bounds grid = {{0, 0}, {index->width, index->height}};
    HoistUnits cell = CELL_TILES * MAX(map->grid.tile_w, map->grid.tile_h);
    if (!list_platforms(index, map) || !area_index_build(&index->platforms, grid, cell) ||
        !list_rects(index, map) || !area_index_build(&index->rects, grid, cell) ||
        !list_objects(index, map) || !area_index_build(&index->triggers, grid, cell)) {
        map_index_destroy(index);
        return NULL;
    }
    return index;
}

void map_index_destroy(MapIndex *index)
{
    if (index) {
        area_index_free(&index->platforms);
        area_index_free(&index->rects);
        area_index_free(&index->triggers);
        free(index->routes);
        free(index->legs);
        free(index->spawns);
        free(index);
    }
}

#include "shared/maps/level/warnings.h"

#include "shared/maps/level/route_warnings.h"
#include "shared/maps/level/slope_warnings.h"
#include "shared/sim/terrain.h"

static const char *const trigger_nouns[] = {[HOIST_ROLE_CHECKPOINT] = "checkpoint",
                                            [HOIST_ROLE_GOAL] = "goal",
                                            [HOIST_ROLE_DOOR] = "door",
                                            [HOIST_ROLE_ZONE] = "zone"};

static bool is_outside(const HoistGrid *grid, HoistBox box)
{
    return box.x + box.w <= 0 || box.x >= grid->columns * grid->tile_w || box.y + box.h <= 0 ||
           box.y >= grid->rows * grid->tile_h;
}

static void check_reach(const MapBuilder *builder, const HoistMap *map, size_t index)
{
    const HoistObject *object = &map->objects[index].info;
    if (is_outside(&map->grid, object->box) && trigger_nouns[object->role]) {
        builder_warn(builder, builder->objects.places[index],
                     "this %s is outside the map, so it may be out of reach",
                     trigger_nouns[object->role]);
    }
}

/* The simulation nudges a body out of a wall at a checkpoint or door, unless it is buried. */
static void check_arrival(const MapBuilder *builder, TerrainQuery *query, size_t index)
{
    const HoistObject *object = &query->map->objects[index].info;
    if (object->role != HOIST_ROLE_CHECKPOINT && object->role != HOIST_ROLE_DOOR) {
        return;
    }
    const char *noun = trigger_nouns[object->role];
    Place place = builder->objects.places[index];
    HoistBox body = terrain_query_body_at(query->map, object->box);
    if (terrain_query_overlaps(query, body, HOIST_TILE_SOLID, NULL) &&
        !terrain_find_space(query->map, &body)) {
        builder_warn(builder, place, "this %s is inside a wall, so no body can arrive at it", noun);
    } else if (terrain_query_overlaps(query, body, HOIST_TILE_HAZARD, NULL)) {
        builder_warn(builder, place, "a body at this %s touches a hazard, and dies at once", noun);
    }
}

static bool moves_any(const HoistMap *map, const HoistSwitch *item)
{
    for (size_t i = 0; i < item->platform_count; i++) {
        if (map->platforms[item->platforms[i]].speed > 0) {
            return true;
        }
    }
    return false;
}

/* Why a switch may do nothing, or NULL. */
static const char *switch_fault(TerrainQuery *query, const HoistSwitch *item)
{
    const HoistMap *map = query->map;
    if (is_outside(&map->grid, item->box)) {
        return "is outside the map, so it may be out of reach";
    }
    if (item->box.y >= 0 && terrain_query_is_walled_in(query, item->box)) {
        return "is inside a wall, so nothing can press it; put it in the row above the floor";
    }
    if (item->action == HOIST_SWITCH_RESETS && map->crate_count == 0) {
        return "resets the crates, but the map has none";
    }
    if (item->action == HOIST_SWITCH_RUNS && !moves_any(map, item)) {
        return "runs platforms that have no route; for a gate, give it 'does = open'";
    }
    return NULL;
}

static void check_switch(const MapBuilder *builder, TerrainQuery *query, size_t index)
{
    const char *fault = switch_fault(query, &query->map->switches[index]);
    if (fault) {
        builder_warn(builder, builder->switches.places[index], "this switch %s", fault);
    }
}

void warnings_give(const MapBuilder *builder, TerrainQuery *query)
{
    for (size_t i = 0; i < query->map->object_count; i++) {
        check_reach(builder, query->map, i);
        check_arrival(builder, query, i);
    }
    for (size_t i = 0; i < query->map->switch_count; i++) {
        check_switch(builder, query, i);
    }
    route_warnings_give(builder, query);
    slope_warnings_give(builder, query);
    if (terrain_query_is_over_budget(query)) {
        builder_warn(
            builder, NOWHERE,
            "the map is too large for every spawn, path and slope to be checked against walls");
    }
}

void warnings_mark_unplayable(const MapBuilder *builder)
{
    if (builder->options.on_unplayable) {
        builder->options.on_unplayable(builder->options.user);
    }
}

#include "shared/maps/level/warnings.h"

#include <stdlib.h>

#include "shared/sim/terrain.h"

static const char *const trigger_nouns[] = {[HOIST_ROLE_CHECKPOINT] = "checkpoint",
                                            [HOIST_ROLE_GOAL] = "goal",
                                            [HOIST_ROLE_DOOR] = "door",
                                            [HOIST_ROLE_ZONE] = "zone"};

static void check_reach(const MapBuilder *builder, const HoistMap *map, size_t index)
{
    const HoistGrid *grid = &map->grid;
    const HoistObject *object = &map->objects[index].info;
    HoistBox box = object->box;
    bool outside = box.x + box.w <= 0 || box.x >= grid->columns * grid->tile_w ||
                   box.y + box.h <= 0 || box.y >= grid->rows * grid->tile_h;
    if (outside && trigger_nouns[object->role]) {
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

/* A leg of a platform's route, cut into equal steps. */
typedef struct SteppedLeg {
    Bounds start;
    int64_t dx, dy, steps;
} SteppedLeg;

static Bounds box_at_step(const SteppedLeg *leg, int64_t step)
{
    return bounds_offset(leg->start, (HoistUnits)(leg->dx * step / leg->steps),
                         (HoistUnits)(leg->dy * step / leg->steps));
}

static HoistBox swept_box(const SteppedLeg *leg, int64_t first, int64_t last)
{
    return bounds_box(bounds_hull(box_at_step(leg, first), box_at_step(leg, last)));
}

/* Finds the first step that is in a wall. It passes over many at once where all of them are clear.
 */
static bool step_meets_wall(TerrainQuery *query, const SteppedLeg *leg, HoistBox *wall)
{
    for (int64_t step = 0, count = leg->steps + 1; step <= leg->steps;) {
        count = MIN(count, leg->steps + 1 - step);
        HoistBox swept = swept_box(leg, step, step + count - 1);
        if (!terrain_query_is_blocked(query, swept)) {
            step += count;
            count *= 2;
        } else if (count > 1) {
            count /= 2;
        } else {
            return terrain_query_overlaps(query, swept, HOIST_TILE_SOLID, wall);
        }
    }
    return false;
}

/* A straight leg is one box. A diagonal one is tried at every quarter of a tile. */
static bool leg_meets_wall(TerrainQuery *query, const HoistPlatform *platform, Point from, Point to,
                           HoistBox *wall)
{
    const HoistGrid *grid = &query->map->grid;
    SteppedLeg leg = {bounds_of((HoistBox){from.x, from.y, platform->w, platform->h}),
                      (int64_t)to.x - from.x, (int64_t)to.y - from.y};
    leg.steps = 4 * MAX(llabs(leg.dx) / grid->tile_w, llabs(leg.dy) / grid->tile_h) + 4;
    if (leg.dx != 0 && leg.dy != 0) {
        return step_meets_wall(query, &leg, wall);
    }
    HoistBox swept = swept_box(&leg, 0, leg.steps);
    return terrain_query_is_blocked(query, swept) &&
           terrain_query_overlaps(query, swept, HOIST_TILE_SOLID, wall);
}

static void check_route(const MapBuilder *builder, TerrainQuery *query, size_t index)
{
    const HoistGrid *grid = &query->map->grid;
    const PlatformData *platform = &query->map->platforms[index];
    size_t legs = platform->speed ? platform->point_count - !platform->loop : 0;
    for (size_t leg = 0; leg < legs; leg++) {
        Point to = platform->points[(leg + 1) % platform->point_count];
        HoistBox wall;
        if (leg_meets_wall(query, &platform->info, platform->points[leg], to, &wall)) {
            builder_warn(builder, builder->platforms.places[index],
                         "the path of platform '%s' goes through a wall at column %d, row %d",
                         platform->info.name, wall.x / grid->tile_w, wall.y / grid->tile_h);
            return;
        }
    }
}

static void check_sides(const MapBuilder *builder, const HoistMap *map, size_t index)
{
    const PlatformData *platform = &map->platforms[index];
    for (size_t i = 0; platform->speed && i < platform->point_count; i++) {
        HoistUnits x = platform->points[i].x;
        if (x < 0 || x + platform->info.w > map->grid.columns * map->grid.tile_w) {
            builder_warn(
                builder, builder->platforms.places[index],
                "the path of platform '%s' goes through the wall at the %s side of the map",
                platform->info.name, x < 0 ? "left" : "right");
            return;
        }
    }
}

void warnings_give(const MapBuilder *builder, TerrainQuery *query)
{
    for (size_t i = 0; i < query->map->object_count; i++) {
        check_reach(builder, query->map, i);
        check_arrival(builder, query, i);
    }
    for (size_t i = 0; i < query->map->platform_count; i++) {
        check_route(builder, query, i);
        check_sides(builder, query->map, i);
    }
    if (terrain_query_is_over_budget(query)) {
        builder_warn(builder, NOWHERE,
                     "the map is too large for every spawn and path to be checked against walls");
    }
}

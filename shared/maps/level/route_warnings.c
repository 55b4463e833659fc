#include "shared/maps/level/route_warnings.h"

#include <stdlib.h>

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

/* Finds the corner of a solid in an area. Of a slope, that is of the part within the area. */
static bool find_wall(TerrainQuery *query, HoistBox area, Point *wall)
{
    Piece piece;
    Bounds part;
    if (!terrain_query_overlaps(query, area, HOIST_TILE_SOLID, &piece)) {
        return false;
    }
    *wall = (Point){piece.left, piece.top[0]};
    if (!piece_is_box(&piece) && slope_in_path(&piece, bounds_of(area), AXIS_X, &part)) {
        wall->x = MAX(part.min[AXIS_X], area.x);
        wall->y = MAX(slope_top(&piece, wall->x, wall->x + 1), area.y);
    }
    return true;
}

/* Finds the first step that is in a wall. It passes over many at once where all of them are clear.
 */
static bool step_meets_wall(TerrainQuery *query, const SteppedLeg *leg, Point *wall)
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
            return find_wall(query, swept, wall);
        }
    }
    return false;
}

/* A straight leg is one box. A diagonal one is tried at every quarter of a tile. */
static bool leg_meets_wall(TerrainQuery *query, const HoistPlatform *platform, Point from, Point to,
                           Point *wall)
{
    const HoistGrid *grid = &query->map->grid;
    SteppedLeg leg = {bounds_of((HoistBox){from.x, from.y, platform->w, platform->h}),
                      (int64_t)to.x - from.x, (int64_t)to.y - from.y};
    leg.steps = 4 * MAX(llabs(leg.dx) / grid->tile_w, llabs(leg.dy) / grid->tile_h) + 4;
    if (leg.dx != 0 && leg.dy != 0) {
        return step_meets_wall(query, &leg, wall);
    }
    HoistBox swept = swept_box(&leg, 0, leg.steps);
    return terrain_query_is_blocked(query, swept) && find_wall(query, swept, wall);
}

static void check_route(const MapBuilder *builder, TerrainQuery *query, size_t index)
{
    const HoistGrid *grid = &query->map->grid;
    const PlatformData *platform = &query->map->platforms[index];
    size_t legs = platform->speed ? platform->point_count - !platform->loop : 0;
    for (size_t leg = 0; leg < legs; leg++) {
        Point to = platform->points[(leg + 1) % platform->point_count];
        Point wall;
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

void route_warnings_give(const MapBuilder *builder, TerrainQuery *query)
{
    for (size_t i = 0; i < query->map->platform_count; i++) {
        check_route(builder, query, i);
        check_sides(builder, query->map, i);
    }
}

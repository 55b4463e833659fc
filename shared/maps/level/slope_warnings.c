#include "shared/maps/level/slope_warnings.h"

/* A line, one unit wide, that goes out from a slope's top or bottom edge at `x`. It ends just past
 * the slope's bounds, or after a tile. So a ramp with a wall on it counts as covered, although a
 * sliver of its own tile is empty. */
static HoistBox probe_at(const HoistGrid *grid, const Piece *slope, bool upward, HoistUnits x)
{
    Bounds bounds = slope_bounds(slope);
    HoistUnits edge = upward ? slope_top(slope, x, x + 1) : slope_bottom(slope, x, x + 1);
    HoistUnits within = upward ? edge - bounds.min[AXIS_Y] : bounds.max[AXIS_Y] - edge;
    HoistUnits length = MIN(within, grid->tile_h) + 1;
    return (HoistBox){x, upward ? edge - length : edge, 1, length};
}

/* Whether a solid covers the edge at every quarter of a tile along it. */
static bool is_covered(TerrainQuery *query, const Piece *slope, bool upward)
{
    const HoistGrid *grid = &query->map->grid;
    int64_t run = slope->right - slope->left;
    int64_t steps = 4 * run / grid->tile_w + 1;
    for (int64_t step = 0; step <= steps; step++) {
        HoistUnits x = slope->left + (HoistUnits)((run - 1) * step / steps);
        if (!terrain_query_is_blocked(query, probe_at(grid, slope, upward, x))) {
            return false;
        }
    }
    return true;
}

static bool is_buried(TerrainQuery *query, const Piece *slope)
{
    bool is_floor = piece_has_sloping_top(slope);
    bool is_ceiling = piece_has_sloping_bottom(slope) && slope->flags != HOIST_TILE_ONE_WAY;
    return (is_floor || is_ceiling) && (!is_floor || is_covered(query, slope, true)) &&
           (!is_ceiling || is_covered(query, slope, false));
}

static void warn_buried(const MapBuilder *builder, const HoistGrid *grid, Place place,
                        const Piece *slope)
{
    Bounds bounds = slope_bounds(slope);
    bool is_floor = piece_has_sloping_top(slope);
    builder_warn(builder, place,
                 "the %s at column %d, row %d is buried in a wall, so no body can %s it",
                 is_floor ? "ramp" : "sloping ceiling", bounds.min[AXIS_X] / grid->tile_w,
                 bounds.min[AXIS_Y] / grid->tile_h, is_floor ? "stand on" : "touch");
}

/* The slopes of one line share their place, and only the first that is buried is named. Those with
 * no place are cut from Tiled's shapes, which are often sunk in the ground on purpose. */
void slope_warnings_give(const MapBuilder *builder, TerrainQuery *query)
{
    const HoistMap *map = query->map;
    Place named = NOWHERE;
    for (size_t i = 0; i < map->slope_count; i++) {
        Place place = builder->slopes.places[i];
        bool is_named = place.line == named.line && place.column == named.column;
        if (place.line && !is_named && is_buried(query, &map->slopes[i])) {
            warn_buried(builder, &map->grid, place, &map->slopes[i]);
            named = place;
        }
    }
}

/* Questions about the fixed terrain of a map that is being built: tiles, rectangles and slopes. */
#ifndef SHARED_MAPS_LEVEL_TERRAIN_QUERY_H
#define SHARED_MAPS_LEVEL_TERRAIN_QUERY_H

#include "shared/maps/level/piece_tree.h"
#include "shared/sim/area_index.h"
#include "shared/sim/map_data.h"

/* A search examines each piece of terrain that might matter. So that no map can make loading slow,
 * all searches share one budget of work, and find nothing once that is spent. */
typedef struct TerrainQuery {
    const HoistMap *map;
    Piece *pieces;   /* the rectangles, the slopes, and then the platforms as they are at tick 0 */
    AreaIndex index; /* of those */
    PieceTree fixed; /* the rectangles and slopes alone */
    uint32_t *solid_sums; /* built once enough tiles were read to justify it; or NULL */
    int64_t tiles_read;   /* one by one, while there was no `solid_sums` */
    int64_t budget;
} TerrainQuery;

/* Returns false if memory ran out. Call terrain_query_end either way. */
bool terrain_query_begin(TerrainQuery *query, const HoistMap *map);
void terrain_query_end(TerrainQuery *query);

static inline bool terrain_query_is_over_budget(const TerrainQuery *query)
{
    return query->budget <= 0;
}

/* A body that is put at an object is centred, with its feet on the bottom edge. */
HoistBox terrain_query_body_at(const HoistMap *map, HoistBox place);

/* Whether `area` overlaps terrain with any of `flags`. `found`, unless NULL, gets one piece. */
bool terrain_query_overlaps(TerrainQuery *query, HoistBox area, unsigned flags, Piece *found);

/* Whether `area` overlaps solid terrain. Many large areas cost no more than as many small ones. */
bool terrain_query_is_blocked(TerrainQuery *query, HoistBox area);

/* The same, for rectangles and slopes alone. */
bool terrain_query_is_blocked_off_grid(TerrainQuery *query, HoistBox area);

/* Whether nothing but solid tiles lies under `area`, which is at least partly in the grid. */
bool terrain_query_is_walled_in(TerrainQuery *query, HoistBox area);

/* A solid platform that overlaps `area` at tick 0, or NULL. */
const HoistPlatform *terrain_query_solid_platform(const TerrainQuery *query, HoistBox area);

/* Whether a body there is clear of solid terrain and of the map's sides. */
bool terrain_query_has_space(TerrainQuery *query, HoistBox body);

/* Finds the least move, of a tile or the body's own size at most, that gives a body space. It
 * moves up no more than a tile. */
bool terrain_query_find_space(TerrainQuery *query, HoistBox body, Point *move);

/* Finds the least move up or down, `reach` at most, that stands a body with space on ground, or on
 * a platform as it is at tick 0. */
bool terrain_query_find_ground(TerrainQuery *query, HoistBox body, HoistUnits reach,
                               HoistUnits *move);

/* Finds a safe place for a body to stand, on the leftmost ground with space to walk. */
bool terrain_query_find_start(TerrainQuery *query, HoistBox *body);

#endif

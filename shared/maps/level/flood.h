/* Finds everywhere that a body could get to if it could fly. The answer errs toward yes, so a place
 * that it does not reach is one that no player can. */
#ifndef SHARED_MAPS_LEVEL_FLOOD_H
#define SHARED_MAPS_LEVEL_FLOOD_H

#include "shared/maps/level/terrain_query.h"

/* The positions of a body's top-left corner are divided into cells. A cell is closed if the part
 * of the body that all of its positions share overlaps a barrier. */
typedef struct Flood {
    TerrainQuery *query;
    const bool *is_wall; /* for each platform, whether it always blocks */
    unsigned barriers;   /* the flags of the terrain that cannot be crossed */
    Point origin, step;  /* the first cell's corner, and each cell's size */
    int32_t columns, rows;
    uint8_t *cells;
    uint32_t *pending; /* cells that were reached, whose neighbours were not yet tried */
} Flood;

/* Returns false if the map is too large, or memory ran out. Call flood_end either way. */
bool flood_begin(Flood *flood, TerrainQuery *query, const bool *is_wall);
void flood_end(Flood *flood);

/* Forgets all that was reached, and sets the barriers. */
void flood_clear(Flood *flood, unsigned barriers);

/* Adds all that can be reached from a body's box. */
void flood_spread(Flood *flood, HoistBox body);

/* Whether a body that was reached can touch `area`. */
bool flood_touches(const Flood *flood, HoistBox area);

#endif

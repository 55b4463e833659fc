/* Lays down what is solid, one-way or a hazard. */
#ifndef SHARED_MAPS_TILED_COLLISION_H
#define SHARED_MAPS_TILED_COLLISION_H

#include "shared/maps/tiled/compiler.h"

/* What a piece of terrain is. */
typedef struct Terrain {
    uint8_t flag;      /* one HOIST_TILE_ flag */
    uint16_t material; /* from materials_use, or 0 */
} Terrain;

/* Lays an area, as tiles of the grid if it can, and otherwise as it is. */
int collision_add(Compiler *compiler, Area area, Terrain terrain);

/* Lays one tile of the grid, by the grid's own column and row. An ordinary material does not
 * replace another. */
int collision_paint(Compiler *compiler, int64_t column, int64_t row, Terrain terrain);

/* Refuses an area that is further out than a map allows. */
int collision_check_reach(const Compiler *compiler, Area area);

/* Counts work against its limit. */
int collision_count_work(Compiler *compiler, size_t amount);

/* Joins the rectangles that meet side to side, and hands them to the builder. */
int collision_finish(Compiler *compiler);

/* An area, in the compiled map's coordinates. */
HoistBox collision_box(const Compiler *compiler, Area area);

#endif

/* Lays down what is solid, one-way or a hazard. */
#ifndef SHARED_MAPS_TILED_COLLISION_H
#define SHARED_MAPS_TILED_COLLISION_H

#include "shared/maps/tiled/compiler.h"

/* Gives an area a flag, as tiles of the grid if it can, and otherwise as it is. */
int collision_add(Compiler *compiler, Area area, uint8_t flag);

/* Adds a flag to one tile of the grid, by the grid's own column and row. */
void collision_paint(Compiler *compiler, int64_t column, int64_t row, uint8_t flag);

/* Counts work against its limit. */
int collision_count_work(Compiler *compiler, size_t amount);

/* Joins the rectangles that meet side to side, and hands them to the builder. */
int collision_finish(Compiler *compiler);

/* An area, in the compiled map's coordinates. */
HoistBox collision_box(const Compiler *compiler, Area area);

#endif

/* Draws what never moves: tiles, rectangles, slopes and ladders. */
#ifndef CLIENT_SVG_TERRAIN_H
#define CLIENT_SVG_TERRAIN_H

#include "client/svg/sheet.h"

void draw_terrain(Sheet *sheet);

/* The mark of a material's first effect, or `plain` if it has none. */
Mark material_mark(const HoistMap *map, size_t material, Mark plain);

#endif

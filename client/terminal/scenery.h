/* The sky, the hills and the terrain, in half-block cells. */
#ifndef CLIENT_TERMINAL_SCENERY_H
#define CLIENT_TERMINAL_SCENERY_H

#include "client/terminal/renderer.h"

void scenery_draw(const DrawTarget *target, const Raster *raster);

/* The colour of a spring, a belt or ice, at `depth` dots below its top. */
Color scenery_surface_color(const DrawTarget *target, Surface surface, int x, int depth);

#endif

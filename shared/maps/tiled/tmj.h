/* Reads Tiled's JSON, old and new, as the TMX elements that it stands for. */
#ifndef SHARED_MAPS_TILED_TMJ_H
#define SHARED_MAPS_TILED_TMJ_H

#include "shared/maps/tiled/fill.h"

/* Passes a whole file to the filler, and returns the filler's status. */
int tmj_read(Filler *filler, const char *text, size_t size);

#endif

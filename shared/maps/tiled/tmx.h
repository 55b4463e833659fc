/* Reads Tiled's XML. Expat opens nothing by itself, and no handler here does it for it, so the
 * DTD that old maps name is never fetched. */
#ifndef SHARED_MAPS_TILED_TMX_H
#define SHARED_MAPS_TILED_TMX_H

#include "shared/maps/tiled/fill.h"

/* Passes a whole file to the filler, and returns the filler's status. */
int tmx_read(Filler *filler, const char *text, size_t size);

/* Whether the root element is a map's. It is `presumed` if that is none of Tiled's. */
bool tmx_is_map(const char *text, size_t size, bool presumed);

#endif

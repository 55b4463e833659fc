/* Reads a map and the tilesets and templates that it refers to, and gives each object what it
 * inherits from them. */
#ifndef SHARED_MAPS_TILED_REFERENCES_H
#define SHARED_MAPS_TILED_REFERENCES_H

#include "shared/maps/tiled/loader.h"

/* Loads the loader's files[0] from `data`, and then the rest. */
int references_load(Loader *loader, const char *path, const void *data, size_t size);

#endif

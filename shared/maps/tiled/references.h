/* Reads a map and the tilesets and templates that it refers to, and gives each object what it
 * inherits from them. */
#ifndef SHARED_MAPS_TILED_REFERENCES_H
#define SHARED_MAPS_TILED_REFERENCES_H

#include "shared/maps/tiled/loader.h"

/* Loads the loader's files[0] from `data`, and then the rest. */
int references_load(Loader *loader, const char *path, const void *data, size_t size);

/* Finds the file of this kind that `from` refers to at `line`, and loads it the first time. */
int references_follow(Loader *loader, const TiledFile *from, uint32_t line, const char *kind,
                      const char *reference, const TiledFile **found);

/* The same, for a file that a map can do without. If it cannot be read, `found` is NULL, and there
 * is a warning that ends with `outcome`. */
int references_try(Loader *loader, const TiledFile *from, uint32_t line, const char *kind,
                   const char *reference, const char *outcome, const TiledFile **found);

#endif

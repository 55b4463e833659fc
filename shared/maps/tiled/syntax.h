/* Chooses between Tiled's two syntaxes, XML and JSON. A file's first character says which it is in,
 * whatever its name. */
#ifndef SHARED_MAPS_TILED_SYNTAX_H
#define SHARED_MAPS_TILED_SYNTAX_H

#include "shared/maps/tiled/loader.h"

/* Fills a file's model from the whole of its text. */
int syntax_read(Loader *loader, TiledFile *file, const char *text, size_t size);

/* Whether a file is meant as a map, however broken. `presumed` is what its name suggests. */
bool syntax_is_map(const char *text, size_t size, bool presumed);

#endif

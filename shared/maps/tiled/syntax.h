/* Chooses between Tiled's two syntaxes, XML and JSON. A file's first character says which it is in,
 * whatever its name. */
#ifndef SHARED_MAPS_TILED_SYNTAX_H
#define SHARED_MAPS_TILED_SYNTAX_H

#include "shared/maps/tiled/fill.h"

/* Passes a whole file to the filler, and returns the filler's status. */
int syntax_read(Filler *filler, const char *text, size_t size);

/* Whether a file is meant as a map, however broken. `presumed` is what its name suggests. */
bool syntax_is_map(const char *text, size_t size, bool presumed);

#endif

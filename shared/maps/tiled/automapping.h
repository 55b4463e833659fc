/* Recognises the maps in which Tiled keeps its automapping rules. They often lie among levels. */
#ifndef SHARED_MAPS_TILED_AUTOMAPPING_H
#define SHARED_MAPS_TILED_AUTOMAPPING_H

#include <stdbool.h>
#include <stddef.h>

/* Whether a file is a map that Tiled would accept as rules. It opens no other file. */
bool automapping_is_rules_map(const void *data, size_t size);

#endif

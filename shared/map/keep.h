/* Copies what the builder is given into memory that outlasts the caller's. */
#ifndef SHARED_MAP_KEEP_H
#define SHARED_MAP_KEEP_H

#include "shared/map/arena.h"
#include "shared/map/builder_data.h"

/* Returns the copy, or NULL if memory ran out. */
void *keep_bytes(Arena **arena, const void *data, size_t size);

/* Replaces a string of the caller's with the map's own copy. Names are made plain. */
int keep_text(MapBuilder *builder, Place place, const char **text, bool is_name);

/* Replaces an object's properties with the map's own copies, in order of name. */
int keep_properties(MapBuilder *builder, Place place, ObjectData *object);

/* Notes where the item at `index` came from. Returns false if memory ran out. */
bool keep_place(MapBuilder *builder, Origins *origins, size_t index, Place place);

#endif

/* Reads the keys that say what a tile, a slope or a platform is made of. */
#ifndef SHARED_MAPS_LEVEL_SURFACE_KEYS_H
#define SHARED_MAPS_LEVEL_SURFACE_KEYS_H

#include "shared/map/materials.h"

/* The keys' names, to put in the lists of the things that take them. */
#define MATERIAL_KEYS "bounce", "belt", "grip"
#define SURFACE_KEYS "kind", MATERIAL_KEYS

/* What a piece of fixed terrain is made of. */
typedef struct Surface {
    uint8_t flags; /* one HOIST_TILE_ flag */
    HoistMaterial material;
} Surface;

#define ORDINARY_SURFACE ((Surface){HOIST_TILE_SOLID, ORDINARY_MATERIAL})

/* Sets one of MATERIAL_KEYS from its text. */
int material_set(const MapBuilder *builder, HoistMaterial *material, Place place, const char *key,
                 const char *value);

/* Sets one of SURFACE_KEYS from its text. */
int surface_set(const MapBuilder *builder, Surface *surface, Place place, const char *key,
                const char *value);

/* Warns of keys that can have no effect on a surface of its kind. */
void surface_check(const MapBuilder *builder, const Surface *surface, Place place);

#endif

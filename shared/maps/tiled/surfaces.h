/* Finds the material of a layer, a tile, an object or a platform. A game may have properties of its
 * own with these names, so one that Hoist cannot use is ignored, with a warning. */
#ifndef SHARED_MAPS_TILED_SURFACES_H
#define SHARED_MAPS_TILED_SURFACES_H

#include "shared/maps/tiled/compiler.h"

/* The material that `makeup` makes of `base`. `subject` is NULL for the present layer itself. */
HoistMaterial surfaces_read(Compiler *compiler, const Subject *subject, const Makeup *makeup,
                            HoistMaterial base);

/* The index of a material in the map, or 0 if the map has no room for it. */
int surfaces_use(Compiler *compiler, const Subject *subject, HoistMaterial material,
                 uint16_t *index);

/* Both of those, for a thing in the present layer. */
int surfaces_find(Compiler *compiler, const Subject *subject, const Makeup *makeup,
                  uint16_t *index);

#endif

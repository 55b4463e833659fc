/* The materials of a map that is being built. A material is added before anything that has it. */
#ifndef SHARED_MAP_MATERIALS_H
#define SHARED_MAP_MATERIALS_H

#include "shared/map/builder.h"

#define ORDINARY_MATERIAL ((HoistMaterial){.grip = HOIST_FULL_GRIP})

/* Gives a material the next index, even if the map has one like it. */
int materials_add(MapBuilder *builder, Place place, HoistMaterial material);

/* Finds the index of a material, which is added if the map has none like it. */
int materials_use(MapBuilder *builder, Place place, HoistMaterial material, uint16_t *index);

/* Gives the material at `index` to `count` tiles, from the one at `first` in reading order. They
 * must be within the grid. */
int materials_set_tiles(MapBuilder *builder, size_t first, size_t count, uint16_t index);

static inline bool materials_equal(HoistMaterial a, HoistMaterial b)
{
    return a.bounce == b.bounce && a.belt == b.belt && a.grip == b.grip;
}

#endif

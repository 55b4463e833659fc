/* What a box touches: the ground under it, and the walls beside it. */
#ifndef SHARED_SIM_CONTACT_H
#define SHARED_SIM_CONTACT_H

#include "shared/sim/obstacles.h"
#include "shared/sim/terrain.h"

static inline unsigned side_toward(int direction)
{
    return direction < 0 ? HOIST_SIDE_LEFT : HOIST_SIDE_RIGHT;
}

/* All that the feet of a box are exactly on. */
typedef struct Ground {
    bool walkable;  /* some of it is */
    unsigned steep; /* the HOIST_SIDE_ flags of the corners that are on slopes too steep to walk */
    /* Of the walkable part: its best bounce and its best grip. The fastest belt to the left and the
     * fastest to the right are summed, so no belt counts twice. */
    HoistMaterial material;
    /* Of the walkable part, the steepest that rises to the right less the steepest that falls. */
    int32_t gradient;
} Ground;

Ground ground_under(const Obstacles *obstacles, Bounds box);

/* Whether all the terrain that the feet are on, and there must be some, is too steep to stand on.
 */
bool terrain_is_steep(const HoistMap *map, const Bounds *box, unsigned floors);

/* Whether the feet are on terrain that has one of the flags `floors`, and that they can stand on.
 */
static inline bool terrain_supports(const HoistMap *map, const Bounds *box, unsigned floors)
{
    return terrain_sweep(map, box, AXIS_Y, 1, floors) == 0 &&
           !(map->index->has_steep_slopes && terrain_is_steep(map, box, floors));
}

/* How far a walkable slope that the box stands on falls away below its feet, or 0. */
HoistUnits ground_depth(const Obstacles *obstacles, Bounds box);

/* The HOIST_SIDE_ flags of the sides on which it is flush with a solid, upright wall. The map's
 * edges do not count. */
unsigned walls_beside(const Obstacles *obstacles, Bounds box);

/* Whether a box that falls by `dy` meets a slope too steep to stand on. If so, `dx` is how far it
 * must go sideways to slide down that, which is 0 if it is wedged. */
bool ground_slide(const Obstacles *obstacles, Bounds box, HoistUnits dy, HoistUnits *dx);

#endif

/* Keeps stacks together while corrections are blended away. Each body is drawn off its place by an
 * amount of its own, which would leave one that stands on another floating, or sunk into it. */
#ifndef CLIENT_VIEW_STACKS_H
#define CLIENT_VIEW_STACKS_H

#include <hoist/world.h>

/* How far from its place in the world a body is drawn. */
typedef struct DrawOffset {
    HoistUnits x, y;
} DrawOffset;

/* Changes the offsets, which are by id, so that each body that stands on another is drawn on it. */
void stacks_align(const HoistWorld *world, DrawOffset offsets[HOIST_MAX_BODIES]);

#endif

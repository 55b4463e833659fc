/* Merges slopes that continue one another in a straight line. A body that jumps up through a
 * one-way ramp would otherwise come to rest on the top corner of each piece. */
#ifndef SHARED_MAPS_TILED_SLOPE_MERGE_H
#define SHARED_MAPS_TILED_SLOPE_MERGE_H

#include <hoist/motion.h>

/* Rewrites valid slopes in place, and returns how many are left. Neither the result nor its order
 * depends on the order that they came in. */
size_t slope_merge(HoistSlope *slopes, size_t count);

#endif

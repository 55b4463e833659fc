/* The search's heuristic: about how long a body still needs to reach the target, by the quickest
 * way through the tiles. It rules nothing out, so a wrong estimate only slows the search. */
#ifndef CLIENT_SOLVER_ESTIMATE_H
#define CLIENT_SOLVER_ESTIMATE_H

#include "shared/sim/bounds.h"

#include <hoist/map.h>

enum { COST_PER_TICK = 64, COST_MAX = 1 << 28 };

typedef struct Estimate {
    const HoistMap *map;
    Bounds *targets;
    size_t target_count;
    uint32_t *costs; /* from each tile's middle. NULL if the map is too large: a line is used */
    int64_t run_speed, rise_speed, fall_speed;
} Estimate;

/* The map must have an object of this role, and outlive the estimate. It takes up to a quarter of
 * `memory` bytes. False if memory ran out; free it even so. */
bool estimate_init(Estimate *estimate, const HoistMap *map, HoistRole target, size_t memory);
void estimate_free(Estimate *estimate);

/* The bytes that it holds. */
size_t estimate_memory(const Estimate *estimate);

/* The cost from here, up to COST_MAX. */
uint32_t estimate_cost(const Estimate *estimate, HoistBox body);

/* The same from the middle of the body's tile, so that all places in a tile are equal. */
uint32_t estimate_tile_cost(const Estimate *estimate, HoistBox body);

/* The straight distance between the body and the nearest target. */
HoistUnits estimate_gap(const Estimate *estimate, HoistBox body);

#endif

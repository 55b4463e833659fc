/* Says which worlds a search takes for the same state. Without such merging it would never end,
 * since no two ticks have the same world. */
#ifndef CLIENT_SOLVER_STATE_KEY_H
#define CLIENT_SOLVER_STATE_KEY_H

#include <hoist/world.h>

/* How finely a search tells states apart. */
typedef struct Resolution {
    int ticks;         /* between two choices of buttons */
    HoistUnits cell;   /* positions are rounded to this */
    HoistUnits vx, vy; /* and speeds to these */
    HoistUnits reach;  /* a platform counts if its route comes this near to the player */
} Resolution;

/* Hashes of the player, the crates, the switches, and the platforms that count. */
typedef struct StateKey {
    uint64_t rounded;
    uint64_t exact; /* of the same things, to tell whether anything is changing */
} StateKey;

Resolution resolution_for(const HoistMap *map, int cells_per_tile, int ticks);

/* The world's first body is the player. */
StateKey state_key(const HoistWorld *world, const Resolution *resolution);

#endif

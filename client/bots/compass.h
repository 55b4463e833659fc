/* How far each tile of a map is from its goal, along the ways that a body could plausibly go. It
 * is only a sense of direction: whether a jump works is for the physics to say. */
#ifndef CLIENT_BOTS_COMPASS_H
#define CLIENT_BOTS_COMPASS_H

#include <hoist/map.h>

enum { COMPASS_STEP = 2 /* the distance of walking one tile */, COMPASS_FAR = 1 << 24 };

typedef struct Compass {
    const HoistGrid *grid;
    int32_t *distances; /* for each tile. NULL if the map is too large to survey */
} Compass;

/* The map must outlive the compass. False if memory ran out. */
bool compass_survey(Compass *compass, const HoistMap *map);
void compass_free(Compass *compass);

/* The index of the tile that a body's feet are in, or of the nearest. */
int32_t compass_tile(const Compass *compass, HoistBox body);

/* COMPASS_FAR where no way is known. */
int32_t compass_distance(const Compass *compass, HoistBox body);

#endif

/* The limits of a map, within which no integer of the simulation overflows. The builder and the
 * decoder enforce them. Lengths are in units, and each limit is itself allowed. */
#ifndef SHARED_SIM_LIMITS_H
#define SHARED_SIM_LIMITS_H

#include <hoist/world.h>

enum {
    /* The grid's width and height (2,097,152 pixels). Every edge of a rectangle, of an object, and
     * of a platform at each of its points lies from -LIMIT_EXTENT to LIMIT_EXTENT. */
    LIMIT_EXTENT = 1 << 29,

    LIMIT_GRID_SIDE = 1 << 16, /* columns, and rows; at least 1 */
    LIMIT_TILES = 1 << 26,     /* columns times rows */
    LIMIT_TILE_MIN = HOIST_PIXEL,
    LIMIT_TILE_MAX = 1024 * HOIST_PIXEL,

    /* A body is at least one unit each way, and no wider than the grid. */
    LIMIT_BODY_SIZE = 4096 * HOIST_PIXEL,
    LIMIT_BODY_TILES = 64, /* the same, in tiles */

    LIMIT_SPEED = 1 << 24,   /* of bodies, tunings and platforms: 65,536 pixels a second; from 0 */
    LIMIT_GRAVITY = 1 << 28, /* from 0 */

    LIMIT_RECTS = 1 << 20,   /* each at least one unit each way */
    LIMIT_OBJECTS = 1 << 18, /* an object may have a size of 0 */
    LIMIT_PLATFORMS = 1 << 14,
    LIMIT_SLOPES = 1 << 18,                            /* each as slope_is_valid says */
    LIMIT_LADDERS = 1 << 18,                           /* each at least one unit each way */
    LIMIT_CRATES = HOIST_MAX_BODIES - HOIST_MAX_SEATS, /* each as terrain_allows_box says */
    LIMIT_SWITCHES = 1024,                             /* each at least one unit each way */
    LIMIT_SWITCH_LINKS = 8192, /* platforms that switches name, over all switches */
    LIMIT_MATERIALS = 255,     /* besides the ordinary one */

    LIMIT_GRIP_MIN = HOIST_FULL_GRIP / 20,
    LIMIT_MAX_SLOPE = 89 * HOIST_DEGREE,     /* from 0 */
    LIMIT_STEP_UP = 4096 * HOIST_PIXEL,      /* from 0 */
    LIMIT_AIR_JUMPS = 255,                   /* from 0 */
    LIMIT_DASH_TICKS = 60 * HOIST_TICK_RATE, /* from 0 */

    /* A platform is at least one unit each way. Its phase is below PHASE_WHOLE. Its head start is
     * from 0 to the length of its first leg. Its points may repeat. */
    LIMIT_PLATFORM_SIZE = 65536 * HOIST_PIXEL,
    LIMIT_POINTS = 1024,                  /* of one platform; at least 1 */
    LIMIT_MAP_POINTS = 1 << 18,           /* of all platforms together */
    LIMIT_TICKS = 3600 * HOIST_TICK_RATE, /* a wait, and each of the times of crumbling; from 0 */
    PHASE_WHOLE = 1 << 16
};

#endif

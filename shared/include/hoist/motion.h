/* Stateless box motion through a grid of tiles, for games that move boxes of their own.
 * The world step is built on the same sweep. */
#ifndef HOIST_MOTION_H
#define HOIST_MOTION_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a tile is. The upper five bits are free for games. */
enum {
    HOIST_TILE_SOLID = 1,   /* blocks on every side */
    HOIST_TILE_ONE_WAY = 2, /* stops only what falls onto its top edge */
    HOIST_TILE_HAZARD = 4   /* kills a body that touches it */
};

/* The sides of a box. */
enum {
    HOIST_SIDE_LEFT = 1,  /* toward smaller x */
    HOIST_SIDE_RIGHT = 2, /* toward larger x */
    HOIST_SIDE_TOP = 4,   /* toward smaller y */
    HOIST_SIDE_BOTTOM = 8 /* toward larger y */
};

/* Options of a move. */
enum { HOIST_MOVE_DROP = 1 /* pass through one-way tiles */ };

/* How far from 0 a delta, an edge of a box, or the far edge of a grid may be: 2,097,152 pixels. */
enum { HOIST_MOTION_RANGE = 1 << 29 };

/* A grid of tiles whose top-left corner is at (0, 0). All outside it is empty. This struct will
 * never gain a field, so it has no `size`. */
typedef struct HoistGrid {
    int32_t columns, rows;     /* the size in tiles */
    HoistUnits tile_w, tile_h; /* the size of one tile */
    const uint8_t *tiles;      /* columns * rows of HOIST_TILE_ flags, row by row */
} HoistGrid;

/* Moves `box` by (dx, dy): along X and then along Y, each time stopping against the first tile or
 * box of `solids` in its way. Anything that the box already overlaps does not block it.
 *
 * One exception lets a box ride a rising platform. If dy is positive, and the box overlaps one of
 * `solids` whose top is in the box's lower half, it is first lifted onto that, if there is space.
 *
 * Returns the HOIST_SIDE_ flags of the sides on which it was blocked. If a box is empty, or
 * anything is beyond HOIST_MOTION_RANGE, it returns HOIST_ERROR_ARGUMENT and moves nothing. */
HOIST_API int hoist_box_move(HoistBox *box, HoistUnits dx, HoistUnits dy, const HoistGrid *grid,
                             const HoistBox *solids, size_t solid_count, unsigned options);

/* Whether a probe of one pixel just below `box` collides: with a solid tile, one of `solids`, or
 * the top edge of a one-way tile. False for arguments that hoist_box_move would refuse. */
HOIST_API bool hoist_box_is_on_ground(HoistBox box, const HoistGrid *grid, const HoistBox *solids,
                                      size_t solid_count, unsigned options);

/* The union of the flags of all tiles that `box` overlaps. */
HOIST_API unsigned hoist_box_touched_flags(HoistBox box, const HoistGrid *grid);

/* Whether the tile under a point is solid. One-way tiles are not. */
HOIST_API bool hoist_grid_is_solid_at(const HoistGrid *grid, HoistUnits x, HoistUnits y);

#ifdef __cplusplus
}
#endif

#endif

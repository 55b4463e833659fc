/* The public box motion: checks what the caller gave, and runs the sweeps of the world step. */
#include <hoist/motion.h>

#include "shared/sim/grid.h"

/* What a box moves among. */
typedef struct Obstacles {
    Grid grid;
    const HoistBox *solids;
    size_t solid_count;
} Obstacles;

static bool in_range(int64_t value)
{
    return value >= -HOIST_MOTION_RANGE && value <= HOIST_MOTION_RANGE;
}

static bool box_is_valid(HoistBox box)
{
    return box.w > 0 && box.h > 0 && in_range(box.x) && in_range(box.y) &&
           in_range((int64_t)box.x + box.w) && in_range((int64_t)box.y + box.h);
}

static bool grid_is_valid(const HoistGrid *grid)
{
    return grid && grid->columns >= 0 && grid->rows >= 0 && grid->tile_w > 0 && grid->tile_h > 0 &&
           (grid->tiles || grid->columns == 0 || grid->rows == 0) &&
           in_range((int64_t)grid->columns * grid->tile_w) &&
           in_range((int64_t)grid->rows * grid->tile_h);
}

static bool solids_are_valid(const HoistBox *solids, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!solids || !box_is_valid(solids[i])) {
            return false;
        }
    }
    return true;
}

static HoistUnits sweep(const Obstacles *obstacles, Bounds box, Axis axis, HoistUnits delta,
                        unsigned flags)
{
    delta = grid_sweep(&obstacles->grid, &box, axis, delta, flags);
    for (size_t i = 0; i < obstacles->solid_count; i++) {
        delta = bounds_sweep(box, axis, delta, bounds_of(obstacles->solids[i]));
    }
    return delta;
}

/* Lifts the box onto the highest solid that has risen into its lower half, where there is space. */
static Bounds lifted(const Obstacles *obstacles, Bounds box)
{
    HoistUnits clear =
        sweep(obstacles, box, AXIS_Y, -bounds_size(box, AXIS_Y) / 2, HOIST_TILE_SOLID);
    HoistUnits lift = 0;
    for (size_t i = 0; i < obstacles->solid_count; i++) {
        Bounds solid = bounds_of(obstacles->solids[i]);
        HoistUnits needed = solid.min[AXIS_Y] - box.max[AXIS_Y];
        if (bounds_overlap(box, solid) && needed >= clear) {
            lift = MIN(lift, needed);
        }
    }
    return bounds_moved(box, AXIS_Y, lift);
}

int hoist_box_move(HoistBox *box, HoistUnits dx, HoistUnits dy, const HoistGrid *grid,
                   const HoistBox *solids, size_t solid_count, unsigned options)
{
    if (!box || !box_is_valid(*box) || !in_range(dx) || !in_range(dy) || !grid_is_valid(grid) ||
        !solids_are_valid(solids, solid_count)) {
        return HOIST_ERROR_ARGUMENT;
    }
    Obstacles obstacles = {grid_of(grid), solids, solid_count};
    Bounds at = dy > 0 ? lifted(&obstacles, bounds_of(*box)) : bounds_of(*box);
    int sides = 0;

    HoistUnits moved = sweep(&obstacles, at, AXIS_X, dx, HOIST_TILE_SOLID);
    at = bounds_moved(at, AXIS_X, moved);
    if (moved != dx) {
        sides |= dx < 0 ? HOIST_SIDE_LEFT : HOIST_SIDE_RIGHT;
    }
    unsigned flags = dy > 0 ? grid_floor_flags(options & HOIST_MOVE_DROP) : HOIST_TILE_SOLID;
    moved = sweep(&obstacles, at, AXIS_Y, dy, flags);
    if (moved != dy) {
        sides |= dy < 0 ? HOIST_SIDE_TOP : HOIST_SIDE_BOTTOM;
    }
    *box = bounds_box(bounds_moved(at, AXIS_Y, moved));
    return sides;
}

bool hoist_box_is_on_ground(HoistBox box, const HoistGrid *grid, const HoistBox *solids,
                            size_t solid_count, unsigned options)
{
    if (!box_is_valid(box) || !grid_is_valid(grid) || !solids_are_valid(solids, solid_count)) {
        return false;
    }
    Bounds probe = bounds_of((HoistBox){box.x, box.y + box.h, box.w, HOIST_PIXEL});
    for (size_t i = 0; i < solid_count; i++) {
        if (bounds_overlap(probe, bounds_of(solids[i]))) {
            return true;
        }
    }
    Grid tiles = grid_of(grid);
    Bounds at = bounds_of(box);
    unsigned floors = grid_floor_flags(options & HOIST_MOVE_DROP);
    return (grid_flags(&tiles, &probe) & HOIST_TILE_SOLID) ||
           grid_sweep(&tiles, &at, AXIS_Y, HOIST_PIXEL, floors) < HOIST_PIXEL;
}

unsigned hoist_box_touched_flags(HoistBox box, const HoistGrid *grid)
{
    if (box.w <= 0 || box.h <= 0 || !grid_is_valid(grid)) {
        return 0;
    }
    Grid tiles = grid_of(grid);
    Bounds area = bounds_of_any(box);
    return grid_flags(&tiles, &area);
}

bool hoist_grid_is_solid_at(const HoistGrid *grid, HoistUnits x, HoistUnits y)
{
    return hoist_box_touched_flags((HoistBox){x, y, 1, 1}, grid) & HOIST_TILE_SOLID;
}

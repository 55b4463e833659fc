#include "shared/sim/obstacles.h"

#include "shared/sim/terrain.h"

typedef struct Visit {
    Bounds area;
    unsigned flags;
    PieceVisitor *visit;
    void *user;
} Visit;

static void visit_box(const Visit *visit, Bounds box, unsigned flags, uint16_t material)
{
    if ((flags & visit->flags) && bounds_overlap(box, visit->area)) {
        HoistUnits top = box.min[AXIS_Y];
        HoistUnits bottom = box.max[AXIS_Y];
        visit->visit(visit->user, &(HoistSlope){box.min[AXIS_X],
                                                box.max[AXIS_X],
                                                {top, top},
                                                {bottom, bottom},
                                                (uint16_t)flags,
                                                material});
    }
}

static void visit_slope(const Visit *visit, const HoistSlope *slope)
{
    if ((slope->flags & visit->flags) && bounds_overlap(slope_bounds(slope), visit->area)) {
        visit->visit(visit->user, slope);
    }
}

static void visit_tiles(const Visit *visit, const Grid *grid, const uint8_t *materials)
{
    GridSpan columns = grid_span_under(grid, &visit->area, AXIS_X);
    GridSpan rows = grid_span_under(grid, &visit->area, AXIS_Y);
    HoistUnits w = grid->lines[AXIS_X].size;
    HoistUnits h = grid->lines[AXIS_Y].size;
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            size_t at = (size_t)row * ((size_t)grid->lines[AXIS_X].last + 1) + (size_t)column;
            if (grid->tiles[at] & visit->flags) {
                visit_box(visit, bounds_of((HoistBox){column * w, row * h, w, h}), grid->tiles[at],
                          materials ? materials[at] : 0);
            }
        }
    }
}

static void visit_shapes(const Visit *visit, const HoistMap *map)
{
    AreaSearch search = area_search(&map->index->shapes, visit->area);
    for (const AreaItem *shape; (shape = area_next(&search));) {
        const HoistSlope *slope = shape_slope(map, shape);
        if (slope) {
            visit_slope(visit, slope);
        } else {
            visit_box(visit, shape->box, shape_rect_flags(shape), shape_rect_material(shape));
        }
    }
}

static void visit_platforms(const Visit *visit, const HoistMap *map, const Nearby *platforms)
{
    for (size_t i = 0; i < platforms->count; i++) {
        const PlatformMotion *platform = platforms->items[i];
        visit_box(visit, platform->to, platform->solid ? HOIST_TILE_SOLID : HOIST_TILE_ONE_WAY,
                  map->platforms[platform->index].info.material);
    }
}

void obstacles_visit(const Obstacles *obstacles, Bounds area, PieceVisitor *visit, void *user)
{
    const HoistMap *map = obstacles->map;
    Visit each = {area, obstacles->floors, visit, user};
    if (obstacles->grid) {
        visit_tiles(&each, obstacles->grid, map ? map->tile_materials : NULL);
    }
    if (map) {
        visit_shapes(&each, map);
    }
    if (map && obstacles->platforms) {
        visit_platforms(&each, map, obstacles->platforms);
    }
    for (size_t i = 0; i < obstacles->solid_count; i++) {
        visit_box(&each, bounds_of(obstacles->solids[i]), HOIST_TILE_SOLID, 0);
    }
    for (size_t i = 0; i < obstacles->slope_count; i++) {
        visit_slope(&each, &obstacles->slopes[i]);
    }
}

typedef struct Sweep {
    Bounds box;
    Axis axis;
    HoistUnits delta;
} Sweep;

static void sweep_piece(void *user, const HoistSlope *piece)
{
    Sweep *sweep = user;
    if ((piece->flags & HOIST_TILE_SOLID) || (sweep->axis == AXIS_Y && sweep->delta > 0)) {
        sweep->delta = slope_sweep(piece, sweep->box, sweep->axis, sweep->delta);
    }
}

HoistUnits obstacles_sweep(const Obstacles *obstacles, Bounds box, Axis axis, HoistUnits delta)
{
    if (obstacles->map) {
        delta = terrain_sweep_edges(obstacles->map, &box, axis, delta);
    }
    Sweep sweep = {box, axis, delta};
    obstacles_visit(obstacles, bounds_swept(box, axis, delta), sweep_piece, &sweep);
    return sweep.delta;
}

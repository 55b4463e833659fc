#include "shared/maps/tiled/contour_terrain.h"

#include <stdlib.h>

#include "shared/maps/tiled/curves.h"
#include "shared/maps/tiled/slope_merge.h"
#include "shared/maps/tiled/trapezoids.h"
#include "shared/sim/limits.h"

/* A polygon that does not cross itself is cut into far fewer pieces than this. */
enum { MAX_PIECES = 8 * TILED_MAX_POINTS };

typedef struct Target {
    Compiler *compiler;
    Terrain terrain;
} Target;

bool contour_terrain_can_slope(Compiler *compiler)
{
    if (compiler->slope_count == LIMIT_SLOPES && !compiler->slopes_ran_out) {
        char label[LABEL_CAPACITY];
        builder_warn(&compiler->builder, notes_place(&compiler->notes, NULL, label),
                     "the map has more than the limit of %d slopes, so each of the rest became "
                     "the box around it",
                     LIMIT_SLOPES);
        compiler->slopes_ran_out = true;
    }
    return !compiler->slopes_ran_out;
}

static int keep_slope(Compiler *compiler, Trapezoid piece, Terrain terrain)
{
    if (!array_reserve(&compiler->slopes, &compiler->slope_capacity, compiler->slope_count + 1,
                       sizeof(HoistSlope))) {
        return out_of_memory(compiler->builder.error);
    }
    Vertex origin = compiler->origin;
    compiler->slopes[compiler->slope_count++] = (HoistSlope){
        (HoistUnits)(piece.left - origin.x),
        (HoistUnits)(piece.right - origin.x),
        {(HoistUnits)(piece.top[0] - origin.y), (HoistUnits)(piece.top[1] - origin.y)},
        {(HoistUnits)(piece.bottom[0] - origin.y), (HoistUnits)(piece.bottom[1] - origin.y)},
        terrain.flag,
        terrain.material};
    compiler->has_floor |= terrain.flag != HOIST_TILE_HAZARD;
    return HOIST_OK;
}

static int add_trapezoid(void *user, Trapezoid piece);

/* Halves a piece that is too large for a slope, or takes out the rectangle in its middle. */
static int add_in_parts(Target *target, Trapezoid piece)
{
    int64_t upper = MAX(piece.top[0], piece.top[1]);
    int64_t lower = MIN(piece.bottom[0], piece.bottom[1]);
    Trapezoid parts[3] = {piece, piece, piece};
    size_t count = 0;
    if (lower - upper > HOIST_MAX_SLOPE_SIZE / 2) {
        parts[0].bottom[0] = parts[0].bottom[1] = parts[1].top[0] = parts[1].top[1] = upper;
        parts[1].bottom[0] = parts[1].bottom[1] = parts[2].top[0] = parts[2].top[1] = lower;
        count = 3;
    } else if (piece.right - piece.left > 1) {
        int64_t middle = piece.left + (piece.right - piece.left) / 2;
        parts[0] = trapezoid_between(piece, piece.left, middle);
        parts[1] = trapezoid_between(piece, middle, piece.right);
        count = 2;
    } else {
        return collision_add(target->compiler, trapezoid_bounds(piece), target->terrain);
    }
    int status = HOIST_OK;
    for (size_t i = 0; i < count && !status; i++) {
        bool is_empty = trapezoid_is_level(parts[i]) && parts[i].top[0] == parts[i].bottom[0];
        status = is_empty ? HOIST_OK : add_trapezoid(target, parts[i]);
    }
    return status;
}

static int add_trapezoid(void *user, Trapezoid piece)
{
    Target *target = user;
    Compiler *compiler = target->compiler;
    /* Only the top of a one-way piece counts, and tops alone can be merged from row to row. */
    if (target->terrain.flag == HOIST_TILE_ONE_WAY && !trapezoid_is_level(piece)) {
        piece.bottom[0] = piece.top[0];
        piece.bottom[1] = piece.top[1];
    }
    Area bounds = trapezoid_bounds(piece);
    if (trapezoid_is_level(piece) || !contour_terrain_can_slope(compiler)) {
        return collision_add(compiler, bounds, target->terrain);
    }
    bool fits = MAX(bounds.right - bounds.left, bounds.bottom - bounds.top) <= HOIST_MAX_SLOPE_SIZE;
    return fits ? keep_slope(compiler, piece, target->terrain) : add_in_parts(target, piece);
}

static int count_work(void *user, size_t amount)
{
    const Target *target = user;
    return collision_count_work(target->compiler, amount);
}

/* What cutting a contour would take. */
typedef struct Cost {
    size_t pieces, work;
} Cost;

static int cost_piece(void *user, Trapezoid piece)
{
    Cost *cost = user;
    (void)piece;
    return ++cost->pieces > MAX_PIECES ? HOIST_ERROR_LIMIT : HOIST_OK;
}

static int cost_work(void *user, size_t amount)
{
    Cost *cost = user;
    cost->work += amount;
    return HOIST_OK;
}

/* Each crossing of two edges makes pieces, so they can grow as the square of the corners. */
static bool is_tangled(const Contour *contour, Cost *cost)
{
    enum { FEW_CORNERS = 32 };
    return contour->count > FEW_CORNERS &&
           trapezoids_cut(contour, &(TrapezoidSink){cost_piece, cost_work, cost}) != HOIST_OK;
}

static int add_sloping_polygon(Target *target, const TrapezoidSink *sink)
{
    Compiler *compiler = target->compiler;
    Cost cost = {0};
    if (contour_terrain_can_slope(compiler)) {
        if (!is_tangled(&compiler->contour, &cost)) {
            return trapezoids_cut(&compiler->contour, sink);
        }
        notes_add_warning(&compiler->notes, WARNING_TANGLED, NULL);
    }
    int status = collision_count_work(compiler, cost.work);
    return status ? status
                  : collision_add(compiler, contour_bounds(&compiler->contour), target->terrain);
}

int contour_terrain_add(Compiler *compiler, Terrain terrain)
{
    const Contour *contour = &compiler->contour;
    Target target = {compiler, terrain};
    TrapezoidSink sink = {add_trapezoid, count_work, &target};
    int status = collision_check_reach(compiler, contour_bounds(contour));
    if (status) {
        return status;
    }
    return contour->closed && !contour_is_upright(contour) ? add_sloping_polygon(&target, &sink)
                                                           : trapezoids_cut(contour, &sink);
}

int contour_terrain_add_object(Compiler *compiler, const TiledObject *object, Terrain terrain)
{
    Vertex offset = compiler->layer_meaning->offset;
    if (curves_is_round(object) && contour_terrain_can_slope(compiler)) {
        curves_trace(&compiler->contour, object, offset);
    } else {
        contour_of_object(&compiler->contour, object, offset);
    }
    return contour_terrain_add(compiler, terrain);
}

int contour_terrain_finish(Compiler *compiler)
{
    size_t count = slope_merge(compiler->slopes, compiler->slope_count);
    int status = HOIST_OK;
    for (size_t i = 0; i < count && !status; i++) {
        status = builder_add_slope(&compiler->builder, NOWHERE, compiler->slopes[i]);
    }
    return status;
}

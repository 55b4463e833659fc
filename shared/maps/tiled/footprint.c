#include "shared/maps/tiled/footprint.h"

#include <stdlib.h>
#include <string.h>

#include "shared/maps/tiled/collision.h"
#include "shared/sim/limits.h"

typedef struct Cutter {
    Compiler *compiler;
    Meaning meaning; /* of the shape being cut */
    Piece *pieces;
    size_t count, capacity;
} Cutter;

static bool is_level_line(const TiledObject *shape)
{
    bool level = shape->shape == TILED_POLYLINE && shape->rotation % (180 * TILED_ONE) == 0;
    for (size_t i = 1; level && i < shape->point_count; i++) {
        level = shape->points[i].y == shape->points[0].y;
    }
    return level;
}

Claim footprint_shape_claim(const TiledObject *shape)
{
    Claim claim = meaning_claimed(&shape->traits);
    if (claim.is_platform && is_level_line(shape)) {
        claim.meaning = MEANING_ONE_WAY;
    }
    return claim;
}

Meaning footprint_piece_meaning(const Compiler *compiler, const Piece *piece, Meaning meaning)
{
    return piece->meaning ? meaning_within(compiler->sense, (Claim){piece->meaning}) : meaning;
}

Meaning footprint_main_meaning(const Compiler *compiler, const Footprint *footprint,
                               Meaning meaning)
{
    Piece piece = {.meaning = footprint->piece_meaning};
    return meaning ? meaning : footprint_piece_meaning(compiler, &piece, MEANING_NONE);
}

bool footprint_has_terrain(const Compiler *compiler, const Footprint *footprint, Meaning meaning)
{
    return footprint->count > 0 &&
           meaning_flag(footprint_main_meaning(compiler, footprint, meaning));
}

static int add_piece(void *user, Area area)
{
    Cutter *cutter = user;
    Compiler *compiler = cutter->compiler;
    if (++compiler->piece_count > LIMIT_RECTS) {
        return builder_fail(&compiler->builder, NOWHERE, HOIST_ERROR_LIMIT,
                            "the tiles' shapes come to more than the limit of %d boxes",
                            LIMIT_RECTS);
    }
    if (!array_reserve(&cutter->pieces, &cutter->capacity, cutter->count + 1, sizeof(Piece))) {
        return out_of_memory(compiler->builder.error);
    }
    cutter->pieces[cutter->count++] = (Piece){area, cutter->meaning};
    return collision_count_work(compiler, compiler->contour.count);
}

static int64_t snapped(int64_t edge, int64_t side)
{
    int64_t slack = side / 16;
    return llabs(edge) <= slack ? 0 : llabs(edge - side) <= slack ? side : edge;
}

/* Shapes traced with a mouse miss their tile's edges by a little, and a body snags on any step. */
static Area snapped_bounds(const Contour *contour, Vertex size)
{
    Area bounds = contour_bounds(contour);
    return (Area){snapped(bounds.left, size.x), snapped(bounds.top, size.y),
                  snapped(bounds.right, size.x), snapped(bounds.bottom, size.y)};
}

static int cut_shape(Cutter *cutter, const TiledObject *shape, Vertex size, Footprint *footprint)
{
    Contour *contour = &cutter->compiler->contour;
    Claim claim = footprint_shape_claim(shape);
    contour_of_object(contour, shape, (Vertex){0, 0});
    Area bounds = contour_bounds(contour);
    bool is_point = bounds.left == bounds.right && bounds.top == bounds.bottom;
    if (is_point || shape->shape == TILED_TEXT || (claim.meaning && !meaning_flag(claim.meaning))) {
        return HOIST_OK;
    }
    cutter->meaning = claim.meaning;
    footprint->piece_meaning = footprint->piece_meaning ? footprint->piece_meaning : claim.meaning;
    if (shape->shape == TILED_ROUND || !contour_is_upright(contour)) {
        footprint->troubles |= 1U << TROUBLE_TILE_SLOPE;
        return add_piece(cutter, snapped_bounds(contour, size));
    }
    /* In a tile, a line that comes back to its start is meant as a polygon. */
    Vertex first = contour->corners[0];
    Vertex last = contour->corners[contour->count - 1];
    contour->closed |= first.x == last.x && first.y == last.y && bounds.left < bounds.right &&
                       bounds.top < bounds.bottom;
    return contour_cut(contour, size.x, add_piece, cutter);
}

static int cut_shapes(Compiler *compiler, TileUse use, Footprint *footprint)
{
    Cutter cutter = {compiler};
    int status = HOIST_OK;
    for (const TiledObject *shape = use.tile->shapes; shape && !status; shape = shape->next) {
        status = cut_shape(&cutter, shape, footprint_image_size(compiler, use), footprint);
    }
    for (size_t i = 0; i < cutter.count; i++) {
        Area area = cutter.pieces[i].area;
        footprint->bounds = i == 0 ? area : area_union(footprint->bounds, area);
    }
    if (cutter.count > 0 && !status) {
        Piece *pieces = loader_alloc(compiler->loader, cutter.count * sizeof *pieces);
        footprint->pieces =
            pieces ? memcpy(pieces, cutter.pieces, cutter.count * sizeof *pieces) : NULL;
        footprint->count = cutter.count;
        status = pieces ? HOIST_OK : HOIST_ERROR_MEMORY;
    }
    free(cutter.pieces);
    return status;
}

Vertex footprint_image_size(const Compiler *compiler, TileUse use)
{
    Vertex size = tiled_tile_size(use);
    return size.x > 0 ? size : (Vertex){compiler->map->tile_w, compiler->map->tile_h};
}

int footprint_find(Compiler *compiler, TileUse use, const Footprint **found)
{
    static const Footprint plain = {{0}};
    int status = HOIST_OK;
    if (use.tile && !use.tile->footprint) {
        Footprint *footprint = loader_alloc(compiler->loader, sizeof *footprint);
        if (!footprint) {
            return HOIST_ERROR_MEMORY;
        }
        footprint->claim = meaning_claimed(&use.tile->traits);
        use.tile->footprint = footprint;
        status = cut_shapes(compiler, use, footprint);
    }
    *found = use.tile ? use.tile->footprint : &plain;
    return status;
}

#include "shared/maps/tiled/tile_collider.h"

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

Claim tile_collider_shape_claim(const TiledObject *shape)
{
    Claim claim = meaning_claimed(&shape->traits);
    if (claim.is_platform && is_level_line(shape)) {
        claim.meaning = MEANING_ONE_WAY;
    }
    return claim;
}

Meaning tile_collider_piece_meaning(const Compiler *compiler, const Piece *piece, Meaning meaning)
{
    return piece->meaning ? meaning_within(compiler->layer_meaning, (Claim){piece->meaning})
                          : meaning;
}

Meaning tile_collider_main_meaning(const Compiler *compiler, const TileCollider *collider,
                                   Meaning meaning)
{
    Piece piece = {.meaning = collider->piece_meaning};
    return meaning ? meaning : tile_collider_piece_meaning(compiler, &piece, MEANING_NONE);
}

bool tile_collider_has_terrain(const Compiler *compiler, const TileCollider *collider,
                               Meaning meaning)
{
    return collider->count > 0 &&
           meaning_flag(tile_collider_main_meaning(compiler, collider, meaning));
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

static int cut_shape(Cutter *cutter, const TiledObject *shape, Vertex size, TileCollider *collider)
{
    Contour *contour = &cutter->compiler->contour;
    Claim claim = tile_collider_shape_claim(shape);
    contour_of_object(contour, shape, (Vertex){0, 0});
    Area bounds = contour_bounds(contour);
    bool is_point = bounds.left == bounds.right && bounds.top == bounds.bottom;
    if (is_point || shape->shape == TILED_TEXT || (claim.meaning && !meaning_flag(claim.meaning))) {
        return HOIST_OK;
    }
    cutter->meaning = claim.meaning;
    collider->piece_meaning = collider->piece_meaning ? collider->piece_meaning : claim.meaning;
    if (shape->shape == TILED_ROUND || !contour_is_upright(contour)) {
        collider->warnings |= 1U << WARNING_TILE_SLOPE;
        return add_piece(cutter, snapped_bounds(contour, size));
    }
    /* In a tile, a line that comes back to its start is meant as a polygon. */
    Vertex first = contour->corners[0];
    Vertex last = contour->corners[contour->count - 1];
    contour->closed |= first.x == last.x && first.y == last.y && bounds.left < bounds.right &&
                       bounds.top < bounds.bottom;
    return contour_cut(contour, size.x, add_piece, cutter);
}

static int cut_shapes(Compiler *compiler, TileUse use, TileCollider *collider)
{
    Cutter cutter = {compiler};
    int status = HOIST_OK;
    for (const TiledObject *shape = use.tile->shapes; shape && !status; shape = shape->next) {
        status = cut_shape(&cutter, shape, tile_collider_image_size(compiler, use), collider);
    }
    for (size_t i = 0; i < cutter.count; i++) {
        Area area = cutter.pieces[i].area;
        collider->bounds = i == 0 ? area : area_union(collider->bounds, area);
    }
    if (cutter.count > 0 && !status) {
        Piece *pieces = loader_alloc(compiler->loader, cutter.count * sizeof *pieces);
        collider->pieces =
            pieces ? memcpy(pieces, cutter.pieces, cutter.count * sizeof *pieces) : NULL;
        collider->count = cutter.count;
        status = pieces ? HOIST_OK : HOIST_ERROR_MEMORY;
    }
    free(cutter.pieces);
    return status;
}

Vertex tile_collider_image_size(const Compiler *compiler, TileUse use)
{
    Vertex size = tiled_tile_size(use);
    return size.x > 0 ? size : (Vertex){compiler->map->tile_w, compiler->map->tile_h};
}

int tile_collider_find(Compiler *compiler, TileUse use, const TileCollider **found)
{
    static const TileCollider plain = {{0}};
    int status = HOIST_OK;
    if (use.tile && !use.tile->collider) {
        TileCollider *collider = loader_alloc(compiler->loader, sizeof *collider);
        if (!collider) {
            return HOIST_ERROR_MEMORY;
        }
        collider->claim = meaning_claimed(&use.tile->traits);
        use.tile->collider = collider;
        status = cut_shapes(compiler, use, collider);
    }
    *found = use.tile ? use.tile->collider : &plain;
    return status;
}

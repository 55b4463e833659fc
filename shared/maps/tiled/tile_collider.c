#include "shared/maps/tiled/tile_collider.h"

#include <stdlib.h>
#include <string.h>

#include "shared/maps/tiled/contour_terrain.h"
#include "shared/maps/tiled/curves.h"
#include "shared/maps/tiled/snap.h"
#include "shared/maps/tiled/trapezoids.h"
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

static int add_piece(Cutter *cutter, Piece piece)
{
    Compiler *compiler = cutter->compiler;
    if (++compiler->piece_count > LIMIT_RECTS) {
        return builder_fail(&compiler->builder, NOWHERE, HOIST_ERROR_LIMIT,
                            "the tiles' shapes come to more than the limit of %d boxes",
                            LIMIT_RECTS);
    }
    if (!array_reserve(&cutter->pieces, &cutter->capacity, cutter->count + 1, sizeof(Piece))) {
        return out_of_memory(compiler->builder.error);
    }
    piece.meaning = cutter->meaning;
    cutter->pieces[cutter->count++] = piece;
    return HOIST_OK;
}

static int add_box(void *user, Trapezoid box)
{
    return add_piece(user, (Piece){trapezoid_bounds(box)});
}

static int count_work(void *user, size_t amount)
{
    const Cutter *cutter = user;
    return collision_count_work(cutter->compiler, amount);
}

static void trace_shape(Contour *contour, const TiledObject *shape, Vertex size)
{
    if (curves_is_round(shape)) {
        curves_trace(contour, shape, (Vertex){0, 0});
        return;
    }
    contour_of_object(contour, shape, (Vertex){0, 0});
    if (shape->point_count > 0 && !shape->is_computed && !contour_is_upright(contour)) {
        snap_to_tile(contour, size);
    }
    /* In a tile, a line that comes back to its start is meant as a polygon. */
    bool returns = vertex_compare(contour->corners[0], contour->corners[contour->count - 1]) == 0;
    contour->closed = (contour->closed || returns) && area_has_inside(contour_bounds(contour));
}

static int cut_shape(Cutter *cutter, const TiledObject *shape, Vertex size, TileCollider *collider)
{
    Contour *contour = &cutter->compiler->contour;
    Claim claim = tile_collider_shape_claim(shape);
    trace_shape(contour, shape, size);
    Area bounds = contour_bounds(contour);
    bool is_point = bounds.left == bounds.right && bounds.top == bounds.bottom;
    if (is_point || shape->shape == TILED_TEXT || (claim.meaning && !meaning_flag(claim.meaning))) {
        return HOIST_OK;
    }
    cutter->meaning = claim.meaning;
    collider->piece_meaning = collider->piece_meaning ? collider->piece_meaning : claim.meaning;
    /* Where a shape that slopes is cut depends on how its tile is flipped and turned. */
    return contour_is_upright(contour)
               ? trapezoids_cut(contour, &(TrapezoidSink){add_box, count_work, cutter})
               : add_piece(cutter, (Piece){bounds, shape});
}

static int cut_shapes(Compiler *compiler, TileUse use, TileCollider *collider)
{
    Cutter cutter = {compiler};
    int status = HOIST_OK;
    for (const TiledObject *shape = use.tile->shapes; shape && !status; shape = shape->next) {
        status = cut_shape(&cutter, shape, tile_collider_image_size(compiler, use), collider);
        status = status ? status : collision_count_work(compiler, compiler->contour.count);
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

static int lay_box(Compiler *compiler, Area area, const TiledObject *object, Terrain terrain)
{
    if (!object) {
        return collision_add(compiler, area, terrain);
    }
    contour_of_area(&compiler->contour, area, object, compiler->layer_meaning->offset);
    return contour_terrain_add(compiler, terrain);
}

int tile_collider_lay(Compiler *compiler, const Piece *piece, TileUse use, Area frame,
                      const TiledObject *object, Terrain terrain)
{
    Vertex size = tile_collider_image_size(compiler, use);
    if (!piece->shape || !contour_terrain_can_slope(compiler)) {
        return lay_box(compiler, shape_in_frame(piece->area, size, use, frame), object, terrain);
    }
    Contour *contour = &compiler->contour;
    trace_shape(contour, piece->shape, size);
    for (size_t i = 0; i < contour->count; i++) {
        contour->corners[i] = vertex_in_frame(contour->corners[i], size, use, frame);
    }
    contour->closed = contour->closed && area_has_inside(contour_bounds(contour));
    if (object) {
        contour_place(contour, object, compiler->layer_meaning->offset);
    }
    int status = collision_count_work(compiler, contour->count);
    return status ? status : contour_terrain_add(compiler, terrain);
}

bool tile_collider_is_box(const TileCollider *collider)
{
    return collider->count == 0 || (collider->count == 1 && !collider->pieces[0].shape);
}

Vertex tile_collider_image_size(const Compiler *compiler, TileUse use)
{
    Vertex size = tiled_tile_size(use);
    return size.x > 0 ? size : (Vertex){compiler->map->tile_w, compiler->map->tile_h};
}

static bool is_all_ladder(const TiledObject *shapes)
{
    const TiledObject *shape = shapes;
    while (shape && meaning_claimed(&shape->traits).meaning == MEANING_LADDER) {
        shape = shape->next;
    }
    return shapes && !shape;
}

/* A ladder is not terrain, so a shape that is one speaks for its tile. */
static Claim claim_of_tile(const TiledTile *tile)
{
    Claim claim = meaning_claimed(&tile->traits);
    bool is_undecided = !claim.is_ruled && (!claim.meaning || claim.is_general);
    return is_undecided && is_all_ladder(tile->shapes) ? meaning_claimed(&tile->shapes->traits)
                                                       : claim;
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
        collider->claim = claim_of_tile(use.tile);
        use.tile->collider = collider;
        status = cut_shapes(compiler, use, collider);
    }
    *found = use.tile ? use.tile->collider : &plain;
    return status;
}

#include "shared/maps/tiled/tile_slope.h"

#include "shared/maps/tiled/contour_terrain.h"

/* A point given in shares of a tile. The diagonal flip comes first. */
static Vertex point_in_cell(Vertex share, uint32_t gid, Area cell)
{
    int64_t w = cell.right - cell.left;
    int64_t h = cell.bottom - cell.top;
    if (gid & TILED_FLIP_DIAGONAL) {
        share = (Vertex){share.y, share.x};
    }
    int64_t x = (share.x * w + TILE_SLOPE_WHOLE / 2) / TILE_SLOPE_WHOLE;
    int64_t y = (share.y * h + TILE_SLOPE_WHOLE / 2) / TILE_SLOPE_WHOLE;
    return (Vertex){gid & TILED_FLIP_X ? cell.right - x : cell.left + x,
                    gid & TILED_FLIP_Y ? cell.bottom - y : cell.top + y};
}

int tile_slope_add(Compiler *compiler, TileSlope slope, uint32_t gid, Area cell,
                   const TiledObject *object, Terrain terrain)
{
    const Vertex shares[] = {{0, TILE_SLOPE_WHOLE - slope.left},
                             {TILE_SLOPE_WHOLE, TILE_SLOPE_WHOLE - slope.right},
                             {TILE_SLOPE_WHOLE, TILE_SLOPE_WHOLE},
                             {0, TILE_SLOPE_WHOLE}};
    Contour *contour = &compiler->contour;
    contour->count = COUNT_OF(shares);
    for (size_t i = 0; i < contour->count; i++) {
        contour->corners[i] = point_in_cell(shares[i], gid, cell);
    }
    if (object) {
        contour_place(contour, object, compiler->layer_meaning->offset);
    }
    contour->closed = area_has_inside(contour_bounds(contour));
    return contour_terrain_add(compiler, terrain);
}

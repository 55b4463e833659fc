#include "shared/maps/tiled/extent.h"

#include <inttypes.h>

#include "shared/maps/tiled/cells.h"
#include "shared/maps/tiled/collision.h"
#include "shared/maps/tiled/moving_platforms.h"
#include "shared/maps/tiled/tile_collider.h"

/* What starts within this many tiles of Tiled's origin keeps the coordinates that Tiled shows. */
enum { NEAR_ORIGIN = 64 };

static const Area nothing = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};

static int include_cell(void *user, int64_t column, int64_t row, uint32_t gid)
{
    Area *cells = user;
    (void)gid;
    *cells = area_union(*cells, (Area){column, row, column + 1, row + 1});
    return HOIST_OK;
}

static int include_object(Compiler *compiler, MapBuilder *ruler, const TiledLayer *layer,
                          const TiledObject *object, Area *drawn)
{
    const LayerMeaning *layer_meaning = &compiler->layer_meanings[layer->index];
    contour_of_object(&compiler->contour, object, layer_meaning->offset);
    Area area = contour_bounds(&compiler->contour);
    *drawn = area_union(*drawn, area);
    int status = collision_count_work(compiler, compiler->contour.count);
    if (!status && !object->is_path &&
        meaning_within(layer_meaning, tile_collider_shape_claim(object)) ==
            MEANING_MOVING_PLATFORM) {
        status = moving_platforms_sweep(compiler, ruler, layer, object, &area);
        *drawn = area_union(*drawn, area);
    }
    return status;
}

static int include_layer(Compiler *compiler, MapBuilder *ruler, const TiledLayer *layer,
                         Area *drawn)
{
    Vertex offset = compiler->layer_meanings[layer->index].offset;
    int64_t w = compiler->map->tile_w;
    int64_t h = compiler->map->tile_h;
    Area cells = nothing;
    int status = cells_visit(compiler->loader, layer, include_cell, &cells);
    if (cells.left < cells.right) {
        Area area = {cells.left * w, cells.top * h, cells.right * w, cells.bottom * h};
        *drawn = area_union(*drawn, area_moved(area, offset));
    }
    for (const TiledObject *object = layer->objects; object && !status; object = object->next) {
        status = include_object(compiler, ruler, layer, object, drawn);
    }
    return status;
}

static int include_layers(Compiler *compiler, Area *drawn)
{
    const TiledFile *map = compiler->map;
    MapBuilder ruler;
    int status = builder_begin(&ruler, map->path, NULL, compiler->builder.error);
    status = status ? status : builder_set_grid(&ruler, NOWHERE, 1, 1, map->tile_w, map->tile_h);
    ruler.error = NULL;
    for (const TiledLayer *layer = map->layers; layer && !status; layer = layer->next) {
        const LayerMeaning *layer_meaning = &compiler->layer_meanings[layer->index];
        if (!layer_meaning->parallax || layer_meaning->forced) {
            status = include_layer(compiler, &ruler, layer, drawn);
        }
    }
    builder_end(&ruler);
    return status;
}

static int64_t first_cell(int64_t edge, int64_t tile)
{
    int64_t cell = divide_down(edge, tile);
    return cell > 0 && cell <= NEAR_ORIGIN ? 0 : cell;
}

static int make_infinite_grid(Compiler *compiler)
{
    int64_t w = compiler->map->tile_w;
    int64_t h = compiler->map->tile_h;
    Area drawn = nothing;
    int status = include_layers(compiler, &drawn);
    if (status) {
        return status;
    }
    if (drawn.left > drawn.right) {
        drawn = (Area){0};
    }
    int64_t column = first_cell(drawn.left, w);
    int64_t row = first_cell(drawn.top, h);
    int64_t columns = MAX(-divide_down(-drawn.right, w) - column, 1);
    int64_t rows = MAX(-divide_down(-drawn.bottom, h) - row, 1);
    compiler->origin = (Vertex){column * w, row * h};
    if (column != 0 || row != 0) {
        builder_remark(&compiler->builder, NOWHERE,
                       "the infinite map starts at Tiled's column %" PRId64 ", row %" PRId64
                       ", which is 0, 0 here",
                       column, row);
    }
    Place place = {.label = "all that is drawn on the infinite map"};
    return builder_set_grid(&compiler->builder, place, columns, rows, w, h);
}

int extent_make_grid(Compiler *compiler)
{
    const TiledFile *map = compiler->map;
    if (map->tile_w <= 0 || map->tile_h <= 0) {
        return builder_fail(&compiler->builder, NOWHERE, HOIST_ERROR_FORMAT,
                            "the map needs a 'tilewidth' and a 'tileheight' above 0");
    }
    if (map->infinite) {
        return make_infinite_grid(compiler);
    }
    return builder_set_grid(&compiler->builder, NOWHERE, map->columns, map->rows, map->tile_w,
                            map->tile_h);
}

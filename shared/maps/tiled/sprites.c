#include "shared/maps/tiled/sprites.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/file.h"
#include "shared/maps/level/decimal.h"
#include "shared/maps/level/level.h"
#include "shared/maps/tiled/cells.h"
#include "shared/maps/tiled/paths.h"
#include "shared/maps/tiled/tile_collider.h"
#include "shared/maps/tiled/tile_layer.h"
#include "shared/maps/tiled/tiled.h"

typedef struct Visit {
    SpriteVisitor *visit;
    void *user;
    HoistError *error;
    int status;
    const Compiler *compiler;
    Vertex map_size;
    Vertex offset;  /* from the present layer to the compiled map */
    double opacity; /* of that layer */
    char path[PATH_CAPACITY];
} Visit;

/* In units. What is no number, or out of range, counts as left out. */
static int64_t number_or(const char *text, int64_t otherwise)
{
    int64_t value;
    bool valid = text && decimal_parse(text, strlen(text), TILED_ONE, &value) && value >= 0 &&
                 value <= TILED_MAX_LENGTH;
    return valid ? value : otherwise;
}

static bool flag_or(const char *text, bool otherwise)
{
    return text ? strcmp(text, "0") != 0 && strcmp(text, "false") != 0 : otherwise;
}

static Vertex size_of(const TiledImage *image)
{
    return (Vertex){number_or(image->w, 0), number_or(image->h, 0)};
}

/* Where a tile starts in its tileset's image. False if the image has no known size, or no such
 * tile. */
static bool find_in_atlas(TileUse use, Vertex *corner)
{
    const TiledTileset *tileset = use.tileset;
    Vertex size = size_of(&tileset->image);
    int64_t margin = number_or(tileset->margin, 0);
    int64_t spacing = number_or(tileset->spacing, 0);
    if (tileset->tile_w <= 0 || tileset->tile_h <= 0 || size.x < margin + tileset->tile_w) {
        return false;
    }
    int64_t columns = (size.x - margin + spacing) / (tileset->tile_w + spacing);
    int64_t id = (use.gid & TILED_ID_MASK) - tileset->first_gid;
    *corner = (Vertex){margin + id % columns * (tileset->tile_w + spacing),
                       margin + id / columns * (tileset->tile_h + spacing)};
    return corner->y < size.y;
}

/* Sets all but where the sprite goes. False if the tile has no image. */
static bool find_image(Visit *visit, TileUse use, Sprite *sprite)
{
    const char *reference = use.tile ? use.tile->image : NULL;
    Vertex corner;
    *sprite = (Sprite){visit->path, .opacity = visit->opacity};
    if (reference) {
        sprite->image_size = (Vertex){use.tile->image_w, use.tile->image_h};
        corner = (Vertex){number_or(use.tile->x, 0), number_or(use.tile->y, 0)};
    } else if (use.tileset && use.tileset->image.path && find_in_atlas(use, &corner)) {
        reference = use.tileset->image.path;
        sprite->image_size = size_of(&use.tileset->image);
    } else {
        return false;
    }
    Vertex size = tile_collider_image_size(visit->compiler, use);
    sprite->part = area_moved((Area){0, 0, size.x, size.y}, corner);
    return path_beside(use.tileset->path, reference, visit->path);
}

/* Gives a tile that is drawn in `frame`, which is turned and placed as `owner` is. */
static int visit_tile(Visit *visit, TileUse use, Area frame, const TiledObject *owner)
{
    Sprite sprite;
    if (!find_image(visit, use, &sprite)) {
        return HOIST_OK;
    }
    Vertex size = tile_collider_image_size(visit->compiler, use);
    Contour contour;
    contour.count = 3;
    contour.corners[0] = vertex_in_frame((Vertex){0, 0}, size, use, frame);
    contour.corners[1] = vertex_in_frame((Vertex){size.x, 0}, size, use, frame);
    contour.corners[2] = vertex_in_frame((Vertex){0, size.y}, size, use, frame);
    contour_place(&contour, owner, visit->offset);
    sprite.top_left = contour.corners[0];
    sprite.top_right = contour.corners[1];
    sprite.bottom_left = contour.corners[2];
    return visit->visit(visit->user, &sprite);
}

static int visit_cell(void *user, int64_t column, int64_t row, uint32_t gid)
{
    Visit *visit = user;
    const Compiler *compiler = visit->compiler;
    TileUse use = tiled_find_tile(compiler->map, gid);
    Area frame = frame_in_cell(compiler, use, tile_collider_image_size(compiler, use));
    TiledObject cell = {.x = column * compiler->map->tile_w, .y = row * compiler->map->tile_h};
    return visit_tile(visit, use, frame, &cell);
}

/* An object, and its place in its layer. */
typedef struct Placed {
    const TiledObject *object;
    size_t index;
} Placed;

static int compare_depths(const void *a, const void *b)
{
    const Placed *first = a;
    const Placed *second = b;
    return vertex_compare((Vertex){first->object->y, (int64_t)first->index},
                          (Vertex){second->object->y, (int64_t)second->index});
}

/* Lower objects are in front, unless the layer says otherwise. */
static int visit_objects(Visit *visit, const TiledLayer *layer)
{
    Placed *shown = NULL;
    size_t count = 0;
    size_t capacity = 0;
    int status = HOIST_OK;
    for (const TiledObject *object = layer->objects; object && !status; object = object->next) {
        if (!array_reserve(&shown, &capacity, count + 1, sizeof *shown)) {
            status = out_of_memory(visit->error);
        } else if (object->use.gid && flag_or(object->visible, true)) {
            shown[count] = (Placed){object, count};
            count++;
        }
    }
    if (count > 0 && !(layer->draw_order && strcmp(layer->draw_order, "index") == 0)) {
        qsort(shown, count, sizeof *shown, compare_depths);
    }
    for (size_t i = 0; i < count && !status; i++) {
        const TiledObject *object = shown[i].object;
        status = visit_tile(visit, object->use, shape_area(object), object);
    }
    free(shown);
    return status;
}

/* The copies of an image along one axis. */
typedef struct Copies {
    int64_t first, step, count;
} Copies;

static Copies copies_of(const char *repeats, int64_t start, int64_t size, int64_t extent)
{
    if (!flag_or(repeats, false) || size < TILED_ONE) {
        return (Copies){start, 0, 1};
    }
    int64_t first = start - (divide_down(start - 1, size) + 1) * size;
    return (Copies){first, size, (extent - first + size - 1) / size};
}

static int visit_image(Visit *visit, const TiledLayer *layer)
{
    if (!layer->image.path ||
        !path_beside(visit->compiler->map->path, layer->image.path, visit->path)) {
        return HOIST_OK;
    }
    Vertex size = size_of(&layer->image);
    Sprite sprite = {visit->path, size, {0, 0, size.x, size.y}, .opacity = visit->opacity};
    Copies across = copies_of(layer->repeat_x, visit->offset.x, size.x, visit->map_size.x);
    Copies down = copies_of(layer->repeat_y, visit->offset.y, size.y, visit->map_size.y);
    int status = HOIST_OK;
    for (int64_t i = 0; i < across.count * down.count && !status; i++) {
        Vertex at = {across.first + i % across.count * across.step,
                     down.first + i / across.count * down.step};
        sprite.top_left = at;
        sprite.top_right = (Vertex){at.x + size.x, at.y};
        sprite.bottom_left = (Vertex){at.x, at.y + size.y};
        status = visit->visit(visit->user, &sprite);
    }
    return status;
}

/* With that of its groups. It is 0 if any of them is hidden. */
static double opacity_of(const TiledLayer *layer)
{
    double opacity = 1;
    for (; layer; layer = layer->group) {
        int64_t own = flag_or(layer->visible, true) ? number_or(layer->opacity, TILED_ONE) : 0;
        opacity *= (double)MIN(own, TILED_ONE) / TILED_ONE;
    }
    return opacity;
}

static int visit_layer(Visit *visit, const TiledLayer *layer)
{
    const Compiler *compiler = visit->compiler;
    Vertex offset = compiler->layer_meanings[layer->index].offset;
    visit->offset = (Vertex){offset.x - compiler->origin.x, offset.y - compiler->origin.y};
    visit->opacity = opacity_of(layer);
    if (visit->opacity == 0) {
        return HOIST_OK;
    }
    switch (layer->kind) {
    case TILED_TILE_LAYER:
        return cells_visit(compiler->loader, layer, visit_cell, visit);
    case TILED_IMAGE_LAYER:
        return visit_image(visit, layer);
    default:
        return visit_objects(visit, layer);
    }
}

static void visit_layers(void *user, const HoistMap *map, const Compiler *compiler)
{
    Visit *visit = user;
    visit->compiler = compiler;
    visit->map_size = (Vertex){(int64_t)map->grid.columns * map->grid.tile_w,
                               (int64_t)map->grid.rows * map->grid.tile_h};
    for (const TiledLayer *layer = compiler->map->layers; layer && !visit->status;
         layer = layer->next) {
        visit->status = visit_layer(visit, layer);
    }
}

int sprites_visit(const char *path, const HoistMapOptions *options, SpriteVisitor *visit,
                  void *user, HoistError *error)
{
    HoistMapOptions quiet = *options;
    quiet.report = NULL;
    Visit state = {visit, user, error};
    Buffer contents = {0};
    HoistMap *map = file_read(path, LEVEL_MAX_FILE, &contents, error)
                        ? NULL
                        : tiled_parse_viewed(path, buffer_text(&contents), contents.size, &quiet,
                                             &(TiledViewer){visit_layers, &state}, error);
    int status = map ? state.status : error->code;
    hoist_map_destroy(map);
    buffer_free(&contents);
    return status;
}

#include "shared/maps/tiled/collision.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "shared/map/materials.h"
#include "shared/maps/level/decimal.h"
#include "shared/sim/limits.h"

HoistBox collision_box(const Compiler *compiler, Area area)
{
    return (HoistBox){decimal_narrow(area.left - compiler->origin.x),
                      decimal_narrow(area.top - compiler->origin.y),
                      decimal_narrow(area.right - area.left),
                      decimal_narrow(area.bottom - area.top)};
}

int collision_count_work(Compiler *compiler, size_t amount)
{
    compiler->shape_work += (int64_t)amount;
    if (compiler->shape_work > TILED_MAX_SHAPE_WORK) {
        return builder_fail(&compiler->builder, NOWHERE, HOIST_ERROR_LIMIT,
                            "the shapes, wherever they are used, come to more than the limit of "
                            "%d corners and boxes",
                            TILED_MAX_SHAPE_WORK);
    }
    return HOIST_OK;
}

int collision_paint(Compiler *compiler, int64_t column, int64_t row, Terrain terrain)
{
    size_t index = (size_t)(row * compiler->builder.map->grid.columns + column);
    uint8_t *tile = &compiler->builder.tiles[index];
    *tile |= terrain.flag;
    if (*tile & HOIST_TILE_SOLID) {
        *tile &= (uint8_t)~HOIST_TILE_ONE_WAY;
    }
    compiler->has_floor |= terrain.flag != HOIST_TILE_HAZARD;
    return terrain.material ? materials_set_tiles(&compiler->builder, index, 1, terrain.material)
                            : HOIST_OK;
}

/* Whether a box covers whole tiles of the grid. A tall one-way box has one top, where its tiles
 * would have one each. Boxes that overlap without end are left as boxes, which is quicker. */
static bool can_paint(const Compiler *compiler, HoistBox box, uint8_t flag)
{
    const HoistGrid *grid = &compiler->builder.map->grid;
    if (box.x < 0 || box.y < 0 || box.x % grid->tile_w || box.w % grid->tile_w ||
        box.y % grid->tile_h || box.h % grid->tile_h) {
        return false;
    }
    int64_t columns = box.w / grid->tile_w;
    int64_t rows = box.h / grid->tile_h;
    return box.x / grid->tile_w + columns <= grid->columns &&
           box.y / grid->tile_h + rows <= grid->rows && (flag != HOIST_TILE_ONE_WAY || rows == 1) &&
           compiler->painted + columns * rows <= TILED_MAX_CELLS;
}

static int paint(Compiler *compiler, HoistBox box, Terrain terrain)
{
    const HoistGrid *grid = &compiler->builder.map->grid;
    int64_t left = box.x / grid->tile_w;
    int64_t right = (box.x + box.w) / grid->tile_w;
    int64_t bottom = (box.y + box.h) / grid->tile_h;
    int status = HOIST_OK;
    for (int64_t y = box.y / grid->tile_h; y < bottom && !status; y++) {
        for (int64_t x = left; x < right && !status; x++) {
            status = collision_paint(compiler, x, y, terrain);
        }
        compiler->painted += right - left;
    }
    return status;
}

/* Widens `rect` to take in another that is level with it, and starts within it or where it ends. */
static bool join(HoistRect *rect, HoistRect next)
{
    HoistBox *box = &rect->box;
    if (rect->flags != next.flags || rect->material != next.material || box->y != next.box.y ||
        box->h != next.box.h || next.box.x < box->x || next.box.x > box->x + box->w) {
        return false;
    }
    box->w = MAX(box->w, next.box.x + next.box.w - box->x);
    return true;
}

static int refuse(const Compiler *compiler, const char *what, int limit, const char *unit)
{
    char label[LABEL_CAPACITY];
    return builder_fail(&compiler->builder, notes_place(&compiler->notes, NULL, label),
                        HOIST_ERROR_LIMIT, "%s than the limit of %d %s", what, limit, unit);
}

int collision_check_reach(const Compiler *compiler, Area area)
{
    area = area_moved(area, (Vertex){-compiler->origin.x, -compiler->origin.y});
    if (MIN(area.left, area.top) < -LIMIT_EXTENT || MAX(area.right, area.bottom) > LIMIT_EXTENT) {
        return refuse(compiler, "a shape is further out", LIMIT_EXTENT / HOIST_PIXEL, "pixels");
    }
    return HOIST_OK;
}

int collision_add(Compiler *compiler, Area area, Terrain terrain)
{
    enum { RECENT = 4 }; /* a row of tiles with a few shapes each joins up as it is laid */
    /* A line is as thin as a rectangle can be. */
    area.right = MAX(area.right, area.left + 1);
    area.bottom = MAX(area.bottom, area.top + 1);
    int status = collision_check_reach(compiler, area);
    if (status) {
        return status;
    }
    HoistRect rect = {collision_box(compiler, area), terrain.flag, terrain.material};
    compiler->has_floor |= terrain.flag != HOIST_TILE_HAZARD;
    if (can_paint(compiler, rect.box, terrain.flag)) {
        return paint(compiler, rect.box, terrain);
    }
    for (size_t back = 1; back <= MIN(compiler->rect_count, RECENT); back++) {
        if (join(&compiler->rects[compiler->rect_count - back], rect)) {
            return HOIST_OK;
        }
    }
    if (compiler->rect_count == LIMIT_RECTS) {
        return refuse(compiler, "the map has more", LIMIT_RECTS, "rectangles off the grid");
    }
    if (!array_reserve(&compiler->rects, &compiler->rect_capacity, compiler->rect_count + 1,
                       sizeof rect)) {
        return out_of_memory(compiler->builder.error);
    }
    compiler->rects[compiler->rect_count++] = rect;
    return HOIST_OK;
}

static int compare_rects(const void *a, const void *b)
{
    const HoistRect *first = a;
    const HoistRect *second = b;
    return first->box.y != second->box.y         ? first->box.y - second->box.y
           : first->box.h != second->box.h       ? first->box.h - second->box.h
           : first->flags != second->flags       ? (int)first->flags - (int)second->flags
           : first->material != second->material ? first->material - second->material
                                                 : first->box.x - second->box.x;
}

/* Whether the part of a box that is on the grid is all in solid tiles. */
static bool is_buried(Compiler *compiler, HoistBox box)
{
    const HoistGrid *grid = &compiler->builder.map->grid;
    int64_t left = MAX(box.x, 0) / grid->tile_w;
    int64_t right = MIN(box.x + box.w - 1, grid->columns * grid->tile_w - 1) / grid->tile_w;
    int64_t bottom = MIN((box.y + box.h - 1) / grid->tile_h, grid->rows - 1);
    bool buried =
        box.y >= 0 && box.x + box.w > 0 && left <= right && box.y / grid->tile_h <= bottom;
    for (int64_t y = box.y / grid->tile_h; buried && y <= bottom; y++) {
        for (int64_t x = left; buried && x <= right; x++) {
            buried = grid->tiles[y * grid->columns + x] & HOIST_TILE_SOLID &&
                     ++compiler->painted < 2 * (int64_t)TILED_MAX_CELLS;
        }
    }
    return buried;
}

/* Touching is not overlapping, so a hazard within a solid kills no one. */
static void warn_of_buried_hazard(Compiler *compiler)
{
    const HoistGrid *grid = &compiler->builder.map->grid;
    const uint8_t *tile = memchr(grid->tiles, HOIST_TILE_SOLID | HOIST_TILE_HAZARD,
                                 (size_t)grid->columns * (size_t)grid->rows);
    Vertex cell = {-1, -1};
    if (tile) {
        cell = (Vertex){(tile - grid->tiles) % grid->columns, (tile - grid->tiles) / grid->columns};
    }
    for (size_t i = 0; i < compiler->rect_count && cell.x < 0; i++) {
        HoistBox box = compiler->rects[i].box;
        if (compiler->rects[i].flags == HOIST_TILE_HAZARD && is_buried(compiler, box)) {
            cell = (Vertex){MAX(box.x, 0) / grid->tile_w, box.y / grid->tile_h};
        }
    }
    if (cell.x >= 0) {
        builder_warn(&compiler->builder, NOWHERE,
                     "the hazard at column %" PRId64 ", row %" PRId64
                     " is inside a solid tile, where nothing can touch it",
                     cell.x + compiler->origin.x / grid->tile_w,
                     cell.y + compiler->origin.y / grid->tile_h);
    }
}

/* Sorting also makes the result the same however a layer was divided into chunks. */
int collision_finish(Compiler *compiler)
{
    int status = HOIST_OK;
    if (compiler->rect_count > 0) {
        qsort(compiler->rects, compiler->rect_count, sizeof(HoistRect), compare_rects);
    }
    warn_of_buried_hazard(compiler);
    for (size_t i = 0; i < compiler->rect_count && !status;) {
        HoistRect rect = compiler->rects[i++];
        while (i < compiler->rect_count && join(&rect, compiler->rects[i])) {
            i++;
        }
        status = builder_add_rect(&compiler->builder, NOWHERE, rect);
    }
    return status;
}

#include "client/terminal/raster.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/buffer.h"
#include "shared/sim/map_data.h"
#include "shared/sim/map_index.h"
#include "shared/sim/slope.h"

/* What is needed while a raster is filled. */
typedef struct RasterPass {
    Raster *raster;
    const HoistMap *map;
    const Camera *camera;
    Bounds visible; /* the raster's area, in units */
} RasterPass;

/* The dots of one column from `first` to `last`. */
typedef struct Span {
    int first, last;
} Span;

static DotKind kind_of(unsigned flags, bool top_edge)
{
    if (flags & HOIST_TILE_HAZARD) {
        return DOT_HAZARD;
    }
    if (flags & HOIST_TILE_SOLID) {
        return DOT_SOLID;
    }
    return (flags & HOIST_TILE_ONE_WAY) && top_edge ? DOT_LEDGE : DOT_AIR;
}

static Dot *dot_at(const Raster *raster, int x, int y)
{
    return &raster->dots[(y - raster->area.y) * raster->area.w + x - raster->area.x];
}

/* Draws over the kinds that come no later than its own. */
static void merge(Raster *raster, Area area, Dot dot)
{
    Area part = area_intersect(area, raster->area);
    for (int y = part.y; dot.kind != DOT_AIR && y < part.y + part.h; y++) {
        for (int x = part.x; x < part.x + part.w; x++) {
            Dot *old = dot_at(raster, x, y);
            *old = dot.kind >= old->kind ? dot : *old;
        }
    }
}

/* The row or column under a dot. Outside the grid it is the nearest one, so that the ground
 * continues past the map's edge. */
static int32_t tile_under(Scale scale, int dot, HoistUnits tile, int32_t count)
{
    int64_t index = scale_to_units(scale, dot) / tile;
    return (int32_t)CLAMP(index, 0, count - 1);
}

static Dot tile_dot(const RasterPass *pass, int x, int32_t row, bool top_edge)
{
    const HoistGrid *grid = hoist_map_grid(pass->map);
    int32_t column = tile_under(pass->camera->x, x, grid->tile_w, grid->columns);
    DotKind kind = kind_of(grid->tiles[(ptrdiff_t)row * grid->columns + column], top_edge);
    size_t material = kind == DOT_AIR ? 0 : hoist_map_tile_material(pass->map, column, row);
    return (Dot){(uint8_t)kind, (uint8_t)surface_of(pass->map, material)};
}

static void fill_line(const RasterPass *pass, int y, int32_t row, bool top_edge)
{
    Area area = pass->raster->area;
    for (int x = area.x; x < area.x + area.w; x++) {
        Dot *dot = dot_at(pass->raster, x, y);
        if (x < 0 || x >= pass->camera->map.w) {
            *dot = (Dot){DOT_BEYOND};
        } else {
            *dot = y < 0 ? (Dot){DOT_AIR} : tile_dot(pass, x, row, top_edge);
        }
    }
}

/* Below its top edge, every line of a row of tiles is the same. */
static void fill_tiles(const RasterPass *pass)
{
    const HoistGrid *grid = hoist_map_grid(pass->map);
    Raster *raster = pass->raster;
    Area area = raster->area;
    bool repeats = false;
    for (int y = area.y; y < area.y + area.h; y++) {
        int32_t row = tile_under(pass->camera->y, y, grid->tile_h, grid->rows);
        bool top_edge =
            y == 0 || row != tile_under(pass->camera->y, y - 1, grid->tile_h, grid->rows);
        if (repeats && !top_edge) {
            memcpy(dot_at(raster, area.x, y), dot_at(raster, area.x, y - 1),
                   (size_t)area.w * sizeof(Dot));
        } else {
            fill_line(pass, y, row, top_edge);
        }
        repeats = !top_edge;
    }
}

static Dot shape_dot(const RasterPass *pass, unsigned flags, size_t material)
{
    return (Dot){(uint8_t)kind_of(flags, true), (uint8_t)surface_of(pass->map, material)};
}

static void fill_rect(const RasterPass *pass, Bounds box, Dot dot)
{
    Area area = camera_place_fixed(pass->camera, bounds_box(box));
    area.h = dot.kind == DOT_LEDGE ? 1 : area.h;
    merge(pass->raster, area, dot);
}

/* The border between dots that one of a slope's edges is nearest, in the middle of a column. */
static int edge_level(const RasterPass *pass, const HoistSlope *slope, const HoistUnits edge[2],
                      int x)
{
    int64_t middle = scale_to_units(pass->camera->x, x);
    HoistUnits along = (HoistUnits)CLAMP(middle, slope->left, slope->right);
    return scale_to_dots(pass->camera->y, edge[0] + slope_drop(slope, edge[1] - edge[0], along));
}

static int8_t tilt_of(const HoistUnits edge[2])
{
    return (int8_t)((edge[1] > edge[0]) - (edge[1] < edge[0]));
}

static void merge_span(const RasterPass *pass, int x, Span span, Dot dot)
{
    merge(pass->raster, (Area){x, span.first, 1, span.last - span.first + 1}, dot);
}

/* The dots along one of a slope's edges in a column, on the side that `inward` points to. They
 * reach the level of the next column's, so that a steep line has no gaps. */
static Span edge_span(const RasterPass *pass, const HoistSlope *slope, const HoistUnits edge[2],
                      int x, int inward)
{
    int level = edge_level(pass, slope, edge, x);
    int next = edge_level(pass, slope, edge, x + inward * tilt_of(edge));
    return inward > 0 ? (Span){level, MAX(level, next - 1)}
                      : (Span){MIN(next, level - 1), level - 1};
}

static void fill_slope_column(const RasterPass *pass, const HoistSlope *slope, int x, Dot dot)
{
    Dot top_dot = {dot.kind, dot.surface, tilt_of(slope->top)};
    Dot bottom_dot = {dot.kind, dot.surface, tilt_of(slope->bottom)};
    Span top = edge_span(pass, slope, slope->top, x, 1);
    if (dot.kind != DOT_LEDGE) {
        Span bottom = edge_span(pass, slope, slope->bottom, x, -1);
        merge_span(pass, x, (Span){top.first, bottom.last}, dot);
        merge_span(pass, x, (Span){MAX(bottom.first, top.first), bottom.last}, bottom_dot);
        if (top_dot.tilt != bottom_dot.tilt) { /* a ramp thins to nothing, and a line does not */
            top.last = top_dot.tilt ? MIN(top.last, bottom.last) : top.first - 1;
        }
    }
    merge_span(pass, x, top, top_dot);
}

static void fill_slope(const RasterPass *pass, const HoistSlope *slope)
{
    Dot dot = shape_dot(pass, slope->flags, slope->material);
    Area whole = camera_place_fixed(pass->camera, bounds_box(slope_bounds(slope)));
    Area part = area_intersect(whole, pass->raster->area);
    for (int x = part.x; x < part.x + part.w; x++) {
        fill_slope_column(pass, slope, x, dot);
    }
}

/* The map's own index finds the few that are in view. It has the tops of ladders as ledges. */
static void fill_shapes(const RasterPass *pass)
{
    AreaSearch search = area_search(&pass->map->index->shapes, pass->visible);
    for (const AreaItem *shape; (shape = area_next(&search));) {
        const HoistSlope *slope = shape_slope(pass->map, shape);
        if (!slope) {
            fill_rect(pass, shape->box,
                      shape_dot(pass, shape_rect_flags(shape), shape_rect_material(shape)));
        } else if (slope_overlaps(slope, pass->visible)) {
            fill_slope(pass, slope);
        }
    }
}

/* It has a rung at its top, and two to the height of a body. */
static void fill_ladder(const RasterPass *pass, Bounds box)
{
    Area whole = camera_place_fixed(pass->camera, bounds_box(box));
    Area part = area_intersect(whole, pass->raster->area);
    int spacing = scale_to_dots(pass->camera->y, hoist_map_tuning(pass->map)->body_h / 2);
    for (int y = part.y; y < part.y + part.h; y++) {
        if ((y - whole.y) % MAX(spacing, 1) == 0) {
            merge(pass->raster, (Area){whole.x, y, whole.w, 1}, (Dot){DOT_RUNG});
        }
    }
    merge(pass->raster, (Area){whole.x, whole.y, 1, whole.h}, (Dot){DOT_RAIL});
    merge(pass->raster, (Area){whole.x + whole.w - 1, whole.y, 1, whole.h}, (Dot){DOT_RAIL});
}

static void fill_ladders(const RasterPass *pass)
{
    AreaSearch search = area_search(&pass->map->index->ladders, pass->visible);
    for (const AreaItem *ladder; (ladder = area_next(&search));) {
        fill_ladder(pass, ladder->box);
    }
}

static HoistUnits units_at(Scale scale, int dot)
{
    int64_t units = scale_to_units(scale, dot);
    return (HoistUnits)CLAMP(units, -HOIST_MOTION_RANGE, HOIST_MOTION_RANGE);
}

bool raster_fill(Raster *raster, const HoistMap *map, const Camera *camera)
{
    Area window = camera->window;
    Area area = {window.x - RASTER_MARGIN, window.y - RASTER_MARGIN, window.w + 2 * RASTER_MARGIN,
                 window.h + 2 * RASTER_MARGIN};
    if (!array_reserve(&raster->dots, &raster->capacity, (size_t)area.w * (size_t)area.h,
                       sizeof(Dot))) {
        return false;
    }
    raster->area = area;
    Bounds visible = {{units_at(camera->x, area.x - 1), units_at(camera->y, area.y - 1)},
                      {units_at(camera->x, area.x + area.w), units_at(camera->y, area.y + area.h)}};
    RasterPass pass = {raster, map, camera, visible};
    fill_tiles(&pass);
    fill_shapes(&pass);
    fill_ladders(&pass);
    return true;
}

void raster_free(Raster *raster)
{
    free(raster->dots);
    *raster = (Raster){0};
}

Dot raster_dot(const Raster *raster, int x, int y)
{
    Area area = raster->area;
    bool known = x >= area.x && y >= area.y && x < area.x + area.w && y < area.y + area.h;
    return known ? *dot_at(raster, x, y) : (Dot){DOT_AIR};
}

int raster_run(const Raster *raster, int x, int y, int direction, int limit)
{
    DotKind kind = raster_kind(raster, x, y);
    int run = 0;
    while (run < limit && raster_kind(raster, x, y + (run + 1) * direction) == kind) {
        run++;
    }
    return run;
}

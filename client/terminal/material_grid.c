#include "client/terminal/material_grid.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/buffer.h"

static Material material_of(unsigned flags, bool top_edge)
{
    if (flags & HOIST_TILE_HAZARD) {
        return MATERIAL_HAZARD;
    }
    if (flags & HOIST_TILE_SOLID) {
        return MATERIAL_SOLID;
    }
    return (flags & HOIST_TILE_ONE_WAY) && top_edge ? MATERIAL_LEDGE : MATERIAL_AIR;
}

static uint8_t *dot_at(const MaterialGrid *materials, int x, int y)
{
    return &materials->dots[(y - materials->area.y) * materials->area.w + x - materials->area.x];
}

/* The row or column under a dot. Outside the grid it is the nearest one, so that the ground
 * continues past the map's edge. */
static int64_t tile_under(Scale scale, int dot, HoistUnits tile, int32_t count)
{
    int64_t index = scale_to_units(scale, dot) / tile;
    return CLAMP(index, 0, count - 1);
}

/* `tiles` is the row of tiles that contains this line of dots, or NULL above the map. */
static void fill_line(MaterialGrid *materials, const HoistGrid *grid, const Camera *camera, int y,
                      const uint8_t *tiles, bool top_edge)
{
    for (int x = materials->area.x; x < materials->area.x + materials->area.w; x++) {
        unsigned flags = tiles ? tiles[tile_under(camera->x, x, grid->tile_w, grid->columns)] : 0;
        bool beyond = x < 0 || x >= camera->map.w;
        *dot_at(materials, x, y) =
            (uint8_t)(beyond ? MATERIAL_BEYOND : material_of(flags, top_edge));
    }
}

/* Below its top edge, every line of a row of tiles is the same. */
static void fill_tiles(MaterialGrid *materials, const HoistGrid *grid, const Camera *camera)
{
    Area area = materials->area;
    bool repeats = false;
    for (int y = area.y; y < area.y + area.h; y++) {
        int64_t row = tile_under(camera->y, y, grid->tile_h, grid->rows);
        bool top_edge = y == 0 || row != tile_under(camera->y, y - 1, grid->tile_h, grid->rows);
        if (repeats && !top_edge) {
            memcpy(dot_at(materials, area.x, y), dot_at(materials, area.x, y - 1), (size_t)area.w);
        } else {
            fill_line(materials, grid, camera, y, y < 0 ? NULL : grid->tiles + row * grid->columns,
                      top_edge);
        }
        repeats = !top_edge;
    }
}

static void fill_rect(MaterialGrid *materials, const HoistRect *rect, const Camera *camera)
{
    Area whole = camera_place_fixed(camera, rect->box);
    Area part = area_intersect(whole, materials->area);
    for (int y = part.y; y < part.y + part.h; y++) {
        uint8_t material = (uint8_t)material_of(rect->flags, y == whole.y);
        for (int x = part.x; x < part.x + part.w; x++) {
            uint8_t *dot = dot_at(materials, x, y);
            *dot = MAX(*dot, material);
        }
    }
}

bool material_grid_fill(MaterialGrid *materials, const HoistMap *map, const Camera *camera)
{
    Area window = camera->window;
    Area area = {window.x - MATERIAL_GRID_MARGIN, window.y - MATERIAL_GRID_MARGIN,
                 window.w + 2 * MATERIAL_GRID_MARGIN, window.h + 2 * MATERIAL_GRID_MARGIN};
    if (!array_reserve(&materials->dots, &materials->capacity, (size_t)area.w * (size_t)area.h,
                       1)) {
        return false;
    }
    materials->area = area;
    fill_tiles(materials, hoist_map_grid(map), camera);
    const HoistRect *rect;
    for (size_t i = 0; (rect = hoist_map_rect(map, i)); i++) {
        fill_rect(materials, rect, camera);
    }
    return true;
}

void material_grid_free(MaterialGrid *materials)
{
    free(materials->dots);
    *materials = (MaterialGrid){0};
}

Material material_grid_at(const MaterialGrid *materials, int x, int y)
{
    Area area = materials->area;
    bool known = x >= area.x && y >= area.y && x < area.x + area.w && y < area.y + area.h;
    return known ? *dot_at(materials, x, y) : MATERIAL_AIR;
}

int material_grid_run(const MaterialGrid *materials, int x, int y, int direction, int limit)
{
    Material material = material_grid_at(materials, x, y);
    int run = 0;
    while (run < limit && material_grid_at(materials, x, y + (run + 1) * direction) == material) {
        run++;
    }
    return run;
}

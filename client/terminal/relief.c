#include "client/terminal/relief.h"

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

static uint8_t *dot_at(const Relief *relief, int x, int y)
{
    return &relief->dots[(y - relief->area.y) * relief->area.w + x - relief->area.x];
}

/* The row or column under a dot. Past the grid it is the nearest, so that ground goes on. */
static int64_t tile_under(Scale scale, int dot, HoistUnits tile, int32_t count)
{
    int64_t index = scale_to_units(scale, dot) / tile;
    return CLAMP(index, 0, count - 1);
}

/* `tiles` is the row of them that the line of dots lies in, or NULL above the map. */
static void survey_line(Relief *relief, const HoistGrid *grid, const Camera *camera, int y,
                        const uint8_t *tiles, bool top_edge)
{
    for (int x = relief->area.x; x < relief->area.x + relief->area.w; x++) {
        unsigned flags = tiles ? tiles[tile_under(camera->x, x, grid->tile_w, grid->columns)] : 0;
        bool beyond = x < 0 || x >= camera->map.w;
        *dot_at(relief, x, y) = (uint8_t)(beyond ? MATERIAL_BEYOND : material_of(flags, top_edge));
    }
}

/* Below its top edge, every line of a row of tiles is the same. */
static void survey_tiles(Relief *relief, const HoistGrid *grid, const Camera *camera)
{
    Area area = relief->area;
    bool repeats = false;
    for (int y = area.y; y < area.y + area.h; y++) {
        int64_t row = tile_under(camera->y, y, grid->tile_h, grid->rows);
        bool top_edge = y == 0 || row != tile_under(camera->y, y - 1, grid->tile_h, grid->rows);
        if (repeats && !top_edge) {
            memcpy(dot_at(relief, area.x, y), dot_at(relief, area.x, y - 1), (size_t)area.w);
        } else {
            survey_line(relief, grid, camera, y, y < 0 ? NULL : grid->tiles + row * grid->columns,
                        top_edge);
        }
        repeats = !top_edge;
    }
}

static void survey_rect(Relief *relief, const HoistRect *rect, const Camera *camera)
{
    Area whole = camera_place_fixed(camera, rect->box);
    Area part = area_intersect(whole, relief->area);
    for (int y = part.y; y < part.y + part.h; y++) {
        uint8_t material = (uint8_t)material_of(rect->flags, y == whole.y);
        for (int x = part.x; x < part.x + part.w; x++) {
            uint8_t *dot = dot_at(relief, x, y);
            *dot = MAX(*dot, material);
        }
    }
}

bool relief_survey(Relief *relief, const HoistMap *map, const Camera *camera)
{
    Area window = camera->window;
    Area area = {window.x - RELIEF_MARGIN, window.y - RELIEF_MARGIN, window.w + 2 * RELIEF_MARGIN,
                 window.h + 2 * RELIEF_MARGIN};
    if (!array_reserve(&relief->dots, &relief->capacity, (size_t)area.w * (size_t)area.h, 1)) {
        return false;
    }
    relief->area = area;
    survey_tiles(relief, hoist_map_grid(map), camera);
    const HoistRect *rect;
    for (size_t i = 0; (rect = hoist_map_rect(map, i)); i++) {
        survey_rect(relief, rect, camera);
    }
    return true;
}

void relief_free(Relief *relief)
{
    free(relief->dots);
    *relief = (Relief){0};
}

Material relief_at(const Relief *relief, int x, int y)
{
    Area area = relief->area;
    bool known = x >= area.x && y >= area.y && x < area.x + area.w && y < area.y + area.h;
    return known ? *dot_at(relief, x, y) : MATERIAL_AIR;
}

int relief_run(const Relief *relief, int x, int y, int direction, int limit)
{
    Material material = relief_at(relief, x, y);
    int run = 0;
    while (run < limit && relief_at(relief, x, y + (run + 1) * direction) == material) {
        run++;
    }
    return run;
}

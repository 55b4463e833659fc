#include "client/terminal/camera.h"

#include <string.h>

#include "shared/base/macros.h"

/* Where the subject's feet are kept, in percent of the window's height from its top. */
enum { FEET_HIGHEST = 22, FEET_USUAL = 58, FEET_LOWEST = 66 };

/* Farther out than any map reaches, and near enough that sums of dots cannot overflow. */
static const int64_t farthest_dot = 1 << 28;

static const HoistTime drift_per_window = 900 * MILLISECOND;

static int64_t floor_divide(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

int scale_to_dots(Scale scale, int64_t units)
{
    int64_t dots = floor_divide(2 * units * scale.dots + scale.span, 2 * scale.span);
    return (int)CLAMP(dots, -farthest_dot, farthest_dot);
}

int64_t scale_to_units(Scale scale, int dot)
{
    return floor_divide((2 * (int64_t)dot + 1) * scale.span, 2 * scale.dots);
}

/* The scale nearest to `wanted` at which a tile is whole dots, or a dot whole tiles. */
static Scale fit_to_tiles(Scale wanted, HoistUnits tile)
{
    int dots = scale_to_dots(wanted, tile);
    return dots > 0 ? (Scale){tile, dots} : (Scale){wanted.span / wanted.dots / tile * tile, 1};
}

void camera_frame(Camera *camera, const HoistMap *map, const Canvas *canvas, int dots_per_row,
                  int zoom)
{
    const HoistGrid *grid = hoist_map_grid(map);
    int64_t usual_tile = (int64_t)MAX(hoist_map_tuning(map)->body_h, HOIST_PIXEL) * 8 / 7;
    Camera before = *camera;
    camera->x = fit_to_tiles((Scale){usual_tile, zoom}, grid->tile_w);
    camera->y = fit_to_tiles((Scale){usual_tile, zoom * dots_per_row / 2}, grid->tile_h);
    camera->map = (Area){0, 0, scale_to_dots(camera->x, (int64_t)grid->columns * grid->tile_w),
                         scale_to_dots(camera->y, (int64_t)grid->rows * grid->tile_h)};
    camera->window.w = canvas->columns;
    camera->window.h = canvas->rows * dots_per_row;
    camera->positioned &= memcmp(&before.map, &camera->map, sizeof(Area)) == 0 &&
                          memcmp(&before.window, &camera->window, sizeof(Area)) == 0;
}

Area camera_place_fixed(const Camera *camera, HoistBox box)
{
    int x = scale_to_dots(camera->x, box.x);
    int y = scale_to_dots(camera->y, box.y);
    int right = scale_to_dots(camera->x, (int64_t)box.x + box.w);
    int bottom = scale_to_dots(camera->y, (int64_t)box.y + box.h);
    return (Area){x, y, MAX(right - x, 1), MAX(bottom - y, 1)};
}

Area camera_place_moving(const Camera *camera, HoistBox box)
{
    int w = scale_to_dots(camera->x, box.w);
    int h = scale_to_dots(camera->y, box.h);
    return (Area){scale_to_dots(camera->x, box.x), scale_to_dots(camera->y, box.y), MAX(w, 1),
                  MAX(h, 1)};
}

static void drift(Camera *camera, int wanted_y, HoistTime now)
{
    Area *window = &camera->window;
    HoistTime step = MAX(drift_per_window / MAX(window->h, 1), 1);
    camera->next_drift = MAX(camera->next_drift, now - 4 * step);
    for (; camera->next_drift <= now; camera->next_drift += step) {
        window->y += (wanted_y > window->y) - (wanted_y < window->y);
    }
}

/* The window moves with its subject, dot for dot. An eased camera would round differently from the
 * subject, which would then jitter. */
void camera_follow(Camera *camera, Area subject, bool settled, HoistTime now)
{
    Area *window = &camera->window;
    int centred_x = subject.x + subject.w / 2 - window->w / 2;
    int feet = subject.y + subject.h;
    int usual_y = feet - window->h * FEET_USUAL / 100;
    if (!camera->positioned) {
        *window = (Area){centred_x, usual_y, window->w, window->h};
        camera->positioned = true;
    } else if (settled) {
        drift(camera, usual_y, now);
    }
    int slack = window->w / 20;
    window->x = CLAMP(window->x, centred_x - slack, centred_x + slack);
    window->y = CLAMP(window->y, feet - window->h * FEET_LOWEST / 100,
                      feet - window->h * FEET_HIGHEST / 100);

    int spare = camera->map.w - window->w;
    window->x = spare < 0 ? spare / 2 : CLAMP(window->x, 0, spare);
    int highest = MIN(0, subject.y - subject.h); /* the top is open */
    window->y = MAX(window->y, highest);
    window->y = MIN(window->y, camera->map.h - window->h);
}

#include "client/terminal/scenery.h"

#include <stdlib.h>

#include "client/terminal/palette.h"
#include "shared/base/random.h"

enum { BELT_TICKS = 5 /* in which a belt's arrows move by a dot */ };

/* A range of hills, which scrolls at a fraction of the camera's speed. */
typedef struct Ridge {
    int slowness;    /* dots that the camera moves for each dot that it does */
    int base, swell; /* its height, in percent of the window's */
    Color color, flat_color;
} Ridge;

/* The farthest first. */
static const Ridge ridges[] = {{6, 30, 34, COLOR_FAR_HILLS, COLOR_FAR_HILLS_FLAT},
                               {3, 14, 26, COLOR_NEAR_HILLS, COLOR_NEAR_HILLS_FLAT}};

/* A hash of a position, below `range`. */
static int noise(int x, int y, int range)
{
    Random random = {(uint64_t)(uint32_t)x << 32 | (uint32_t)y};
    return (int)random_between(&random, 0, range - 1);
}

static int wrap(int value, int period)
{
    return (value % period + period) % period;
}

static int ridge_height(const Ridge *ridge, const DrawTarget *target, int column)
{
    int period = MAX(target->window.h * ridge->slowness / 12, 1);
    int x = column + target->window.x / ridge->slowness;
    int along = wrap(x, period);
    int from = noise(x - along, ridge->slowness, ridge->swell);
    int to = noise(x - along + period, ridge->slowness, ridge->swell);
    return target->window.h * ((ridge->base + from) * period + (to - from) * along) /
           (100 * period);
}

/* The sky is fixed to the screen and changes only from row to row, so it costs a terminal little.
 */
static Color sky_color(const Canvas *canvas, int row)
{
    int down = MIN(row * 130 / canvas->rows, 100);
    return canvas->display.depth == DEPTH_256
               ? COLOR_SKY_FLAT
               : color_mix(COLOR_SKY_HIGH, COLOR_SKY_LOW, down * down / 100);
}

/* The backdrop uses only background colours and no block characters, so that it is never mistaken
 * for terrain. */
static void draw_backdrop(const DrawTarget *target, int column)
{
    Canvas *canvas = target->canvas;
    bool flat = canvas->display.depth == DEPTH_256;
    int heights[COUNT_OF(ridges)];
    for (size_t i = 0; i < COUNT_OF(ridges); i++) {
        heights[i] = ridge_height(&ridges[i], target, column);
    }
    for (int row = 0; row < canvas->rows; row++) {
        Color background = sky_color(canvas, row);
        bool star = row < canvas->rows / 3 && noise(column, row, 70) == 0;
        for (size_t i = 0; i < COUNT_OF(ridges); i++) {
            int halves = heights[i] - 2 * (canvas->rows - 1 - row); /* of the cell, in the hill */
            if (halves > 0) {
                background = flat ? ridges[i].flat_color
                                  : color_mix(background, ridges[i].color, halves > 1 ? 100 : 50);
            }
        }
        canvas_fill(canvas, (Area){column, row, 1, 1}, (Pen){COLOR_STAR, background},
                    star ? "·" : " ");
    }
}

static Color solid_color(const DrawTarget *target, const Raster *raster, int x, int y)
{
    int turf = MAX(target->zoom / 4, 1);
    int depth = raster_run(raster, x, y, -1, RASTER_MARGIN - 1);
    bool grows = depth <= 2 * turf && raster_kind(raster, x, y - depth - 1) != DOT_HAZARD;
    if (grows && depth < turf) {
        return COLOR_GRASS;
    }
    if (grows && depth < turf + noise(x, 0, turf + 1)) {
        return COLOR_ROOTS;
    }
    if (noise(x, y, 23) == 0) {
        return COLOR_PEBBLE;
    }
    bool edge = raster_kind(raster, x - 1, y) < DOT_SOLID ||
                raster_kind(raster, x + 1, y) < DOT_SOLID ||
                raster_kind(raster, x, y + 1) < DOT_SOLID;
    return edge || depth < target->zoom ? COLOR_EARTH : COLOR_DEEP_EARTH;
}

/* Spikes point up where there is air above, and otherwise down. */
static Color hazard_color(const DrawTarget *target, const Raster *raster, int x, int y)
{
    int length = MIN(target->zoom, RASTER_MARGIN - 1);
    int above = raster_run(raster, x, y, -1, length);
    int below = raster_run(raster, x, y, 1, length);
    bool points_up = raster_kind(raster, x, y - above - 1) < DOT_SOLID;
    bool points_down = !points_up && raster_kind(raster, x, y + below + 1) < DOT_SOLID;
    int from_tip = points_up ? above : points_down ? below : length;
    int half = MAX(target->zoom / 2, 1);
    int aside = abs(wrap(x, 2 * half) - (half - 1));
    int tip = aside * length / half;
    if (from_tip < tip && (points_up ? below : above) > 0) {
        return COLOR_CLEAR;
    }
    return from_tip == 0 ? COLOR_HAZARD_TIP
                         : color_mix(COLOR_HAZARD, COLOR_BLACK, 35 * from_tip / length);
}

/* A pad on a coil. */
static Color spring_color(int x, int depth)
{
    if (depth == 0) {
        return COLOR_SPRING;
    }
    return wrap(x + 2 * depth + 1, 4) < 2 ? COLOR_POLE : COLOR_MACHINE;
}

/* Arrows that point and move the way that it carries, at a pace that the eye can follow. */
static Color belt_color(const DrawTarget *target, int direction, int x, int depth)
{
    enum { ARROW_HEIGHT = 3, ARROW_WIDTH = 2, PERIOD = 5 };
    int moved = (int)(target->tick / BELT_TICKS % PERIOD);
    bool on_arrow = wrap(direction * x - moved - depth % 2, PERIOD) < ARROW_WIDTH;
    return depth < ARROW_HEIGHT && on_arrow ? COLOR_BELT : COLOR_MACHINE;
}

Color scenery_surface_color(const DrawTarget *target, Surface surface, int x, int depth)
{
    int size = MAX(target->zoom / 4, 1); /* of each dot of a pattern */
    x = (x - wrap(x, size)) / size;
    depth /= size;
    switch (surface) {
    case SURFACE_SPRING:
        return spring_color(x, depth);
    case SURFACE_ICE:
        return depth == 0 || (depth < 3 && wrap(x + depth, 7) == 0) ? COLOR_FROST : COLOR_ICE;
    default:
        return belt_color(target, surface == SURFACE_BELT_LEFT ? -1 : 1, x, depth);
    }
}

static Color terrain_color(const DrawTarget *target, const Raster *raster, int x, int y)
{
    Dot dot = raster_dot(raster, x, y);
    if (dot.surface != SURFACE_PLAIN && dot.kind != DOT_HAZARD) {
        int depth = raster_run(raster, x, y, -1, RASTER_MARGIN - 1);
        return scenery_surface_color(target, dot.surface, x, depth);
    }
    switch (dot.kind) {
    case DOT_RUNG:
        return COLOR_RUNG;
    case DOT_RAIL:
        return COLOR_RAIL;
    case DOT_SOLID:
        return solid_color(target, raster, x, y);
    case DOT_HAZARD:
        return hazard_color(target, raster, x, y);
    case DOT_LEDGE:
        return COLOR_PLANK;
    case DOT_BEYOND:
        return COLOR_BOUNDARY;
    default:
        if (raster_kind(raster, x, y - 1) == DOT_LEDGE &&
            wrap(x, target->zoom) == target->zoom / 2 - 1) {
            return COLOR_BRACKET;
        }
        return COLOR_CLEAR;
    }
}

void scenery_draw(const DrawTarget *target, const Raster *raster)
{
    Area window = target->window;
    for (int x = 0; x < window.w; x++) {
        draw_backdrop(target, x);
        for (int y = 0; y < window.h; y++) {
            Color color = terrain_color(target, raster, window.x + x, window.y + y);
            if (color != COLOR_CLEAR) {
                canvas_dot(target->canvas, x, y, color);
            }
        }
    }
}

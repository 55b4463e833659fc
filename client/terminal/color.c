#include "client/terminal/color.h"

#include "shared/base/macros.h"

enum { RGB_MASK = 0xffffff, DIM = 112, CUBE_FIRST = 16, GREY_FIRST = 232, GREY_STEPS = 24 };

typedef struct Rgb {
    int r, g, b;
} Rgb;

static Rgb split(Color color)
{
    return (Rgb){(int)(color >> 16 & 0xff), (int)(color >> 8 & 0xff), (int)(color & 0xff)};
}

static int brightest(Rgb rgb)
{
    int most = MAX(rgb.r, rgb.g);
    return MAX(most, rgb.b);
}

Color color_mix(Color from, Color to, int percent)
{
    Rgb a = split(from);
    Rgb b = split(to);
    int r = a.r + (b.r - a.r) * percent / 100;
    int g = a.g + (b.g - a.g) * percent / 100;
    int blue = a.b + (b.b - a.b) * percent / 100;
    return (from & ~(Color)RGB_MASK) | (Color)(r << 16 | g << 8 | blue);
}

Color color_from_map(uint32_t rgb)
{
    Rgb parts = split(rgb);
    int least = MIN(parts.r, parts.g);
    int strong = (brightest(parts) + MIN(least, parts.b)) / 2;
    int hue = (parts.r >= strong ? ANSI_RED : 0) | (parts.g >= strong ? ANSI_GREEN : 0) |
              (parts.b >= strong ? ANSI_BLUE : 0);
    Color color = COLOR(rgb & RGB_MASK, hue + ANSI_BRIGHT);
    return brightest(parts) < 128 ? color_mix(color, RGB_MASK, 35) : color;
}

Color color_behind_text(Color color)
{
    int level = brightest(split(color));
    Color dim = level > DIM ? color_mix(color, 0, 100 - 100 * DIM / level) : color;
    return COLOR(dim & RGB_MASK, ANSI_BLACK);
}

static int distance(Rgb a, Rgb b)
{
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

/* The 256 colours hold a cube with the levels 0, 95, 135, 175, 215 and 255, and a ramp of greys. */
static int cube_step(int value)
{
    return value < 48 ? 0 : MAX(1, (value - 35) / 40);
}

static int cube_level(int step)
{
    return step ? 55 + 40 * step : 0;
}

static uint32_t nearest_of_256(Rgb rgb)
{
    Rgb steps = {cube_step(rgb.r), cube_step(rgb.g), cube_step(rgb.b)};
    Rgb cube = {cube_level(steps.r), cube_level(steps.g), cube_level(steps.b)};
    int grey_step = CLAMP(((rgb.r + rgb.g + rgb.b) / 3 - 3) / 10, 0, GREY_STEPS - 1);
    int grey = 8 + 10 * grey_step;
    if (distance(rgb, (Rgb){grey, grey, grey}) < distance(rgb, cube)) {
        return (uint32_t)(GREY_FIRST + grey_step);
    }
    return (uint32_t)(CUBE_FIRST + 36 * steps.r + 6 * steps.g + steps.b);
}

uint32_t color_code(Color color, ColorDepth depth)
{
    switch (depth) {
    case DEPTH_TRUE:
        return color & RGB_MASK;
    case DEPTH_256:
        return nearest_of_256(split(color));
    case DEPTH_16:
        return color >> 24 & 15;
    default:
        return 0;
    }
}

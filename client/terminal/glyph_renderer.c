#include "client/terminal/palette.h"
#include "client/terminal/renderer.h"

static void fill(const DrawTarget *target, Area area, Color foreground, const char *glyph)
{
    area.x -= target->window.x;
    area.y -= target->window.y;
    canvas_fill(target->canvas, area, (Pen){foreground, COLOR_BLACK}, glyph);
}

/* Draws two rows of text, centred on the area's bottom edge. */
static void draw_at_bottom(const DrawTarget *target, Area area, Pen pen, const char *top,
                           const char *bottom)
{
    int width = canvas_measure(target->canvas, bottom);
    int x = area.x + (area.w - width) / 2 - target->window.x;
    int y = area.y + area.h - 1 - target->window.y;
    canvas_text(target->canvas, x, y - 1, target->canvas->columns, pen, top);
    canvas_text(target->canvas, x, y, target->canvas->columns, pen, bottom);
}

static void draw_scenery(const DrawTarget *target, const MaterialGrid *materials)
{
    static const struct {
        Color foreground;
        const char *glyph;
    } looks[] = {
        [MATERIAL_AIR] = {COLOR_BLACK, " "},    [MATERIAL_LEDGE] = {COLOR_PLANK, "═"},
        [MATERIAL_SOLID] = {COLOR_EARTH, "▒"},  [MATERIAL_HAZARD] = {COLOR_HAZARD, "▲"},
        [MATERIAL_BEYOND] = {COLOR_FAINT, "│"},
    };
    Area window = target->window;
    for (int y = window.y; y < window.y + window.h; y++) {
        for (int x = window.x; x < window.x + window.w; x++) {
            Material material = material_grid_at(materials, x, y);
            bool surface =
                material == MATERIAL_SOLID && material_grid_run(materials, x, y, -1, 1) == 0;
            bool far_out = material_grid_at(materials, x - 1, y) == MATERIAL_BEYOND &&
                           material_grid_at(materials, x + 1, y) == MATERIAL_BEYOND;
            material = far_out ? MATERIAL_AIR : material;
            fill(target, (Area){x, y, 1, 1}, surface ? COLOR_GRASS : looks[material].foreground,
                 surface ? "█" : looks[material].glyph);
        }
    }
}

static void draw_landmark(const DrawTarget *target, Area area, HoistRole role, bool reached)
{
    if (role == HOIST_ROLE_DOOR) {
        draw_at_bottom(target, area, (Pen){COLOR_DOOR, COLOR_BLACK}, "╭──╮", "│ .│");
    } else if (role == HOIST_ROLE_GOAL) {
        draw_at_bottom(target, area, (Pen){COLOR_WHITE, COLOR_BLACK, STYLE_BOLD}, "│XX", "│  ");
    } else {
        Pen pen = {reached ? COLOR_GOOD : COLOR_FLAG, COLOR_BLACK};
        draw_at_bottom(target, area, pen, reached ? "│►►" : "│►", "│ ");
    }
}

static void draw_platform(const DrawTarget *target, Area area, const HoistPlatform *platform)
{
    const char *glyph = platform->crumbles ? "╍" : platform->solid ? "▓" : "▀";
    area.h = platform->solid ? area.h : 1;
    fill(target, area, color_from_map(platform->color), glyph);
}

static void draw_figure(const DrawTarget *target, Area area, const Figure *figure)
{
    static const char *const heads[] = {
        [FIGURE_PLAYER] = "(o)", [FIGURE_FOCUS] = "(@)", [FIGURE_ENEMY] = "}M{"};
    static const char *const legs[][2] = {[POSE_STANDING] = {"/ \\", "/ \\"},
                                          [POSE_STRIDING] = {"/ >", "< \\"},
                                          [POSE_AIRBORNE] = {"< >", "< >"}};
    if (figure->kind == FIGURE_ITEM) {
        fill(target, (Area){area.x + area.w / 2, area.y + area.h / 2, 1, 1}, figure->color, "$");
        return;
    }
    const char *head = heads[figure->kind];
    if (area.w < 3 || area.h < 2) {
        fill(target, area, figure->color, (char[]){head[1], '\0'});
        return;
    }
    Pen pen = {figure->color, COLOR_BLACK, figure->kind == FIGURE_FOCUS ? STYLE_BOLD : 0};
    const char *stance = legs[figure->pose][figure->faces_left];
    for (int y = 1; y < MIN(area.h, target->window.h); y++) {
        Area row = {area.x, area.y, area.w, area.h - y + 1};
        draw_at_bottom(target, row, pen, head, y == 1 ? stance : "/|\\");
    }
}

static void draw_spark(const DrawTarget *target, int x, int y, Color color)
{
    fill(target, (Area){x, y, 1, 1}, color, "*");
}

const Renderer glyph_renderer = {1,           draw_scenery, draw_landmark, draw_platform,
                                 draw_figure, draw_spark};

#include "client/terminal/palette.h"
#include "client/terminal/skin.h"

static void fill(const Easel *easel, Area area, Color ink, const char *glyph)
{
    area.x -= easel->window.x;
    area.y -= easel->window.y;
    canvas_fill(easel->canvas, area, (Pen){ink, COLOR_BLACK}, glyph);
}

/* Stands two rows of text at the middle of the area's bottom edge. */
static void stand(const Easel *easel, Area area, Pen pen, const char *top, const char *bottom)
{
    int width = canvas_measure(easel->canvas, bottom);
    int x = area.x + (area.w - width) / 2 - easel->window.x;
    int y = area.y + area.h - 1 - easel->window.y;
    canvas_text(easel->canvas, x, y - 1, easel->canvas->columns, pen, top);
    canvas_text(easel->canvas, x, y, easel->canvas->columns, pen, bottom);
}

static void draw_scenery(const Easel *easel, const Relief *relief)
{
    static const struct {
        Color ink;
        const char *glyph;
    } looks[] = {
        [MATERIAL_AIR] = {COLOR_BLACK, " "},    [MATERIAL_LEDGE] = {COLOR_PLANK, "═"},
        [MATERIAL_SOLID] = {COLOR_EARTH, "▒"},  [MATERIAL_HAZARD] = {COLOR_HAZARD, "▲"},
        [MATERIAL_BEYOND] = {COLOR_FAINT, "│"},
    };
    Area window = easel->window;
    for (int y = window.y; y < window.y + window.h; y++) {
        for (int x = window.x; x < window.x + window.w; x++) {
            Material material = relief_at(relief, x, y);
            bool surface = material == MATERIAL_SOLID && relief_run(relief, x, y, -1, 1) == 0;
            bool far_out = relief_at(relief, x - 1, y) == MATERIAL_BEYOND &&
                           relief_at(relief, x + 1, y) == MATERIAL_BEYOND;
            material = far_out ? MATERIAL_AIR : material;
            fill(easel, (Area){x, y, 1, 1}, surface ? COLOR_GRASS : looks[material].ink,
                 surface ? "█" : looks[material].glyph);
        }
    }
}

static void draw_landmark(const Easel *easel, Area area, HoistRole role, bool reached)
{
    if (role == HOIST_ROLE_DOOR) {
        stand(easel, area, (Pen){COLOR_DOOR, COLOR_BLACK}, "╭──╮", "│ .│");
    } else if (role == HOIST_ROLE_GOAL) {
        stand(easel, area, (Pen){COLOR_WHITE, COLOR_BLACK, STYLE_BOLD}, "│XX", "│  ");
    } else {
        Pen pen = {reached ? COLOR_GOOD : COLOR_FLAG, COLOR_BLACK};
        stand(easel, area, pen, reached ? "│►►" : "│►", "│ ");
    }
}

static void draw_platform(const Easel *easel, Area area, const HoistPlatform *platform)
{
    const char *glyph = platform->crumbles ? "╍" : platform->solid ? "▓" : "▀";
    area.h = platform->solid ? area.h : 1;
    fill(easel, area, color_from_map(platform->color), glyph);
}

static void draw_figure(const Easel *easel, Area area, const Figure *figure)
{
    static const char *const heads[] = {
        [FIGURE_PLAYER] = "(o)", [FIGURE_FOCUS] = "(@)", [FIGURE_ENEMY] = "}M{"};
    static const char *const legs[][2] = {[POSE_STANDING] = {"/ \\", "/ \\"},
                                          [POSE_STRIDING] = {"/ >", "< \\"},
                                          [POSE_AIRBORNE] = {"< >", "< >"}};
    if (figure->kind == FIGURE_ITEM) {
        fill(easel, (Area){area.x + area.w / 2, area.y + area.h / 2, 1, 1}, figure->color, "$");
        return;
    }
    const char *head = heads[figure->kind];
    if (area.w < 3 || area.h < 2) {
        fill(easel, area, figure->color, (char[]){head[1], '\0'});
        return;
    }
    Pen pen = {figure->color, COLOR_BLACK, figure->kind == FIGURE_FOCUS ? STYLE_BOLD : 0};
    const char *stance = legs[figure->pose][figure->faces_left];
    for (int y = 1; y < MIN(area.h, easel->window.h); y++) {
        Area row = {area.x, area.y, area.w, area.h - y + 1};
        stand(easel, row, pen, head, y == 1 ? stance : "/|\\");
    }
}

static void draw_spark(const Easel *easel, int x, int y, Color color)
{
    fill(easel, (Area){x, y, 1, 1}, color, "*");
}

const Skin skin_of_glyphs = {1,           draw_scenery, draw_landmark, draw_platform,
                             draw_figure, draw_spark};

#include "client/terminal/labels.h"

enum { WIDEST = 20 /* columns */, HIGHEST = 4 /* rows above its subject */ };

void labels_avoid(Labels *labels, Area area)
{
    if (area_intersect(area, labels->target->window).w > 0 && labels->count < LABELS_MAX) {
        labels->taken[labels->count++] = area;
    }
}

static bool is_free(const Labels *labels, Area area)
{
    for (size_t i = 0; i < labels->count; i++) {
        if (area_intersect(labels->taken[i], area).w > 0) {
            return false;
        }
    }
    for (int i = 0; i < area.w * area.h; i++) {
        DotKind kind = raster_kind(labels->raster, area.x + i % area.w, area.y + i / area.w);
        if (kind == DOT_LEDGE || kind == DOT_HAZARD) {
            return false;
        }
    }
    return labels->count < LABELS_MAX;
}

void labels_put(Labels *labels, Area area, Pen pen, const char *text)
{
    Canvas *canvas = labels->target->canvas;
    Area window = labels->target->window;
    if (area_intersect(area, window).w == 0) {
        return;
    }
    int dots_per_row = window.h / canvas->rows;
    int width = canvas_measure(canvas, text);
    width = MIN(width, WIDEST);
    int column = MIN(area.x - window.x + (area.w - width) / 2, window.w - width);
    column = MAX(column, 0);
    int lowest = (area.y - window.y) / dots_per_row - 1;
    for (int row = lowest; row >= 0 && row > lowest - HIGHEST; row--) {
        Area place = {window.x + column, window.y + row * dots_per_row, width, dots_per_row};
        if (is_free(labels, place)) {
            canvas_text(canvas, column, row, width, pen, text);
            labels_avoid(labels, (Area){place.x - 1, place.y, place.w + 2, place.h});
            return;
        }
    }
}

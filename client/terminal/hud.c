#include "client/terminal/hud.h"

#include <stdarg.h>
#include <stdio.h>

#include "shared/base/text.h"

enum {
    FIELD_GAP = 3,
    FIELD_WIDEST = 24,
    HINT_GAP = 2,
    BANNER_WIDEST = 68,
    HELP_KEY_WIDTH = 14,
    HELP_WIDTH = 56
};

void status_add(StatusLine *line, int rank, Color color, const char *format, ...)
{
    if (line->count == STATUS_FIELDS) {
        return;
    }
    StatusField *field = &line->fields[line->count++];
    *field = (StatusField){.color = color, .rank = rank, .right = line->right};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(field->text, sizeof field->text, format, arguments);
    va_end(arguments);
}

void status_add_place(StatusLine *line, const char *map, int map_rank, const char *room,
                      int room_rank)
{
    status_add(line, map_rank, COLOR_ACCENT, "%s", map);
    status_add(line, room_rank, COLOR_TEXT, "%s%s", text_starts_with(room, "room") ? "" : "room ",
               room);
}

void hud_format_time(char *text, size_t capacity, int64_t ticks)
{
    long long tenths = MAX(ticks, 0) * 10 / HOIST_TICK_RATE;
    snprintf(text, capacity, "%lld:%02lld.%lld", tenths / 600, tenths / 10 % 60, tenths % 10);
}

/* The columns that a field takes with its gap, if its rank is `worst` or better. */
static int field_width(const Canvas *canvas, const StatusField *field, int worst)
{
    int width = canvas_measure(canvas, field->text);
    return field->rank > worst ? 0 : MIN(width, MAX(FIELD_WIDEST, canvas->columns / 4)) + FIELD_GAP;
}

static int side_width(const Canvas *canvas, const StatusLine *line, bool right, int worst)
{
    int width = 0;
    for (const StatusField *field = line->fields; field < line->fields + line->count; field++) {
        width += field->right == right ? field_width(canvas, field, worst) : 0;
    }
    return width;
}

void hud_status(Canvas *canvas, int row, const StatusLine *line)
{
    int room = canvas->columns + FIELD_GAP - 2;
    int worst = STATUS_FIELDS;
    while (worst > 0 &&
           side_width(canvas, line, false, worst) + side_width(canvas, line, true, worst) > room) {
        worst--;
    }
    canvas_fill(canvas, (Area){0, row, canvas->columns, 1}, panel_pen(0, STYLE_INVERSE), " ");
    int next[] = {1, 1 + room - side_width(canvas, line, true, worst)};
    for (const StatusField *field = line->fields; field < line->fields + line->count; field++) {
        int width = field_width(canvas, field, worst);
        Pen pen = panel_pen(field->color, STYLE_INVERSE);
        canvas_text(canvas, next[field->right], row, width - FIELD_GAP, pen, field->text);
        next[field->right] += width;
    }
}

static int hint_width(const Canvas *canvas, const KeyHint *hint)
{
    return canvas_measure(canvas, hint->key) + 1 + canvas_measure(canvas, hint->meaning);
}

void hud_keys(Canvas *canvas, int row, const KeyHint *hints)
{
    const KeyHint *last = hints;
    while (last[1].key) {
        last++;
    }
    Pen faint = panel_pen(COLOR_FAINT, STYLE_INVERSE);
    Pen strong = panel_pen(COLOR_TEXT, STYLE_INVERSE | STYLE_BOLD);
    canvas_fill(canvas, (Area){0, row, canvas->columns, 1}, faint, " ");
    int room = canvas->columns - hint_width(canvas, last) - HINT_GAP;
    int x = 1;
    for (const KeyHint *hint = hints; hint->key; hint++) {
        if (hint == last || x + hint_width(canvas, hint) <= room) {
            x += canvas_text(canvas, x, row, canvas->columns, strong, hint->key) + 1;
            x += canvas_text(canvas, x, row, canvas->columns, faint, hint->meaning) + HINT_GAP;
        }
    }
}

Area hud_box(Canvas *canvas, int width, int height, Color color, const char *title)
{
    int w = MIN(width + 4, canvas->columns);
    int h = MIN(height + 2, canvas->rows);
    int x = (canvas->columns - w) / 2;
    int y = (canvas->rows - h) / 4;
    Pen pen = panel_pen(color, 0);
    canvas_fill(canvas, (Area){x, y, w, h}, pen, "│");
    canvas_fill(canvas, (Area){x + 1, y, w - 2, h}, pen, "─");
    canvas_fill(canvas, (Area){x + 1, y + 1, w - 2, h - 2}, pen, " ");
    canvas_text(canvas, x, y + h - 1, 1, pen, "╰");
    canvas_text(canvas, x + w - 1, y + h - 1, 1, pen, "╯");
    canvas_text(canvas, x, y, 1, pen, "╭");
    canvas_text(canvas, x + w - 1, y, 1, pen, "╮");
    char spaced[64];
    snprintf(spaced, sizeof spaced, " %s ", title);
    canvas_text(canvas, x + 2, y, w - 4, panel_pen(color, STYLE_BOLD), spaced);
    return (Area){x + 2, y + 1, MAX(w - 4, 0), MAX(h - 2, 0)};
}

/* Draws the lines that fall in `area`, and returns how many the text has. */
static int draw_paragraph(Canvas *canvas, Area area, const char *text)
{
    int lines = 0;
    for (; *text; lines++) {
        char line[512];
        text = canvas_wrap(canvas, text, area.w, line, sizeof line);
        if (lines < area.h) {
            canvas_text(canvas, area.x, area.y + lines, area.w, panel_pen(COLOR_TEXT, 0), line);
        }
    }
    return lines;
}

void hud_banner(Canvas *canvas, const Banner *banner)
{
    int wanted = canvas_measure(canvas, banner->text);
    int least = canvas_measure(canvas, banner->title) + 2;
    int most = MIN(BANNER_WIDEST, canvas->columns - 4);
    int width = CLAMP(wanted, least, most);
    int lines = draw_paragraph(canvas, (Area){.w = width}, banner->text);
    draw_paragraph(canvas, hud_box(canvas, width, lines, banner->color, banner->title),
                   banner->text);
}

static int count_hints(const KeyHint *hints)
{
    int count = 0;
    while (hints[count].key) {
        count++;
    }
    return count;
}

void hud_help(Canvas *canvas, const KeyHint *hints, const KeyHint *more)
{
    int first = count_hints(hints);
    Area box = hud_box(canvas, HELP_WIDTH, first + count_hints(more), COLOR_FAINT, "Keys");
    for (int i = 0; i < box.h; i++) {
        const KeyHint *hint = i < first ? &hints[i] : &more[i - first];
        canvas_text(canvas, box.x, box.y + i, box.w, panel_pen(COLOR_ACCENT, 0), hint->key);
        canvas_text(canvas, box.x + HELP_KEY_WIDTH, box.y + i, box.w - HELP_KEY_WIDTH,
                    panel_pen(COLOR_TEXT, 0), hint->meaning);
    }
}

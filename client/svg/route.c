#include "client/svg/route.h"

enum { JUMP_RADIUS = 10 };

/* It follows the player's middle. */
static void draw_line(Sheet *sheet, Mark mark, const Inputs *inputs)
{
    Trial trial;
    if (trial_init(&trial, sheet->map)) {
        sheet_open(sheet, "path", mark);
        buffer_printf(&sheet->shapes, " d=\"");
        sheet_point(sheet, 'M', box_middle(trial_player(&trial)->box));
        for (uint32_t tick = 0; tick < inputs->ticks; tick++) {
            trial_step(&trial, inputs->held[tick]);
            if (trial_player(&trial)->deaths == 0) { /* it may die just past the goal */
                sheet_point(sheet, 'L', box_middle(trial_player(&trial)->box));
            }
        }
        buffer_printf(&sheet->shapes, "\"/>\n");
    } else {
        sheet->shapes.failed = true;
    }
    trial_free(&trial);
}

static void draw_jump(Sheet *sheet, const Jump *jump, size_t number)
{
    Point middle = box_middle(jump->from);
    double x = sheet_pixels(sheet, middle.x);
    double y = sheet_pixels(sheet, middle.y);
    sheet_open(sheet, "circle", MARK_JUMP);
    buffer_printf(&sheet->shapes,
                  " cx=\"%.9g\" cy=\"%.9g\" r=\"%d\"><title>jump %zu works on ticks %u to %u%s"
                  "</title></circle>\n",
                  x, y, jump->optional ? JUMP_RADIUS / 3 : JUMP_RADIUS, number, jump->first,
                  jump->last, jump->optional ? ", and only saves time" : "");
    if (!jump->optional) {
        buffer_printf(&sheet->labels, "<text class=\"window\" x=\"%.9g\" y=\"%.9g\">%u%s</text>\n",
                      x, y + 3, jump_window(jump), jump_window_is_open(jump) ? "+" : "");
    }
}

void draw_route(Sheet *sheet, const Solution *solution, const Jumps *jumps)
{
    if (solution->outcome == SOLVE_FOUND) {
        draw_line(sheet, MARK_ROUTE, &solution->inputs);
    } else if (solution->outcome != SOLVE_NO_TARGET) {
        draw_line(sheet, MARK_ATTEMPT, &solution->inputs);
        sheet_box(sheet, MARK_ATTEMPT, solution->nearest, NULL);
    }
    for (size_t i = 0; i < jumps->count; i++) {
        draw_jump(sheet, &jumps->items[i], i + 1);
    }
}

#include "tests/terminal/screen_fixture.h"

#include "client/terminal/palette.h"
#include "tests/support/check.h"

ScreenFixture screen;

void screen_open(Display display, int columns, int rows)
{
    emulator_close(&screen.emulator);
    painter_reset(&screen.painter);
    emulator_open(&screen.emulator, columns, rows);
    screen.canvas.display = display;
    assert_true(canvas_resize(&screen.canvas, columns, rows));
}

int screen_close(__attribute__((unused)) void **state)
{
    emulator_close(&screen.emulator);
    painter_reset(&screen.painter);
    canvas_free(&screen.canvas);
    ui_free(&screen.ui);
    local_world_close(&screen.local);
    screen.ui = (Ui){0};
    screen.local = (LocalWorld){0};
    return 0;
}

size_t screen_paint(void)
{
    Buffer frame = {0};
    painter_paint(&screen.painter, &screen.canvas, &frame);
    emulator_feed(&screen.emulator, buffer_text(&frame), frame.size);
    size_t size = frame.size;
    buffer_free(&frame);
    return size;
}

void screen_draw(void)
{
    static const KeyHint keys[] = {{"←→", "run"}, {"q", "quit"}, {0}};
    UiContent content = {&screen.local.scene, 0, .keys = keys, .help = keys,
                         .time = screen.local.scene.tick * SECOND / HOIST_TICK_RATE};
    status_add(&content.status, 1, COLOR_TEXT, "room lobby");
    ui_draw(&screen.ui, &screen.canvas, &content);
}

const char *screen_show(void)
{
    screen_draw();
    screen_paint();
    return emulator_text(&screen.emulator);
}

VTermPos screen_find_dot(Color color)
{
    for (int y = 0; y < 2 * screen.canvas.rows; y++) {
        for (int x = 0; x < screen.canvas.columns; x++) {
            const Cell *cell = &screen.canvas.cells[y / 2 * screen.canvas.columns + x];
            if (cell_is_dots(cell) && (y % 2 ? cell->background : cell->foreground) == color) {
                return (VTermPos){y, x};
            }
        }
    }
    fail_msg("no dot is %x", color);
    return (VTermPos){0};
}

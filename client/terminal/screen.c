#include "client/terminal/screen.h"

#include "client/terminal/scores.h"

enum { ROWS_FOR_STATUS = 4, ROWS_FOR_KEYS = 8 /* a window with fewer goes without */ };

static const KeyHint screen_help[] = {
    {"tab", "scores"},     {"+ -", "zoom in and out"}, {"?", "these keys"},
    {"ctrl-z", "suspend"}, {"q ctrl-c", "quit"},       {0},
};

static void draw_overlays(Screen *screen, Canvas *stage, const ScreenContent *content)
{
    bool leaders = content->scene && screen->panel == PANEL_NONE;
    int taken = leaders ? scores_draw_leaders(stage, content->scene, content->focus) : 0;
    int lines = content->history ? stage->rows * 2 / 3 : (stage->rows + 2) / 5;
    journal_draw(&screen->journal, stage, (Area){0, 0, stage->columns - taken, lines},
                 content->history, content->time);
    if (screen->panel == PANEL_HELP) {
        hud_help(stage, content->help, screen_help);
    } else if (screen->panel == PANEL_SCORES && content->scene) {
        scores_draw_board(stage, content->scene, content->focus);
    } else if (content->banner.title) {
        hud_banner(stage, &content->banner);
    }
}

void screen_draw(Screen *screen, Canvas *canvas, const ScreenContent *content)
{
    int above = canvas->rows >= ROWS_FOR_STATUS;
    int below = canvas->rows >= ROWS_FOR_KEYS;
    Canvas stage = canvas_rows(canvas, above, canvas->rows - above - below);
    if (content->scene) {
        view_draw(&screen->view, &stage, content->scene, content->focus, content->time);
    } else {
        canvas_fill(&stage, (Area){0, 0, stage.columns, stage.rows}, (Pen){0, COLOR_SKY_HIGH}, " ");
    }
    draw_overlays(screen, &stage, content);
    if (above) {
        hud_status(canvas, 0, &content->status);
    }
    if (below) {
        hud_keys(canvas, canvas->rows - 1, content->keys);
    }
}

static void toggle(Screen *screen, Panel panel)
{
    screen->panel = screen->panel == panel ? PANEL_NONE : panel;
}

void screen_key(Screen *screen, const Key *key)
{
    switch (key->action == KEY_PRESS ? key_command(key) : 0) {
    case KEY_TAB:
        toggle(screen, PANEL_SCORES);
        break;
    case '?':
    case 'h':
        toggle(screen, PANEL_HELP);
        break;
    case KEY_ESCAPE:
        screen->panel = PANEL_NONE;
        break;
    case '+':
    case '=':
        view_zoom(&screen->view, 1);
        break;
    case '-':
        view_zoom(&screen->view, -1);
        break;
    case 'q':
        screen->quit = true;
        break;
    default:
        break;
    }
}

void screen_free(Screen *screen)
{
    view_free(&screen->view);
}

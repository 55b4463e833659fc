#include "client/terminal/display.h"
#include "client/terminal/painter.h"
#include "client/terminal/palette.h"
#include "client/terminal/scenery.h"
#include "client/terminal/ui.h"
#include "shared/base/random.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"
#include "tests/terminal/emulator.h"
#include "tests/terminal/local_world.h"

static const Display monochrome = {DEPTH_NONE, true};
static const Display full_color = {DEPTH_TRUE, true};

static const char showroom[] = "[platform cloud]\nsize = 2 0.5\nat = 5 2\n"
                               "[platform block]\nkind = solid\nsize = 1 1\nat = 8 2\n"
                               "[platform bridge]\ncrumble = 1 1\nat = 10 2\n"
                               "[door 1]\nto = cave\n"
                               "[grid]\n"
                               "..................\n"
                               "..................\n"
                               ".==...............\n"
                               "..................\n"
                               ".S.S.S..C..^..1..G\n"
                               "##################\n";

static Emulator emulator;
static Canvas canvas;
static Painter painter;
static Ui ui;
static LocalWorld local;

static void open_terminal(Display display, int columns, int rows)
{
    emulator_close(&emulator);
    painter_reset(&painter);
    emulator_open(&emulator, columns, rows);
    canvas.display = display;
    assert_true(canvas_resize(&canvas, columns, rows));
}

static int end(__attribute__((unused)) void **state)
{
    emulator_close(&emulator);
    painter_reset(&painter);
    canvas_free(&canvas);
    ui_free(&ui);
    local_world_close(&local);
    ui = (Ui){0};
    local = (LocalWorld){0};
    return 0;
}

/* Returns the number of bytes that the frame took. */
static size_t paint(void)
{
    Buffer frame = {0};
    painter_paint(&painter, &canvas, &frame);
    emulator_feed(&emulator, buffer_text(&frame), frame.size);
    size_t size = frame.size;
    buffer_free(&frame);
    return size;
}

static void draw(void)
{
    static const KeyHint keys[] = {{"←→", "run"}, {"q", "quit"}, {0}};
    UiContent content = {&local.scene, 0, .keys = keys, .help = keys,
                         .time = local.scene.tick * SECOND / HOIST_TICK_RATE};
    status_add(&content.status, 1, COLOR_TEXT, "room lobby");
    ui_draw(&ui, &canvas, &content);
}

static const char *show(void)
{
    draw();
    paint();
    return emulator_text(&emulator);
}

static void open_showroom(void)
{
    local_world_open(&local, showroom);
    local_world_join(&local, 0, "ada");
    local_world_join(&local, 1, "Zoë");
    local_world_step(&local, &(HoistCommand){HOIST_COMMAND_ADD_BODY, HOIST_MAX_SEATS, 1, -1}, 1);
}

TEST(the_environment_picks_colours_and_characters)
{
    static const struct {
        const char *term, *colorterm, *no_color, *lang;
        Display display;
    } cases[] = {
        {"xterm-256color", "truecolor", "", "en_GB.UTF-8", {DEPTH_TRUE, true}},
        {"tmux-256color", "", "", "xx_XX.utf8", {DEPTH_256, true}},
        {"linux", "", "", "de_DE.ISO-8859-1", {DEPTH_16, false}},
        {"xterm-256color", "truecolor", "1", "", {DEPTH_NONE, true}},
        {"vt100", "", "", "C", {DEPTH_NONE, false}},
    };
    unsetenv("LC_ALL");
    unsetenv("LC_CTYPE");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        setenv("TERM", cases[i].term, true);
        setenv("COLORTERM", cases[i].colorterm, true);
        setenv("NO_COLOR", cases[i].no_color, true);
        setenv("LANG", cases[i].lang, true);
        assert_int_equal(display_detect().depth, cases[i].display.depth);
        assert_int_equal(display_detect().unicode, cases[i].display.unicode);
    }
}

TEST(wide_and_combining_characters_keep_their_columns)
{
    open_terminal(monochrome, 10, 3);
    assert_int_equal(canvas_text(&canvas, 0, 0, 10, (Pen){0}, "日本e\u0301\u200d|"), 6);
    assert_int_equal(canvas_text(&canvas, 0, 1, 6, (Pen){0}, "日本語です"), 5);
    canvas_text(&canvas, 7, 2, 10, (Pen){0}, "日本");
    paint();
    assert_string_equal(emulator_text(&emulator), "日本e\u0301|    \n日本…     \n       日 \n");
    canvas_text(&canvas, 1, 0, 10, (Pen){0}, "語");
    paint();
    assert_contains(emulator_text(&emulator), " 語 e\u0301|");
}

TEST(control_sequences_in_text_are_shown_and_not_obeyed)
{
    open_terminal(monochrome, 16, 1);
    canvas_text(&canvas, 0, 0, 16, (Pen){0}, "a\x1b[2J\r\xc2\x9b\xff\xe2\x80\xaez");
    paint();
    assert_string_equal(emulator_text(&emulator), "a?[2J????z      \n");
}

static void assert_terminal_shows_canvas(void)
{
    for (int i = 0; i < canvas.columns * canvas.rows; i++) {
        const Cell *cell = &canvas.cells[i];
        VTermScreenCell seen = emulator_cell(&emulator, i % canvas.columns, i / canvas.columns);
        bool lower = seen.chars[0] == u'▄';
        VTermColor top = seen.chars[0] == ' ' || lower ? seen.bg : seen.fg;
        VTermColor bottom = lower ? seen.fg : seen.bg;
        Color wanted = strcmp(cell->glyph, " ") == 0 ? cell->background : cell->foreground;
        if (cell->width > 0) {
            assert_int_equal(bottom.rgb.red << 16 | bottom.rgb.green << 8 | bottom.rgb.blue,
                             cell->background & 0xffffff);
            assert_int_equal(top.rgb.red << 16 | top.rgb.green << 8 | top.rgb.blue,
                             wanted & 0xffffff);
        }
    }
}

TEST(frames_of_only_the_changes_add_up_to_the_picture)
{
    open_terminal(full_color, 80, 24);
    local_world_open(&local, "meadow");
    local_world_join(&local, 0, "日本 ada");
    for (int tick = 0; tick < 120; tick++) {
        local_world_step(&local, &(HoistCommand){HOIST_COMMAND_BUTTONS, 0, HOIST_BUTTON_RIGHT}, 1);
        if (tick % 6 == 0) {
            show();
            assert_terminal_shows_canvas();
        }
    }
    assert_int_equal(paint(), 0);
    canvas_dot(&canvas, 5, 5, COLOR_WHITE);
    assert_in_range(paint(), 1, 80);
}

TEST(without_colour_every_kind_of_thing_has_its_own_look)
{
    open_terminal(monochrome, 72, 16);
    open_showroom();
    const char *text = show();
    assert_contains(text, "    ════════        ▀▀▀▀▀▀▀▀    ▓▓▓▓    ╍╍╍╍  ");
    assert_contains(text, "     ada     Zoë  ");
    assert_contains(text, "→ cave");
    assert_contains(text, "GOAL");
    assert_contains(text,
                    "     (@)     (o)     }M{         │►         ▲▲▲▲        ╭──╮        │XX");
    assert_null(strstr(buffer_text(&emulator.fed), "[38;"));
    local_world_step(&local, &(HoistCommand){HOIST_COMMAND_FREEZE, HOIST_MAX_SEATS, 1}, 1);
    assert_contains(show(), "/ \\      $  ");
}

TEST(without_utf8_only_ascii_is_sent)
{
    open_terminal((Display){DEPTH_16, false}, 72, 16);
    open_showroom();
    const char *text = show();
    assert_contains(text, "    ========        ~~~~~~~~    %%%%    ::::  ");
    assert_contains(text, "Zo?");
    assert_contains(text, "<> run");
    for (size_t i = 0; i < emulator.fed.size; i++) {
        assert_in_range(emulator.fed.data[i], 1, 127);
    }
}

TEST(fewer_colours_still_tell_things_apart)
{
    const Color colors[] = {COLOR_SKY_FLAT, COLOR_GRASS, COLOR_EARTH,  COLOR_PLANK,
                            COLOR_HAZARD,   COLOR_DOOR,  COLOR_ACCENT, color_from_map(0)};
    for (ColorDepth depth = DEPTH_16; depth <= DEPTH_256; depth++) {
        for (size_t i = 0; i < COUNT_OF(colors); i++) {
            for (size_t j = 0; j < i; j++) {
                assert_int_not_equal(color_code(colors[i], depth), color_code(colors[j], depth));
            }
        }
    }
    assert_int_equal(color_code(0xff8700, DEPTH_256), 208);
    assert_int_equal(color_code(0x303030, DEPTH_256), 236);
}

static const char playground[] =
    "[tile Z]\nbounce = 500\n[tile <]\nbelt = -60\n[tile ~]\ngrip = 0.2\n"
    "[tile }]\nkind = one-way\nbelt = 60\n"
    "[platform conveyor]\nsize = 2 0.5\nbelt = 30\nat = 5 1\n"
    "[goal]\nwait = everyone\n"
    "[grid]\n"
    "..................\n"
    ".........}}.......\n"
    "..H...............\n"
    "S.H.B.//#\\....G...\n"
    "###########Z<~####\n";

static const char *show_map(Display display, const char *map)
{
    end(NULL);
    open_terminal(display, 72, 16);
    local_world_open(&local, map);
    local_world_join(&local, 0, "");
    return show();
}

TEST(without_colour_ladders_crates_ramps_and_surfaces_have_their_own_looks)
{
    const char *text = show_map(monochrome, playground);
    assert_contains(text, "    ▀►►►►►►▀        ►►►►►►►►    ");
    assert_contains(text, " (@)    │──│    [XX]          //████\\   ");
    assert_contains(text, " / \\    │──│    [XX]      ////▒▒▒▒▒▒▒\\\\ ");
    assert_contains(text, "█ZZZZ◄◄◄◄░░░░█");
    assert_contains(text, "GOAL (everyone)");
    text = show_map((Display){DEPTH_NONE, false}, playground);
    assert_contains(text, "|--|    [XX]");
    assert_contains(text, "#ZZZZ<<<<****#");
}

/* The kind of each dot in the top-left corner of the map. */
static const char *corner_of_raster(const char *slope)
{
    enum { SIZE = 8 };
    static char picture[SIZE * (SIZE + 1) + 1];
    char map[256];
    snprintf(map, sizeof map, "[slope a]\nat = 0 0\n%s\n[grid]\n.\n.\n...S\n####\n", slope);
    show_map(full_color, map);
    char *next = picture;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            *next++ = ".-|=#^X"[raster_kind(&ui.view.raster, x, y)];
        }
        *next++ = '\n';
    }
    return picture;
}

/* clang-format off */
TEST(a_slope_is_drawn_as_a_floor_a_ceiling_or_an_unbroken_line)
{
    assert_string_equal(corner_of_raster("points = 0 2, 2 1"),
        "........\n" "........\n" "........\n" "........\n"
        ".......#\n" ".....###\n" "...#####\n" ".#######\n");
    assert_string_equal(corner_of_raster("points = 0 1, 2 0\nfill = above\nkind = hazard"),
        "^^^^^^^.\n" "^^^^^...\n" "^^^.....\n" "^.......\n"
        "........\n" "........\n" "........\n" "........\n");
    assert_string_equal(corner_of_raster("points = 0.25 0.25, 1.75 1\nkind = one-way"),
        "........\n" ".=......\n" "..==....\n" "....==..\n"
        "......=.\n" "........\n" "........\n" "........\n");
    assert_string_equal(corner_of_raster("points = 0 0, 1 2\nfill = none"),
        "........\n" "#.......\n" "#.......\n" ".#......\n"
        ".#......\n" "..#.....\n" "..#.....\n" "...#....\n");
}
/* clang-format on */

TEST(a_switch_shows_whether_it_is_pressed_and_whether_it_is_on)
{
    const char *text =
        show_map(monochrome, "[platform gate]\nat = 9 0\n"
                             "[switch door]\nat = 4 3\nsize = 3 1\nplatforms = gate\n"
                             "does = open\nmode = once\n"
                             "[grid]\n.\n.\n.\nS\n############\n");
    assert_contains(text, "door: off");
    assert_contains(text, " _TTTTTTTTTT_ ");
    local_world_step(
        &local, &(HoistCommand){HOIST_COMMAND_TELEPORT, 0, 64 * HOIST_PIXEL, 50 * HOIST_PIXEL}, 1);
    assert_contains(show(), "\\_________ ");
    local_world_step(&local, &(HoistCommand){HOIST_COMMAND_RESPAWN, 0, -1}, 1);
    assert_contains(show(), " _TTTTTTTTTT_ ");
    assert_contains(show(), "door: on");
}

static void hold_buttons(HoistButtons buttons, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        local_world_step(&local, &(HoistCommand){HOIST_COMMAND_BUTTONS, 0, (int32_t)buttons}, 1);
    }
}

TEST(a_climb_a_dash_and_a_wall_slide_each_show)
{
    show_map(monochrome, "[physics]\ndash = 360 0.15\nwall_slide = 30\n"
                         "[grid]\n.H...#\n.H...#\n.H...#\n.H...#\n.H...#\nSH...#\n######\n");
    hold_buttons(HOIST_BUTTON_RIGHT | HOIST_BUTTON_UP, 10);
    hold_buttons(HOIST_BUTTON_UP, 60);
    assert_true(strstr(show(), "|'|") || strstr(show(), "|.|"));
    hold_buttons(HOIST_BUTTON_RIGHT, 12);
    hold_buttons(HOIST_BUTTON_RIGHT | HOIST_BUTTON_DASH, 5);
    assert_contains(show(), "···───(@)");
    hold_buttons(HOIST_BUTTON_RIGHT, 15);
    assert_contains(show(), " \\|▒");
}

TEST(a_belts_arrows_move_the_way_that_it_carries)
{
    for (int direction = -1; direction <= 1; direction += 2) {
        Surface belt = direction < 0 ? SURFACE_BELT_LEFT : SURFACE_BELT_RIGHT;
        DrawTarget before = {.zoom = 4, .tick = 0};
        DrawTarget after = {.zoom = 4, .tick = 5};
        int arrow_dots = 0;
        for (int x = -10; x < 10; x++) {
            Color color = scenery_surface_color(&before, belt, x, 0);
            arrow_dots += color == COLOR_BELT;
            assert_int_equal(scenery_surface_color(&after, belt, x + direction, 0), color);
            assert_int_equal(scenery_surface_color(&before, belt, x + direction, 1), color);
        }
        assert_in_range(arrow_dots, 1, 10);
    }
}

/* The first dot of this colour, row by row. */
static VTermPos find_dot(Color color)
{
    for (int y = 0; y < 2 * canvas.rows; y++) {
        for (int x = 0; x < canvas.columns; x++) {
            const Cell *cell = &canvas.cells[y / 2 * canvas.columns + x];
            if (cell_is_dots(cell) && (y % 2 ? cell->background : cell->foreground) == color) {
                return (VTermPos){y, x};
            }
        }
    }
    fail_msg("no dot is %x", color);
    return (VTermPos){0};
}

TEST(in_colour_each_thing_on_the_playground_is_drawn_where_it_is)
{
    show_map(full_color, playground);
    assert_int_equal(find_dot(COLOR_RAIL).col, 2 * 4);
    assert_int_equal(find_dot(COLOR_CRATE).col, 4 * 4);
    assert_int_equal(find_dot(COLOR_BELT).col / 8, 2); /* on the platform */
    assert_int_equal(find_dot(COLOR_SPRING).col, 11 * 4);
    assert_int_equal(find_dot(COLOR_FROST).col, 13 * 4);
}

TEST(a_rider_keeps_its_place_on_its_platform_in_every_frame)
{
    open_terminal(full_color, 40, 16);
    local_world_open(&local,
                     "[platform lift]\nsize = 3 0.5\nspeed = 77\npath = 0 0, 9 -5\n"
                     "ease = sine\nat = 1 9\ncolor = 4488cc\n[grid]\n"
                     "................\n.\n.\n.\n.\n.\n.\n.\n..S\n.\n.\n.\n################\n");
    local_world_join(&local, 0, "");
    Random random = {1};
    for (int tick = 0; tick < 600; tick++) {
        local_world_step(&local, NULL, 0);
        double share = (double)random_between(&random, 0, 100) / 100;
        scene_show_worlds(&local.scene, local.before, local.after, share);
        draw();
        VTermPos head = find_dot(COLOR_ACCENT);
        VTermPos deck = find_dot(color_mix(color_from_map(0x4488cc), COLOR_WHITE, 35));
        assert_int_equal(head.col - deck.col, 5); /* 18 pixels: just where rounding turns */
        assert_int_equal(deck.row - head.row, 4);
    }
}

TEST(the_camera_holds_a_runner_steady)
{
    open_terminal(full_color, 40, 16);
    local_world_open(&local, "[grid]\n..S\n##################################################\n");
    local_world_join(&local, 0, "");
    for (int tick = 0; tick < 240; tick++) {
        local_world_step(&local, &(HoistCommand){HOIST_COMMAND_BUTTONS, 0, HOIST_BUTTON_RIGHT}, 1);
        draw();
        assert_true(tick < 60 || find_dot(COLOR_ACCENT).col == 21);
    }
}

TEST(a_level_looks_the_same_at_any_size_of_tile)
{
    char first[8192] = "";
    for (int tile = 8; tile <= 128; tile *= 2) {
        char map[sizeof showroom + 32];
        snprintf(map, sizeof map, "[map]\ntile = %d\n%s", tile, showroom);
        end(NULL);
        open_terminal(monochrome, 72, 16);
        local_world_open(&local, map);
        local_world_join(&local, 0, "ada");
        snprintf(first + strlen(first), *first ? 1 : sizeof first, "%s", show());
        assert_string_equal(show(), first);
    }
}

#if HOIST_TILED
TEST(a_body_stands_exactly_on_an_off_grid_rectangle)
{
    static const char level[] =
        "<map orientation=\"orthogonal\" width=\"8\" height=\"8\" tilewidth=\"70\" "
        "tileheight=\"35\">"
        "<objectgroup><object id=\"1\" type=\"solid\" x=\"33\" y=\"201.5\" width=\"400\" "
        "height=\"2\"/>"
        "<object id=\"2\" type=\"spawn\" x=\"200\" y=\"190\"/></objectgroup></map>";
    local_world_open(&local, scratch_text("slab.tmx", level));
    local_world_join(&local, 0, "");
    for (int rows = 14; rows < 70; rows += 11) {
        open_terminal(full_color, 4 * rows, rows);
        draw();
        VTermPos head = find_dot(COLOR_ACCENT);
        assert_int_equal(find_dot(COLOR_GRASS).row - head.row, ui.view.bodies[0].area.h);
    }
}
#endif

TEST(the_scoreboard_ranks_and_always_shows_the_focus)
{
    open_terminal(monochrome, 60, 10);
    open_showroom();
    for (int i = 1; i < HOIST_MAX_SEATS; i++) {
        Seat seat = {i, .score = -1000 + i, .away = i == 254};
        snprintf(seat.name, sizeof seat.name, "p%d", i);
        snprintf(seat.label, sizeof seat.label, "%d s", 300 - i);
        scene_set_seat(&local.scene, &seat);
    }
    assert_contains(show(), "1 p255              45 s");
    ui_key(&ui, &(Key){KEY_TAB});
    assert_contains(show(), "256 players");
    assert_contains(show(), "2 p254 (away)");
    assert_contains(show(), "- ada");
}

TEST(messages_wrap_and_fade)
{
    open_terminal(monochrome, 24, 20);
    open_showroom();
    message_log_add_chat(&ui.messages, 0, "ada", "the lift on the left is * faster", COLOR_TEXT);
    assert_contains(show(), " <ada> the lift on the ");
    assert_contains(show(), "\n   left is * faster ");
    for (int tick = 0; tick < 10 * HOIST_TICK_RATE; tick++) {
        local_world_step(&local, NULL, 0);
    }
    assert_null(strstr(show(), "faster"));
}

TEST(every_small_window_is_drawn_within_its_bounds)
{
    open_showroom();
    message_log_add(&ui.messages, 0, COLOR_TEXT, "日本語の長い長いメッセージ");
    for (int size = 0; size < 15 * 16; size++) {
        canvas.display = size % 3 ? full_color : monochrome;
        assert_true(canvas_resize(&canvas, 1 + size / 16 * 3, 1 + size % 16));
        for (ui.panel = PANEL_NONE; ui.panel <= PANEL_HELP; ui.panel++) {
            draw();
        }
        hud_banner(&canvas, &(Banner){"Title", "日本語 and more words"});
    }
    end(NULL);
    open_showroom();
    open_terminal(monochrome, 12, 5);
    assert_contains(show(), "@");
}

int main(void)
{
    display_detect();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_environment_picks_colours_and_characters, end),
        cmocka_unit_test_teardown(wide_and_combining_characters_keep_their_columns, end),
        cmocka_unit_test_teardown(control_sequences_in_text_are_shown_and_not_obeyed, end),
        cmocka_unit_test_teardown(frames_of_only_the_changes_add_up_to_the_picture, end),
        cmocka_unit_test_teardown(without_colour_every_kind_of_thing_has_its_own_look, end),
        cmocka_unit_test_teardown(without_utf8_only_ascii_is_sent, end),
        cmocka_unit_test_teardown(fewer_colours_still_tell_things_apart, end),
        cmocka_unit_test_teardown(
            without_colour_ladders_crates_ramps_and_surfaces_have_their_own_looks, end),
        cmocka_unit_test_teardown(a_slope_is_drawn_as_a_floor_a_ceiling_or_an_unbroken_line, end),
        cmocka_unit_test_teardown(a_switch_shows_whether_it_is_pressed_and_whether_it_is_on, end),
        cmocka_unit_test_teardown(a_climb_a_dash_and_a_wall_slide_each_show, end),
        cmocka_unit_test_teardown(a_belts_arrows_move_the_way_that_it_carries, end),
        cmocka_unit_test_teardown(in_colour_each_thing_on_the_playground_is_drawn_where_it_is, end),
        cmocka_unit_test_teardown(a_rider_keeps_its_place_on_its_platform_in_every_frame, end),
        cmocka_unit_test_teardown(the_camera_holds_a_runner_steady, end),
        cmocka_unit_test_teardown(a_level_looks_the_same_at_any_size_of_tile, end),
#if HOIST_TILED
        cmocka_unit_test_teardown(a_body_stands_exactly_on_an_off_grid_rectangle, end),
#endif
        cmocka_unit_test_teardown(the_scoreboard_ranks_and_always_shows_the_focus, end),
        cmocka_unit_test_teardown(messages_wrap_and_fade, end),
        cmocka_unit_test_teardown(every_small_window_is_drawn_within_its_bounds, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

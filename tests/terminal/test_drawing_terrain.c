/* How slopes, ladders, crates, switches, materials and the optional moves look. */
#include "client/terminal/palette.h"
#include "client/terminal/scenery.h"
#include "tests/support/check.h"
#include "tests/terminal/screen_fixture.h"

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
    screen_close(NULL);
    screen_open(display, 72, 16);
    local_world_open(&screen.local, map);
    local_world_join(&screen.local, 0, "");
    return screen_show();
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
            *next++ = ".-|=#^X"[raster_kind(&screen.ui.view.raster, x, y)];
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
    local_world_step(&screen.local,
                     &(HoistCommand){HOIST_COMMAND_TELEPORT, 0, 64 * HOIST_PIXEL, 50 * HOIST_PIXEL},
                     1);
    assert_contains(screen_show(), "\\_________ ");
    local_world_step(&screen.local, &(HoistCommand){HOIST_COMMAND_RESPAWN, 0, -1}, 1);
    assert_contains(screen_show(), " _TTTTTTTTTT_ ");
    assert_contains(screen_show(), "door: on");
}

static void hold_buttons(HoistButtons buttons, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        local_world_step(&screen.local, &(HoistCommand){HOIST_COMMAND_BUTTONS, 0, buttons}, 1);
    }
}

TEST(a_climb_a_dash_and_a_wall_slide_each_show)
{
    show_map(monochrome, "[physics]\ndash = 360 0.15\nwall_slide = 30\n"
                         "[grid]\n.H...#\n.H...#\n.H...#\n.H...#\n.H...#\nSH...#\n######\n");
    hold_buttons(HOIST_BUTTON_RIGHT | HOIST_BUTTON_UP, 10);
    hold_buttons(HOIST_BUTTON_UP, 60);
    assert_true(strstr(screen_show(), "|'|") || strstr(screen_show(), "|.|"));
    hold_buttons(HOIST_BUTTON_RIGHT, 12);
    hold_buttons(HOIST_BUTTON_RIGHT | HOIST_BUTTON_DASH, 5);
    assert_contains(screen_show(), "···───(@)");
    hold_buttons(HOIST_BUTTON_RIGHT, 15);
    assert_contains(screen_show(), " \\|▒");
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

TEST(in_colour_each_thing_on_the_playground_is_drawn_where_it_is)
{
    show_map(full_color, playground);
    assert_int_equal(screen_find_dot(COLOR_RAIL).col, 2 * 4);
    assert_int_equal(screen_find_dot(COLOR_CRATE).col, 4 * 4);
    assert_int_equal(screen_find_dot(COLOR_BELT).col / 8, 2); /* on the platform */
    assert_int_equal(screen_find_dot(COLOR_SPRING).col, 11 * 4);
    assert_int_equal(screen_find_dot(COLOR_FROST).col, 13 * 4);
}

int main(void)
{
    display_detect();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(
            without_colour_ladders_crates_ramps_and_surfaces_have_their_own_looks, screen_close),
        cmocka_unit_test_teardown(a_slope_is_drawn_as_a_floor_a_ceiling_or_an_unbroken_line,
                                  screen_close),
        cmocka_unit_test_teardown(a_switch_shows_whether_it_is_pressed_and_whether_it_is_on,
                                  screen_close),
        cmocka_unit_test_teardown(a_climb_a_dash_and_a_wall_slide_each_show, screen_close),
        cmocka_unit_test_teardown(a_belts_arrows_move_the_way_that_it_carries, screen_close),
        cmocka_unit_test_teardown(in_colour_each_thing_on_the_playground_is_drawn_where_it_is,
                                  screen_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

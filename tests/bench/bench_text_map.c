/* Reading a text map takes time in proportion to its size. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <hoist/map.h>

#include "base/buffer.h"

enum { ROWS = 400, SMALL = 400, LARGE = 4000, RUNS = 15, WORST_RATIO = 15 };

static Buffer make_level(int columns)
{
    Buffer text = {0};
    buffer_printf(&text, "[platform lift]\nspeed = 40\ndirection = down\nrange = 0 5\n");
    for (int column = 0; column < columns; column++) {
        buffer_printf(&text, "at = %d %d\n", column, column % (ROWS / 8) * 8);
    }
    buffer_printf(&text, "[grid]\nS");
    for (int row = 1; row < ROWS; row++) {
        buffer_append(&text, "\n", 1);
        for (int column = 0; column < columns; column++) {
            const char *tiles = row % 8 == 7    ? "####==##^#"
                                : row % 64 == 6 ? ".C........"
                                                : "..........";
            buffer_append(&text, tiles + column % 10, 1);
        }
    }
    return text;
}

/* With a listener, the paths are checked against the walls as well. */
static void ignore(void *user, bool warning, const char *text)
{
    (void)user;
    (void)warning;
    (void)text;
}

static double best_milliseconds(int columns)
{
    Buffer text = make_level(columns);
    HoistMapOptions options = {.size = sizeof options, .report = ignore};
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        HoistError error;
        clock_t start = clock();
        HoistMap *map = hoist_map_parse("bench.map", text.data, text.size, &options, &error);
        double taken = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
        if (!map) {
            fprintf(stderr, "%s\n", error.message);
            exit(EXIT_FAILURE);
        }
        best = run == 0 ? taken : MIN(best, taken);
        hoist_map_destroy(map);
    }
    printf("Text map of %d by %d tiles and %d platforms: %.2f ms\n", columns, ROWS, columns, best);
    buffer_free(&text);
    return best;
}

int main(void)
{
    double small = best_milliseconds(SMALL);
    double ratio = best_milliseconds(LARGE) / small;
    printf("Ten times the size takes %.1f times as long (target: %d at most)\n", ratio,
           WORST_RATIO);
    return ratio <= WORST_RATIO ? EXIT_SUCCESS : EXIT_FAILURE;
}

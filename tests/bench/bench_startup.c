/* Loading a server's maps takes time in proportion to what they hold: each kind of thing at one
 * size, and at ten times that. Each load is in a process of its own, which starts with cold memory.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/base/buffer.h"
#include "shared/maps/catalog/catalog.h"
#include "tests/support/scratch.h"

enum { GROWTH = 10, RUNS = 5 };

/* A sort takes about 13 times as long for ten times the items, and growth by the square a hundred.
 */
static const double most_growth = 15;

static void write_floor(Buffer *text, int columns)
{
    buffer_printf(text, "[grid]\n");
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < columns; column++) {
            buffer_append(text, row == 19 ? "#" : row == 18 && column == 0 ? "S" : ".", 1);
        }
        buffer_append(text, "\n", 1);
    }
}

/* A hundred copies of one path, which all start in one place. */
static void write_waypoints(Buffer *text, int count)
{
    buffer_printf(text, "[platform p]\nspeed = 30\npath = 0 0");
    for (int i = 1; i < count / 100; i++) {
        buffer_printf(text, ", %d %d", i % 2 * 3, i % 5);
    }
    for (int i = 0; i < 100; i++) {
        buffer_printf(text, "\nat = 2 2");
    }
    buffer_printf(text, "\n");
    write_floor(text, 40);
}

static void write_bunched_platforms(Buffer *text, int count)
{
    buffer_printf(text, "[platform p]\nspeed = 30\npath = 1 1\n");
    for (int i = 0; i < count; i++) {
        buffer_printf(text, "at = 2 2\n");
    }
    write_floor(text, 40);
}

/* Each leg crosses the whole map, which is a column wide for each waypoint. */
static void write_long_legs(Buffer *text, int count)
{
    for (int i = 0; i < count / 100; i++) {
        buffer_printf(text, "[platform p]\nspeed = 30\nat = 0 %d\npath = 0 0", i % 10);
        for (int point = 1; point < 100; point++) {
            buffer_printf(text, ", %d %d", point % 2 * (count - 1), point % 7);
        }
        buffer_printf(text, "\n");
    }
    write_floor(text, count);
}

static void begin_tmx(Buffer *text)
{
    buffer_printf(text, "<map width='500' height='500' tilewidth='16' tileheight='16'><objectgroup>"
                        "<object type='solid' y='7984' width='8000' height='16'/>"
                        "<object name='spawn' x='24' y='7984'/>");
}

static void end_tmx(Buffer *text)
{
    buffer_printf(text, "</objectgroup></map>");
}

/* Each leads to another of them. */
static void write_doors(Buffer *text, int count)
{
    begin_tmx(text);
    for (int i = 0; i < count; i++) {
        buffer_printf(text,
                      "<object type='door' name='d%d' x='%d' y='%d' width='16' height='16'>"
                      "<properties><property name='to' value='level d%d'/></properties></object>\n",
                      i, i % 400 * 16, i / 400 * 16, count - 1 - i);
    }
    end_tmx(text);
}

/* Thirty stretches of jagged ground. */
static void write_polygons(Buffer *text, int count)
{
    int corners = count / 30;
    begin_tmx(text);
    for (int i = 0; i < 30; i++) {
        buffer_printf(text, "<object type='solid' y='%d'><polygon points='", 100 * i);
        for (int corner = 0; corner < corners; corner++) {
            buffer_printf(text, "%d,%d ", 7 * corner, corner % 2 * 5);
        }
        buffer_printf(text, "%d,40 0,40'/></object>\n", 7 * corners);
    }
    end_tmx(text);
}

/* Rows of ramps that cannot be merged. */
static void write_ramp_tiles(Buffer *text, int count)
{
    begin_tmx(text);
    buffer_printf(text,
                  "</objectgroup><tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'>"
                  "<objectgroup><object><polygon points='0,16 16,0 16,16'/></object></objectgroup>"
                  "</tile></tileset><layer name='solid' height='%d'><data encoding='csv'>1",
                  count / 500);
    for (int i = 1; i < count; i++) {
        buffer_append(text, ",1", 2);
    }
    buffer_printf(text, "</data></layer></map>");
}

/* As many checkpoints, close beside them. */
static void write_bunched_rects(Buffer *text, int count)
{
    begin_tmx(text);
    for (int i = 0; i < count; i++) {
        buffer_printf(text,
                      "<object type='solid' x='100' y='%.4f' width='3' height='3'/>"
                      "<object type='checkpoint' x='110' y='100' width='16' height='16'/>\n",
                      100 + i / 256.0);
    }
    end_tmx(text);
}

typedef struct Row {
    const char *name;
    int count; /* the smaller */
    const char *extension;
    void (*write)(Buffer *text, int count); /* NULL for a folder of small maps */
} Row;

static const Row rows[] = {
    {"maps in a folder", 1000, "map"},
    {"waypoints", 10000, "map", write_waypoints},
    {"waypoints, on legs as long as the map", 2000, "map", write_long_legs},
    {"platforms in one place", 1638, "map", write_bunched_platforms},
    {"named doors", 10000, "tmx", write_doors},
    {"corners of polygons", 3000, "tmx", write_polygons},
    {"ramp tiles", 10000, "tmx", write_ramp_tiles},
    {"rectangles in one place", 2000, "tmx", write_bunched_rects},
};

/* Returns the folder. Where it has many maps, each has a door to the next. */
static const char *write_folder(const Row *row, int count)
{
    char folder[32];
    char name[64];
    snprintf(folder, sizeof folder, "%d-%d", (int)(row - rows), count);
    const char *path = scratch_folder(folder);
    for (int i = 0; i < (row->write ? 1 : count); i++) {
        Buffer text = {0};
        if (row->write) {
            snprintf(name, sizeof name, "%s/level.%s", folder, row->extension);
            row->write(&text, count);
        } else {
            snprintf(name, sizeof name, "%s/level-%d.%s", folder, i, row->extension);
            buffer_printf(&text, "[door 1]\nto = level-%d 1\n[grid]\nS.1\n###\n", (i + 1) % count);
        }
        scratch_write(name, text.data, text.size);
        buffer_free(&text);
    }
    return path;
}

/* A load that leaves checks out is quick for the wrong reason. */
static void note_skipped_checks(void *skipped, bool warning, const char *text)
{
    *(bool *)skipped |= warning && strstr(text, "too large");
}

static bool load(const char *folder)
{
    bool skipped = false;
    HoistMapOptions options = {sizeof options, .report = note_skipped_checks, .user = &skipped};
    HoistError error;
    Catalog *catalog = catalog_load(&folder, 1, &options, &error);
    if (!catalog || skipped) {
        fprintf(stderr, "%s\n", catalog ? "the map was not checked whole" : error.message);
    }
    return catalog && !skipped;
}

static double milliseconds_of(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

/* Milliseconds of CPU, or NaN if it failed. */
static double cost_of(const char *folder)
{
    int status = 0;
    struct rusage usage;
    pid_t child = fork();
    if (child == 0) {
        _exit(load(folder) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        return NAN;
    }
    return milliseconds_of(usage.ru_utime) + milliseconds_of(usage.ru_stime);
}

/* The two sizes take turns, and the quickest run of each counts. */
static bool measure(const Row *row)
{
    const char *small_folder = write_folder(row, row->count);
    const char *large_folder = write_folder(row, GROWTH * row->count);
    double small = cost_of(small_folder);
    double large = cost_of(large_folder);
    for (int run = 1; run < RUNS && !isnan(small + large); run++) {
        small = fmin(small, cost_of(small_folder));
        large = fmin(large, cost_of(large_folder));
    }
    bool met = large / small <= most_growth;
    printf("  %6d %-38s %6.1f ms, %6.1f ms (%4.1f times)%s\n", row->count, row->name, small, large,
           large / small, met ? "" : " MISSED");
    return met;
}

int main(void)
{
    bool met = true;
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("Loading so many, and then %d times as many (target: at most %.0f times the CPU)\n",
           GROWTH, most_growth);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (HOIST_TILED || strcmp(rows[i].extension, "map") == 0) {
            met &= measure(&rows[i]);
        }
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}

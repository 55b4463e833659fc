/* Reading a map takes time and memory in proportion to its size: 400 by 400 tiles against 4,000 by
 * 400, in each format. Each read is in a process of its own, whose peak memory is its own too. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <hoist/map.h>

#include "shared/base/macros.h"
#include "tests/support/scratch.h"

enum { ROWS = 400, SMALL = 400, LARGE = 4000, RUNS = 21 };

/* For ten times the tiles. Growth by the square would be a hundred. */
static const double most_growth = 15;

/* The level that every format gets: ledges, a floor, and a moving platform in each column. */
static bool is_solid(int column, int row)
{
    return row == ROWS - 1 || (row % 8 == 4 && column % 16 < 10);
}

static void write_ids(FILE *file, int columns)
{
    for (int i = 0; i < columns * ROWS; i++) {
        fprintf(file, "%s%s%d", i ? "," : "", i % columns ? "" : "\n",
                is_solid(i % columns, i / columns));
    }
}

static void write_text(FILE *file, int columns)
{
    for (int i = 0; i < columns; i++) {
        fprintf(file, "[platform p%d]\nspeed = 30\npath = 0 0, 0 2\nat = %d 0\n", i, i);
    }
    fprintf(file, "[grid]\n");
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < columns; column++) {
            fputc(is_solid(column, row) ? '#' : row == ROWS - 2 && column == 1 ? 'S' : '.', file);
        }
        fputc('\n', file);
    }
}

/* Another level, with hazards and checkpoints, and lifts between its floors. */
static void write_busy_text(FILE *file, int columns)
{
    fprintf(file, "[platform lift]\nspeed = 40\ndirection = down\nrange = 0 5\n");
    for (int column = 0; column < columns; column++) {
        fprintf(file, "at = %d %d\n", column, column % (ROWS / 8) * 8);
    }
    fprintf(file, "[grid]\nS");
    for (int row = 1; row < ROWS; row++) {
        const char *tiles = row % 8 == 7    ? "####==##^#"
                            : row % 64 == 6 ? ".C........"
                                            : "..........";
        fputc('\n', file);
        for (int column = 0; column < columns; column++) {
            fputc(tiles[column % 10], file);
        }
    }
}

static void write_tmx(FILE *file, int columns)
{
    fprintf(file,
            "<map width='%d' height='%d' tilewidth='16' tileheight='16'><tileset firstgid='1'/>"
            "<layer name='ground'><data encoding='csv'>",
            columns, ROWS);
    write_ids(file, columns);
    fprintf(file, "</data></layer><objectgroup>");
    for (int i = 0; i < columns; i++) {
        fprintf(
            file,
            "<object type='moving platform' x='%d'><properties><property name='speed' value='30'/>"
            "<property name='path' value='0 0, 0 2'/></properties></object>\n",
            i * 16);
    }
    fprintf(file, "<object name='spawn' x='24' y='%d'/></objectgroup></map>", (ROWS - 1) * 16);
}

static void write_json(FILE *file, int columns)
{
    fprintf(file,
            "{\"width\":%d,\"height\":%d,\"tilewidth\":16,\"tileheight\":16,\"tilesets\":[{"
            "\"firstgid\":1}],"
            "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"ground\",\"data\":[",
            columns, ROWS);
    write_ids(file, columns);
    fprintf(file, "]},{\"type\":\"objectgroup\",\"objects\":[");
    for (int i = 0; i < columns; i++) {
        fprintf(file,
                "{\"type\":\"moving platform\",\"x\":%d,"
                "\"properties\":[{\"name\":\"speed\",\"value\":30},"
                "{\"name\":\"path\",\"value\":\"0 0, 0 2\"}]},\n",
                i * 16);
    }
    fprintf(file, "{\"name\":\"spawn\",\"x\":24,\"y\":%d}]}]}", (ROWS - 1) * 16);
}

typedef struct Format {
    const char *name, *extension;
    void (*write)(FILE *file, int columns);
    const HoistMapOptions *options;
} Format;

static void ignore(void *user, bool warning, const char *text)
{
    (void)user;
    (void)warning;
    (void)text;
}

/* With a listener, the routes are checked against the walls as well. */
static const HoistMapOptions listening = {.size = sizeof listening, .report = ignore};

enum { TEXT_FORMATS = 2 /* which come first, and need no Tiled reader */ };

static const Format formats[] = {
    {"text", "map", write_text},
    {"busy text", "map", write_busy_text, &listening},
    {"TMX", "tmx", write_tmx},
    {"JSON", "tmj", write_json},
};

typedef struct Cost {
    double milliseconds; /* of CPU */
    double mebibytes;    /* by which the peak rose */
} Cost;

static Cost cost_so_far(void)
{
    struct rusage usage;
    struct timespec time;
    getrusage(RUSAGE_SELF, &usage);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (Cost){(double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6,
                  (double)usage.ru_maxrss / 1024};
}

static bool read_and_measure(const Format *format, const char *path, int columns, Cost *cost)
{
    HoistError error = {0};
    Cost before = cost_so_far();
    HoistMap *map = hoist_map_load(path, format->options, &error);
    Cost after = cost_so_far();
    *cost = (Cost){after.milliseconds - before.milliseconds, after.mebibytes - before.mebibytes};
    if (!map) {
        fprintf(stderr, "%s\n", error.message);
    }
    return map && hoist_map_grid(map)->columns == columns &&
           hoist_map_platform(map, (size_t)columns - 1);
}

static const char *write_level(const Format *format, int columns)
{
    char name[32];
    snprintf(name, sizeof name, "%d.%s", columns, format->extension);
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    if (!file) {
        exit(EXIT_FAILURE);
    }
    format->write(file, columns);
    fclose(file);
    return path;
}

/* Reads the level once more, and lowers `least` to what that cost. */
static void measure(const Format *format, const char *path, int columns, Cost *least)
{
    int status = 0;
    Cost *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child == 0) {
        _exit(read_and_measure(format, path, columns, shared) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
        exit(EXIT_FAILURE);
    }
    least->milliseconds = MIN(least->milliseconds, shared->milliseconds);
    least->mebibytes = MIN(least->mebibytes, shared->mebibytes);
    munmap(shared, sizeof *shared);
}

/* The two sizes take turns, so that a machine whose speed drifts treats them alike. */
static void measure_both(const Format *format, Cost *small, Cost *large)
{
    const char *small_path = write_level(format, SMALL);
    const char *large_path = write_level(format, LARGE);
    *small = *large = (Cost){1e9, 1e9};
    for (int run = 0; run < RUNS; run++) {
        measure(format, small_path, SMALL, small);
        measure(format, large_path, LARGE, large);
    }
}

int main(void)
{
    bool met = true;
    printf("reading %d x %d tiles, then %d x %d (target: at most %.0f times the cost)\n", SMALL,
           ROWS, LARGE, ROWS, most_growth);
    for (size_t i = 0; i < (HOIST_TILED ? COUNT_OF(formats) : TEXT_FORMATS); i++) {
        Cost small;
        Cost large;
        measure_both(&formats[i], &small, &large);
        Cost growth = {large.milliseconds / small.milliseconds, large.mebibytes / small.mebibytes};
        bool linear = growth.milliseconds <= most_growth && growth.mebibytes <= most_growth;
        printf("  %-9s %5.1f ms, %5.1f ms (%4.1f times); %4.1f MiB, %4.1f MiB (%4.1f times)%s\n",
               formats[i].name, small.milliseconds, large.milliseconds, growth.milliseconds,
               small.mebibytes, large.mebibytes, growth.mebibytes, linear ? "" : " MISSED");
        met = met && linear;
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* `hoist map show`: a map drawn with one character for each tile, as it is at tick 0. */
#include <stdlib.h>
#include <string.h>

#include <hoist/world.h>

#include "client/tools/map_operand.h"
#include "client/tools/map_subcommands.h"
#include "shared/sim/map_data.h"

static const Option show_options[] = {
    {.type = OPTION_GROUP, .help = "Reading the map", .group = catalog_options},
    {0},
};

static const Usage usage = {
    .command = "hoist map show",
    .operands = "MAP",
    .about = "Draw a map as Hoist reads it, with one character for each tile, and each\n"
             "platform where it is at tick 0.",
    .options = show_options,
    .min_operands = 1,
    .max_operands = 1,
};

enum { EMPTY = '.', PATH = ':', ZONE = 'z', OTHER = 'o' };

typedef struct Picture {
    const HoistGrid *grid;
    char *cells; /* one for each tile */
} Picture;

/* A run of columns or rows. `end` is one past the last. */
typedef struct Span {
    int32_t first, end;
} Span;

/* Rounds the edges to the nearest grid lines. A span that would be empty gets the tile at its
 * middle. */
static Span span_of(HoistUnits start, HoistUnits size, HoistUnits tile, int32_t count)
{
    Span span = {MAX(start + tile / 2, 0) / tile, MAX(start + size + tile / 2, 0) / tile};
    HoistUnits middle = start + size / 2;
    if (span.first == span.end && middle >= 0) {
        span = (Span){middle / tile, middle / tile + 1};
    }
    span.end = MIN(span.end, count);
    return span;
}

/* A faint mark goes only on tiles that are empty. */
static void paint(const Picture *picture, HoistBox box, char mark)
{
    const HoistGrid *grid = picture->grid;
    bool faint = mark == PATH || mark == ZONE || mark == OTHER;
    Span columns = span_of(box.x, box.w, grid->tile_w, grid->columns);
    Span rows = span_of(box.y, box.h, grid->tile_h, grid->rows);
    for (int32_t row = rows.first; row < rows.end; row++) {
        char *cells = picture->cells + (size_t)row * (size_t)grid->columns;
        for (int32_t column = columns.first; column < columns.end; column++) {
            if (!faint || cells[column] == EMPTY) {
                cells[column] = mark;
            }
        }
    }
}

static char terrain_mark(unsigned flags)
{
    return flags & HOIST_TILE_SOLID     ? '#'
           : flags & HOIST_TILE_HAZARD  ? '^'
           : flags & HOIST_TILE_ONE_WAY ? '='
                                        : EMPTY;
}

static bool is_solid(const HoistGrid *grid, int32_t column, int32_t row)
{
    return grid->tiles[(size_t)row * (size_t)grid->columns + (size_t)column] & HOIST_TILE_SOLID;
}

/* A hazard that is too thin to fill a tile still shows where it stands out of the ground. */
static void paint_hazard_tips(const Picture *picture, HoistBox box)
{
    const HoistGrid *grid = picture->grid;
    Span columns = span_of(box.x, box.w, grid->tile_w, grid->columns);
    Span rows = span_of(box.y, box.h, grid->tile_h, grid->rows);
    if (rows.first == 0 || rows.first >= rows.end || box.y >= rows.first * grid->tile_h) {
        return;
    }
    char *above = picture->cells + (size_t)(rows.first - 1) * (size_t)grid->columns;
    for (int32_t column = columns.first; column < columns.end; column++) {
        if (is_solid(grid, column, rows.first)) {
            above[column] = '^';
        }
    }
}

/* Nothing can touch what is buried in a solid tile, so such a tile is always drawn as solid. */
static void paint_terrain(const Picture *picture, const HoistMap *map)
{
    size_t count = (size_t)map->grid.columns * (size_t)map->grid.rows;
    for (size_t i = 0; i < count; i++) {
        picture->cells[i] = terrain_mark(map->grid.tiles[i]);
    }
    for (size_t i = 0; i < map->rect_count; i++) {
        char mark = terrain_mark(map->rects[i].flags);
        if (mark != EMPTY) {
            paint(picture, map->rects[i].box, mark);
        }
        if (mark == '^') {
            paint_hazard_tips(picture, map->rects[i].box);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (map->grid.tiles[i] & HOIST_TILE_SOLID) {
            picture->cells[i] = '#';
        }
    }
}

/* Traces where the platform's middle goes. */
static void paint_route(const Picture *picture, const PlatformData *platform)
{
    const HoistGrid *grid = picture->grid;
    size_t legs = platform->speed ? platform->point_count - !platform->loop : 0;
    for (size_t leg = 0; leg < legs; leg++) {
        Point from = platform->points[leg];
        Point to = platform->points[(leg + 1) % platform->point_count];
        int64_t dx = (int64_t)to.x - from.x;
        int64_t dy = (int64_t)to.y - from.y;
        int64_t steps = MAX(llabs(dx) / grid->tile_w, llabs(dy) / grid->tile_h) + 1;
        for (int64_t step = 0; step <= steps; step++) {
            HoistBox middle = {(HoistUnits)(from.x + dx * step / steps) + platform->info.w / 2,
                               (HoistUnits)(from.y + dy * step / steps) + platform->info.h / 2};
            paint(picture, middle, PATH);
        }
    }
}

static void paint_platforms(const Picture *picture, const HoistMap *map, const HoistWorld *world)
{
    for (size_t i = 0; i < map->platform_count; i++) {
        const HoistPlatform *info = &map->platforms[i].info;
        HoistBox box;
        paint_route(picture, &map->platforms[i]);
        if (hoist_world_platform(world, i, &box)) {
            paint(picture, box, info->crumbles ? '~' : info->solid ? '%' : '-');
        }
    }
}

static void paint_objects(const Picture *picture, const HoistMap *map)
{
    static const char marks[] = {OTHER, 'S', 'C', 'G', 'D', ZONE};
    for (size_t i = 0; i < map->object_count; i++) {
        const HoistObject *object = &map->objects[i].info;
        const char *name = object->name;
        HoistBox box = object->box;
        if (object->role == HOIST_ROLE_SPAWN || object->role == HOIST_ROLE_NONE) {
            box = (HoistBox){box.x + box.w / 2, box.y + box.h - map->grid.tile_h / 2};
        }
        bool digit = object->role == HOIST_ROLE_DOOR && *name >= '0' && *name <= '9' && !name[1];
        paint(picture, box, *(digit ? name : &marks[object->role]));
    }
}

static void print_legend(const Picture *picture)
{
    static const char *const meanings[] = {
        "# solid",
        "= one-way",
        "^ hazard",
        "S spawn",
        "C checkpoint",
        "G goal",
        "D door",
        "z zone",
        "- cloud",
        "% solid platform",
        "~ crumbling platform",
        ": path",
        "o other object",
    };
    size_t count = (size_t)picture->grid->columns * (size_t)picture->grid->rows;
    int width = 0;
    putchar('\n');
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (memchr(picture->cells, meanings[i][0], count)) {
            width = width > 56 ? printf("\n%s", meanings[i])
                               : width + printf("%s%s", width ? "   " : "", meanings[i]);
        }
    }
    putchar('\n');
}

static int show(const HoistMap *map)
{
    size_t columns = (size_t)map->grid.columns;
    Picture picture = {&map->grid, calloc(columns, (size_t)map->grid.rows)};
    HoistWorld *world = hoist_world_create(map, NULL);
    bool ready = picture.cells && world;
    if (ready) {
        paint_terrain(&picture, map);
        paint_platforms(&picture, map, world);
        paint_objects(&picture, map);
        for (size_t row = 0; row < (size_t)map->grid.rows; row++) {
            printf("%.*s\n", (int)columns, picture.cells + row * columns);
        }
        print_legend(&picture);
    }
    hoist_world_destroy(world);
    free(picture.cells);
    return ready ? command_flush(&usage) : command_failed(&usage, "out of memory");
}

static int run_show(int argc, char **argv)
{
    HoistMapOptions options = map_operand_defaults();
    Words operands;
    int status;
    if (!options_parse(&usage, argc, argv, &options, &operands, &status)) {
        return status;
    }
    HoistMap *map = map_operand_open(&usage, operands.items[0], &options, &status);
    if (map) {
        status = show(map);
    }
    hoist_map_destroy(map);
    return status;
}

const Subcommand map_show_subcommand = {"show", "draw a map as text", run_show};

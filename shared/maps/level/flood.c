#include "shared/maps/level/flood.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_UNTRIED, CELL_CLOSED, CELL_REACHED };

/* Finer cells notice more gaps that are too narrow. At their coarsest they are half a body, so
 * that no wall can lie unseen between two. */
enum { FINEST = 8, COARSEST = 2, FINE_CELLS = 1 << 18, MAX_CELLS = 1 << 24 };

/* The first row is above the map. The last is the lowest at which a wall can still be felt. */
static int64_t divide(Flood *flood, int32_t parts)
{
    const HoistMap *map = flood->query->map;
    Point body = {map->tuning.body_w, map->tuning.body_h};
    flood->step = (Point){MAX(body.x / parts, 1), MAX(body.y / parts, 1)};
    flood->origin = (Point){0, -body.y - flood->step.y};
    flood->columns = (map->grid.columns * map->grid.tile_w - body.x) / flood->step.x + 1;
    flood->rows = (map->grid.rows * map->grid.tile_h - flood->origin.y) / flood->step.y;
    return (int64_t)flood->columns * flood->rows;
}

bool flood_begin(Flood *flood, TerrainQuery *query, const bool *is_wall)
{
    *flood = (Flood){query, is_wall};
    int32_t parts = FINEST;
    while (divide(flood, parts) > FINE_CELLS && parts > COARSEST) {
        parts /= 2;
    }
    int64_t count = divide(flood, parts);
    if (count > MAX_CELLS) {
        return false;
    }
    flood->cells = calloc((size_t)count, sizeof *flood->cells);
    flood->pending = calloc((size_t)count, sizeof *flood->pending);
    return flood->cells && flood->pending;
}

void flood_end(Flood *flood)
{
    free(flood->cells);
    free(flood->pending);
}

void flood_clear(Flood *flood, unsigned barriers)
{
    flood->barriers = barriers;
    size_t count = (size_t)flood->columns * (size_t)flood->rows;
    memset(flood->cells, CELL_UNTRIED, count);
    flood->query->budget -= (int64_t)count / 64;
}

static bool meets_platform(const Flood *flood, HoistBox area)
{
    TerrainQuery *query = flood->query;
    AreaSearch search = area_search(&query->index, bounds_of(area));
    for (const AreaItem *item; query->map->platform_count && (item = area_next(&search));) {
        query->budget--;
        if (item->id >= query->fixed.count && flood->is_wall[item->id - query->fixed.count]) {
            return true;
        }
    }
    return false;
}

/* A block of positions of a body's top-left corner. Both ends are in it. */
typedef struct Positions {
    Point first, last;
} Positions;

static Positions positions_in(const Flood *flood, int32_t column, int32_t row)
{
    Point first = {flood->origin.x + column * flood->step.x, flood->origin.y + row * flood->step.y};
    return (Positions){first, {first.x + flood->step.x - 1, first.y + flood->step.y - 1}};
}

/* Whether a barrier overlaps the part of a body that is the same at all of these positions. */
static bool is_closed(const Flood *flood, Positions at)
{
    const HoistTuning *tuning = &flood->query->map->tuning;
    HoistBox shared = {at.last.x, at.last.y, at.first.x + tuning->body_w - at.last.x,
                       at.first.y + tuning->body_h - at.last.y};
    return terrain_query_overlaps(flood->query, shared, flood->barriers, NULL) ||
           meets_platform(flood, shared);
}

/* The cell that holds a position, or the nearest. */
static Point cell_at(const Flood *flood, HoistUnits x, HoistUnits y)
{
    return (Point){CLAMP((x - flood->origin.x) / flood->step.x, 0, flood->columns - 1),
                   CLAMP((y - flood->origin.y) / flood->step.y, 0, flood->rows - 1)};
}

/* Returns whether the cell is newly reached. The top is open, so the first row is, whatever may
 * stand above the map. */
static bool try_cell(Flood *flood, int32_t column, int32_t row)
{
    if (column < 0 || row < 0 || column >= flood->columns || row >= flood->rows) {
        return false;
    }
    uint8_t *cell = &flood->cells[row * flood->columns + column];
    if (*cell != CELL_UNTRIED) {
        return false;
    }
    *cell =
        row > 0 && is_closed(flood, positions_in(flood, column, row)) ? CELL_CLOSED : CELL_REACHED;
    return *cell == CELL_REACHED;
}

void flood_spread(Flood *flood, HoistBox body)
{
    static const Point ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    Point start = cell_at(flood, body.x, body.y);
    size_t count = 0;
    flood->pending[count++] = (uint32_t)(start.y * flood->columns + start.x);
    flood->cells[flood->pending[0]] = CELL_REACHED;
    while (count > 0 && !terrain_query_is_over_budget(flood->query)) {
        int32_t from = (int32_t)flood->pending[--count];
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            Point to = {from % flood->columns + ways[i].x, from / flood->columns + ways[i].y};
            if (try_cell(flood, to.x, to.y)) {
                flood->pending[count++] = (uint32_t)(to.y * flood->columns + to.x);
            }
        }
    }
}

/* Whether a cell was reached, and is still open when it is cut down to the positions `wanted`. A
 * cell at the edge also stands for those that are beyond it. */
static bool has_position(const Flood *flood, int32_t column, int32_t row, Positions wanted)
{
    Positions cell = positions_in(flood, column, row);
    Positions both = {{MAX(cell.first.x, wanted.first.x), MAX(cell.first.y, wanted.first.y)},
                      {MIN(cell.last.x, wanted.last.x), MIN(cell.last.y, wanted.last.y)}};
    return flood->cells[row * flood->columns + column] == CELL_REACHED &&
           (both.first.x > both.last.x || both.first.y > both.last.y || !is_closed(flood, both));
}

bool flood_touches(const Flood *flood, HoistBox area)
{
    const HoistTuning *tuning = &flood->query->map->tuning;
    Positions touching = {{area.x - tuning->body_w + 1, area.y - tuning->body_h + 1},
                          {area.x + area.w - 1, area.y + area.h - 1}};
    Point first = cell_at(flood, touching.first.x, touching.first.y);
    Point last = cell_at(flood, touching.last.x, touching.last.y);
    for (int32_t row = first.y; row <= last.y; row++) {
        for (int32_t column = first.x; column <= last.x; column++) {
            flood->query->budget--;
            if (terrain_query_is_over_budget(flood->query) ||
                has_position(flood, column, row, touching)) {
                return true;
            }
        }
    }
    return false;
}

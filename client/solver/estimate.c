#include "client/solver/estimate.h"

#include <stdlib.h>

#include "client/bots/tile_survey.h"
#include "client/solver/heap.h"
#include "shared/base/buffer.h"
#include "shared/sim/integer_math.h"
#include "shared/sim/map_data.h"

enum {
    MAX_TILES = 1 << 22,
    BYTES_PER_TILE = 32, /* at most, while the costs are worked out */
    /* The survey rounds to tiles, so what it rules out is only made slow: by these factors. */
    THROUGH_WALL = 64,
    OUT_OF_REACH = 16
};

/* Dijkstra's algorithm over the tiles, outward from the targets. */
typedef struct Spread {
    Estimate *estimate;
    const HoistGrid *grid;
    SurveyedTile *tiles;
    bool rises_anywhere; /* the map has a way up that the survey does not know of */
    Heap queue;
    bool failed;
} Spread;

/* A body moves along both axes at once. */
static int64_t travel_cost(const Estimate *estimate, int64_t dx, int64_t dy)
{
    const int64_t second = COST_PER_TICK * HOIST_TICK_RATE;
    int64_t across = llabs(dx) * second / estimate->run_speed;
    int64_t along = llabs(dy) * second / (dy < 0 ? estimate->rise_speed : estimate->fall_speed);
    return MAX(across, along);
}

static void relax(Spread *spread, int32_t tile, int64_t cost)
{
    if (cost < spread->estimate->costs[tile]) {
        spread->estimate->costs[tile] = (uint32_t)cost;
        spread->failed |= !heap_push(&spread->queue, (HeapItem){(uint32_t)cost, (uint32_t)tile});
    }
}

static void start_in(Spread *spread, Bounds target)
{
    int32_t columns = spread->grid->columns;
    int32_t first = tile_survey_index(spread->grid, target.min[AXIS_X], target.min[AXIS_Y]);
    int32_t last = tile_survey_index(spread->grid, MAX(target.max[AXIS_X] - 1, target.min[AXIS_X]),
                                     MAX(target.max[AXIS_Y] - 1, target.min[AXIS_Y]));
    for (int32_t row = first / columns; row <= last / columns; row++) {
        for (int32_t column = first % columns; column <= last % columns; column++) {
            relax(spread, row * columns + column, 0);
        }
    }
}

/* How much a belt under a tile adds to the speed of a body that goes this way. */
static int64_t belt_gain(const HoistMap *map, int32_t tile, int dx)
{
    int32_t columns = map->grid.columns;
    size_t material = hoist_map_tile_material(map, tile % columns, tile / columns + 1);
    return MAX(dx * map_material(map, material)->belt, 0);
}

/* The cost of going to a tile from its neighbour, by (dx, dy) tiles. */
static int64_t step_cost(const Spread *spread, int32_t to, int dx, int dy)
{
    const HoistGrid *grid = spread->grid;
    const SurveyedTile *tiles = spread->tiles;
    const Estimate *estimate = spread->estimate;
    int64_t across = (int64_t)dx * grid->tile_w * estimate->run_speed /
                     (estimate->run_speed + belt_gain(estimate->map, to, dx));
    int64_t cost = 1 + travel_cost(estimate, across, dy * grid->tile_h);
    bool squeezes = dx && dy && tiles[to - dx].blocked && tiles[to - dy * grid->columns].blocked;
    if (tiles[to].blocked || squeezes) {
        return cost * THROUGH_WALL;
    }
    return dy < 0 && !tiles[to].in_reach && !spread->rises_anywhere ? cost * OUT_OF_REACH : cost;
}

static bool is_in_grid(const HoistGrid *grid, int32_t column, int32_t row)
{
    return column >= 0 && column < grid->columns && row >= 0 && row < grid->rows;
}

static void relax_neighbours(Spread *spread, int32_t tile)
{
    const HoistGrid *grid = spread->grid;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (is_in_grid(grid, tile % grid->columns - dx, tile / grid->columns - dy)) {
                relax(spread, tile - dx - dy * grid->columns,
                      spread->estimate->costs[tile] + step_cost(spread, tile, dx, dy));
            }
        }
    }
}

static size_t tile_count(const HoistMap *map)
{
    return (size_t)map->grid.columns * (size_t)map->grid.rows;
}

static bool spread_costs(Estimate *estimate)
{
    const HoistMap *map = estimate->map;
    Spread spread = {estimate, &map->grid, tile_survey(map),
                     map->tuning.air_jumps > 0 || map->tuning.wall_jump_y > 0};
    estimate->costs = malloc(tile_count(map) * sizeof *estimate->costs);
    spread.failed = !spread.tiles || !estimate->costs;
    for (size_t i = 0; !spread.failed && i < tile_count(map); i++) {
        estimate->costs[i] = COST_MAX;
    }
    for (size_t i = 0; !spread.failed && i < estimate->target_count; i++) {
        start_in(&spread, estimate->targets[i]);
    }
    for (HeapItem item; !spread.failed && heap_pop(&spread.queue, &item);) {
        if (item.cost == estimate->costs[item.index]) {
            relax_neighbours(&spread, (int32_t)item.index);
        }
    }
    free(spread.tiles);
    heap_free(&spread.queue);
    return !spread.failed;
}

static bool list_targets(Estimate *estimate, HoistRole role)
{
    size_t capacity = 0;
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(estimate->map, i)); i++) {
        if (object->role != role) {
            continue;
        }
        if (!array_reserve(&estimate->targets, &capacity, estimate->target_count + 1,
                           sizeof(Bounds))) {
            return false;
        }
        estimate->targets[estimate->target_count++] = bounds_of(object->box);
    }
    return true;
}

bool estimate_init(Estimate *estimate, const HoistMap *map, HoistRole target, size_t memory)
{
    const HoistTuning *tuning = &map->tuning;
    *estimate = (Estimate){map, .run_speed = MAX(tuning->run_speed, HOIST_PIXEL),
                           .rise_speed = MAX(tuning->jump_speed / 2, HOIST_PIXEL),
                           .fall_speed = MAX(tuning->max_fall, HOIST_PIXEL)};
    bool fits = tile_count(map) <= MIN(memory / 4 / BYTES_PER_TILE, MAX_TILES);
    return list_targets(estimate, target) && (!fits || spread_costs(estimate));
}

void estimate_free(Estimate *estimate)
{
    free(estimate->targets);
    free(estimate->costs);
    *estimate = (Estimate){0};
}

size_t estimate_memory(const Estimate *estimate)
{
    return estimate->target_count * sizeof(Bounds) +
           (estimate->costs ? tile_count(estimate->map) * sizeof *estimate->costs : 0);
}

static int64_t gap_on(Bounds a, Bounds b, Axis axis)
{
    int64_t gap = MAX((int64_t)a.min[axis] - b.max[axis], (int64_t)b.min[axis] - a.max[axis]);
    return MAX(gap, 0);
}

HoistUnits estimate_gap(const Estimate *estimate, HoistBox body)
{
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < estimate->target_count; i++) {
        int64_t dx = gap_on(bounds_of(body), estimate->targets[i], AXIS_X);
        int64_t dy = gap_on(bounds_of(body), estimate->targets[i], AXIS_Y);
        least = MIN(least, dx * dx + dy * dy);
    }
    return (HoistUnits)square_root((uint64_t)least);
}

static uint32_t straight_cost(const Estimate *estimate, HoistBox body)
{
    int64_t cost = travel_cost(estimate, estimate_gap(estimate, body), 0);
    return (uint32_t)MIN(cost, COST_MAX);
}

static Point middle_of(HoistBox body)
{
    return (Point){body.x + body.w / 2, body.y + body.h / 2};
}

uint32_t estimate_tile_cost(const Estimate *estimate, HoistBox body)
{
    Point middle = middle_of(body);
    return estimate->costs
               ? estimate->costs[tile_survey_index(&estimate->map->grid, middle.x, middle.y)]
               : straight_cost(estimate, body);
}

/* It goes by the best of the four tiles whose middles are around the body's, so that every bit of
 * progress counts. */
uint32_t estimate_cost(const Estimate *estimate, HoistBox body)
{
    if (!estimate->costs) {
        return straight_cost(estimate, body);
    }
    const HoistGrid *grid = &estimate->map->grid;
    Point middle = middle_of(body);
    int64_t least = COST_MAX;
    for (int corner = 0; corner < 4; corner++) {
        int32_t tile = tile_survey_index(grid, middle.x + (corner & 1 ? 1 : -1) * grid->tile_w / 2,
                                         middle.y + (corner & 2 ? 1 : -1) * grid->tile_h / 2);
        int64_t dx = tile % grid->columns * grid->tile_w + grid->tile_w / 2 - middle.x;
        int64_t dy = tile / grid->columns * grid->tile_h + grid->tile_h / 2 - middle.y;
        int64_t cost = estimate->costs[tile] + travel_cost(estimate, dx, dy);
        least = MIN(least, cost);
    }
    return (uint32_t)least;
}

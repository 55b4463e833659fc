/* What bodies that collide cost: a body-tick among 256 against one among 16 at the same density,
 * and the slowest step of a heap of 256 in one pit. */
#include <stdio.h>

#include "shared/sim/map_data.h"
#include "tests/bench/timed_play.h"

enum {
    TILE = 16 * HOIST_PIXEL,
    YARD_COLUMNS = 32, /* a yard holds 12 players and 4 crates */
    YARD_ROWS = 6,
    YARD_PLAYERS = 12,
    YARDS_EACH_WAY = 4,
    PIT_ROWS = 300,
    BODY_TICKS = 400000, /* in one round */
    ROUNDS = 15,
    MOST_RATIO = 2,
    MOST_MICROSECONDS = 1000
};

/* Storeys of yards, with nothing between those of a storey. */
static HoistMap *yards_create(int each_way)
{
    Buffer text = {0};
    buffer_printf(&text, "[physics]\nbodies = collide\n[grid]\n");
    for (int row = 0; row < each_way * YARD_ROWS; row++) {
        for (int column = 0; column < each_way * YARD_COLUMNS; column++) {
            bool is_crate = row % YARD_ROWS == YARD_ROWS - 2 && column % 8 == 4;
            bool is_floor = row % YARD_ROWS == YARD_ROWS - 1;
            buffer_append(&text,
                          row + column == 0 ? "S"
                          : is_floor        ? "#"
                          : is_crate        ? "B"
                                            : ".",
                          1);
        }
        buffer_append(&text, "\n", 1);
    }
    return map_from_text(&text);
}

static HoistBox in_a_yard(const HoistWorld *world, uint16_t id, Random *random)
{
    const HoistGrid *grid = &hoist_world_map(world)->grid;
    int in_storey = grid->columns / YARD_COLUMNS * YARD_PLAYERS;
    (void)random;
    return (HoistBox){id % in_storey * (YARD_COLUMNS * TILE / YARD_PLAYERS),
                      (id / in_storey * YARD_ROWS + 2) * TILE};
}

/* The crates fill its lowest rows. */
static HoistMap *pit_create(int columns, int crates)
{
    Buffer text = {0};
    buffer_printf(&text, "[physics]\nbodies = collide\n[grid]\n");
    for (int i = 0; i < PIT_ROWS * columns; i++) {
        int from_end = (PIT_ROWS - 1) * columns - i;
        buffer_append(&text,
                      i == 0               ? "S"
                      : from_end <= 0      ? "#"
                      : from_end <= crates ? "B"
                                           : ".",
                      1);
        buffer_append(&text, "\n", i % columns == columns - 1);
    }
    return map_from_text(&text);
}

static HoistBox over_the_pit(const HoistWorld *world, uint16_t id, Random *random)
{
    const HoistMap *map = hoist_world_map(world);
    int place = id + (int)map->crate_count + map->grid.columns;
    return (HoistBox){place % map->grid.columns * TILE +
                          (HoistUnits)random_between(random, 0, TILE / 4),
                      (PIT_ROWS - 2 - place / map->grid.columns) * TILE};
}

static TimedPlay *play_in_yards(int each_way)
{
    HoistMap *map = yards_create(each_way);
    uint16_t players = (uint16_t)(each_way * each_way * YARD_PLAYERS);
    PlayPlan plan = {map, players, in_a_yard, BODY_TICKS / (players + map->crate_count)};
    TimedPlay *play = timed_play_create(&present_engine, &plan);
    hoist_map_destroy(map);
    return play;
}

static bool crowd_scales(void)
{
    TimedPlay *few = play_in_yards(1);
    TimedPlay *many = play_in_yards(YARDS_EACH_WAY);
    for (int round = 0; round < ROUNDS; round++) {
        timed_play_run(few);
        timed_play_run(many);
    }
    double ratio = timed_play_body_tick(many) / timed_play_body_tick(few);
    printf("Nanoseconds per body-tick, a quarter of them crates, best of %d rounds\n", ROUNDS);
    printf("  16 bodies   %6.1f\n", timed_play_body_tick(few));
    printf("  256 bodies  %6.1f  (%.2f times as much; at most %d)\n", timed_play_body_tick(many),
           ratio, MOST_RATIO);
    timed_play_destroy(few);
    timed_play_destroy(many);
    return ratio <= MOST_RATIO;
}

static bool heap_is_quick(int columns, int crates)
{
    HoistMap *map = pit_create(columns, crates);
    PlayPlan plan = {map, (uint16_t)(HOIST_MAX_SEATS - crates), over_the_pit, 10 * HOIST_TICK_RATE};
    TimedPlay *play = timed_play_create(&present_engine, &plan);
    timed_play_run(play);
    double slowest = timed_play_slowest_step(play) / 1000;
    printf("  %2d tiles wide, %3d crates  %6.0f %6.0f  (under %d)\n", columns, crates,
           timed_play_body_tick(play) * HOIST_MAX_SEATS / 1000, slowest, MOST_MICROSECONDS);
    timed_play_destroy(play);
    hoist_map_destroy(map);
    return slowest < MOST_MICROSECONDS;
}

int main(void)
{
    bool passed = crowd_scales();
    printf("Microseconds for a step of 256 bodies in a pit: the mean, and the slowest\n");
    passed &= heap_is_quick(1, 0);
    passed &= heap_is_quick(4, 0);
    passed &= heap_is_quick(16, 0);
    passed &= heap_is_quick(16, 128);
    return !passed;
}

/* What a body-tick costs: on meadow against 0.1.0, whose library this loads; on hills against
 * meadow; and among 4,000 platforms against 40. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "shared/maps/catalog/catalog.h"
#include "shared/sim/map_data.h"
#include "tests/bench/timed_play.h"

#define FIRST_RELEASE SOURCE_DIR "/build/bench/0.1.0/build/lib/libhoist-sim.so"

enum {
    PLAYERS = 16,
    TICKS = 10000,
    ROUNDS = 41,
    CELL = 8 /* tiles each way for each platform of the generated maps */
};

enum { OLD_MEADOW, MEADOW, HILLS, FEW_PLATFORMS, MANY_PLATFORMS, PLAYS };

static void find_function(void *library, const char *name, void *pointer)
{
    void *function = needed(dlsym(library, name), name);
    memcpy(pointer, &function, sizeof function);
}

static Engine load_engine(const char *path)
{
    Engine engine;
    void *library = needed(dlopen(path, RTLD_NOW | RTLD_LOCAL),
                           "0.1.0 is not built: run this as ./run bench physics");
    find_function(library, "hoist_map_decode", &engine.map_decode);
    find_function(library, "hoist_map_destroy", &engine.map_destroy);
    find_function(library, "hoist_world_create", &engine.world_create);
    find_function(library, "hoist_world_destroy", &engine.world_destroy);
    find_function(library, "hoist_world_copy", &engine.world_copy);
    find_function(library, "hoist_world_step", &engine.world_step);
    find_function(library, "hoist_world_hash", &engine.world_hash);
    return engine;
}

/* Spreads the players over the platforms and the slopes, where a step costs the most. */
static HoistBox on_platform_or_slope(const HoistWorld *world, uint16_t id, Random *random)
{
    const HoistMap *map = hoist_world_map(world);
    size_t index = random_next(random) % (map->platform_count + map->slope_count);
    HoistBox box = {0};
    if (!hoist_world_platform(world, index, &box)) {
        const HoistSlope *slope = &map->slopes[index - map->platform_count];
        box = (HoistBox){slope->left, MIN(slope->top[0], slope->top[1])};
    }
    (void)id;
    box.y -= map->tuning.body_h;
    return box;
}

/* Storeys of cells, each with a floor and one moving platform. */
static HoistMap *platform_map_create(int across, int down)
{
    static const char *const kinds[] = {"direction = right", "direction = up\nease = sine",
                                        "direction = left\nkind = solid"};
    Buffer text = {0};
    for (int i = 0; i < across * down; i++) {
        buffer_printf(&text,
                      "[platform p%d]\nsize = 3 0.5\nspeed = %d\nrange = -2 2\n%s\nat = %d %d\n", i,
                      40 + i % 7 * 10, kinds[i % 3], i % across * CELL + 2, i / across * CELL + 5);
    }
    buffer_printf(&text, "[grid]\n");
    for (int row = 0; row < down * CELL; row++) {
        for (int column = 0; column < across * CELL; column++) {
            buffer_append(&text, row + column == 0 ? "S" : row % CELL == CELL - 1 ? "#" : ".", 1);
        }
        buffer_append(&text, "\n", 1);
    }
    return map_from_text(&text);
}

static HoistMap *built_in_map(const char *name)
{
    HoistError error;
    return needed(catalog_open_map(name, NULL, &error), error.message);
}

static TimedPlay *play_on(const Engine *engine, HoistMap *map)
{
    PlayPlan plan = {map, PLAYERS, on_platform_or_slope, TICKS, map->ladder_count > 0};
    TimedPlay *play = timed_play_create(engine, &plan);
    hoist_map_destroy(map);
    return play;
}

/* Prints a row, and returns whether it meets its target. */
static bool compare(const char *name, const TimedPlay *play, const char *other_name,
                    const TimedPlay *other, double most)
{
    double ratio = timed_play_body_tick(play) / timed_play_body_tick(other);
    printf("  %-16s %6.1f  (%.2f times the %.1f of %s; at most %.1f)\n", name,
           timed_play_body_tick(play), ratio, timed_play_body_tick(other), other_name, most);
    return ratio <= most;
}

int main(void)
{
    Engine first_release = load_engine(FIRST_RELEASE);
    TimedPlay *plays[PLAYS] = {
        [OLD_MEADOW] = play_on(&first_release, built_in_map("meadow")),
        [MEADOW] = play_on(&present_engine, built_in_map("meadow")),
        [HILLS] = play_on(&present_engine, built_in_map("hills")),
        [FEW_PLATFORMS] = play_on(&present_engine, platform_map_create(8, 5)),
        [MANY_PLATFORMS] = play_on(&present_engine, platform_map_create(80, 50))};
    /* In turn, so that a change in the machine's pace falls on all alike. */
    for (size_t i = 0; i < ROUNDS * PLAYS; i++) {
        timed_play_run(plays[i % PLAYS]);
    }
    printf("Nanoseconds per body-tick, in a room of %d, best of %d rounds\n", PLAYERS, ROUNDS);
    bool passed = compare("meadow", plays[MEADOW], "0.1.0", plays[OLD_MEADOW], 1.1);
    passed &= compare("hills", plays[HILLS], "meadow", plays[MEADOW], 2);
    passed &= compare("4,000 platforms", plays[MANY_PLATFORMS], "40", plays[FEW_PLATFORMS], 2);
    if (timed_play_hash(plays[MEADOW]) != timed_play_hash(plays[OLD_MEADOW])) {
        printf("The play on meadow ends with another hash than in 0.1.0.\n");
        passed = false;
    }
    for (size_t i = 0; i < PLAYS; i++) {
        timed_play_destroy(plays[i]);
    }
    return !passed;
}

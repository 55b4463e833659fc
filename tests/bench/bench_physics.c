/* What a body-tick costs: on the default map against a fixed reference loop, and among 4,000
 * platforms against 40. Both checks are ratios within one run, but the first differs from one
 * kind of processor to another. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <hoist/world.h>

#include "shared/base/buffer.h"
#include "shared/base/random.h"
#include "shared/maps/catalog/catalog.h"

enum {
    BODIES = 16,
    TICKS = 10000,
    ROUNDS = 15,
    CHANGE_TICKS = 15, /* between changes of a body's buttons, on average */
    CELL = 8,          /* tiles each way for each platform of the generated maps */
    DRAWS = 10000000,  /* in one round of the reference loop */
    MOST_DRAWS = 75,   /* that a body-tick on meadow may cost; see docs/performance.md */
    MOST_RATIO = 2
};

/* A room's play, made up beforehand so that only the step is timed. */
typedef struct Script {
    HoistWorld *start, *world;
    HoistCommand frames[TICKS][BODIES];
    size_t counts[TICKS];
    double best; /* nanoseconds a body-tick */
} Script;

static void *needed(void *thing, const char *otherwise)
{
    if (!thing) {
        fprintf(stderr, "bench_physics: %s\n", otherwise);
        exit(1);
    }
    return thing;
}

/* Spreads the bodies over the map by putting each on a platform, where a step costs the most. */
static void add_bodies(HoistWorld *world, Random *random)
{
    const HoistMap *map = hoist_world_map(world);
    size_t platforms = 1;
    while (hoist_map_platform(map, platforms)) {
        platforms++;
    }
    for (uint16_t id = 0; id < (uint16_t)BODIES; id++) {
        HoistBox box = {0};
        hoist_world_platform(world, random_next(random) % platforms, &box);
        HoistUnits y = box.y - hoist_map_tuning(map)->body_h;
        const HoistCommand frame[] = {{HOIST_COMMAND_ADD_BODY, id, 0, -1},
                                      {HOIST_COMMAND_TELEPORT, id, box.x, y}};
        hoist_world_step(world, frame, COUNT_OF(frame), NULL, NULL);
    }
}

static Script *script_create(const HoistMap *map)
{
    static const int32_t buttons[] = {0, HOIST_BUTTON_LEFT, HOIST_BUTTON_RIGHT};
    Random random = {1};
    Script *script = needed(calloc(1, sizeof *script), "out of memory");
    script->start = needed(hoist_world_create(map, NULL), "out of memory");
    script->world = needed(hoist_world_create(map, NULL), "out of memory");
    add_bodies(script->start, &random);
    for (size_t tick = 0; tick < TICKS; tick++) {
        for (uint16_t id = 0; id < (uint16_t)BODIES; id++) {
            if (random_between(&random, 1, CHANGE_TICKS) == 1) {
                int32_t held = buttons[random_between(&random, 0, 2)];
                held |= random_chance(&random, 0.4) ? HOIST_BUTTON_JUMP : 0;
                script->frames[tick][script->counts[tick]++] =
                    (HoistCommand){HOIST_COMMAND_BUTTONS, id, held};
            }
        }
    }
    return script;
}

static void script_destroy(Script *script)
{
    hoist_world_destroy(script->start);
    hoist_world_destroy(script->world);
    free(script);
}

static double cpu_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void script_time(Script *script)
{
    hoist_world_copy(script->world, script->start);
    double began = cpu_nanoseconds();
    for (size_t tick = 0; tick < TICKS; tick++) {
        hoist_world_step(script->world, script->frames[tick], script->counts[tick], NULL, NULL);
    }
    double cost = (cpu_nanoseconds() - began) / (TICKS * BODIES);
    script->best = script->best == 0 || cost < script->best ? cost : script->best;
}

/* Nanoseconds to draw one random number. That work never changes, so it measures the machine. */
static double time_reference(void)
{
    static volatile uint64_t drawn;
    Random random = {drawn};
    double began = cpu_nanoseconds();
    for (size_t i = 0; i < DRAWS; i++) {
        drawn = random_next(&random);
    }
    return (cpu_nanoseconds() - began) / DRAWS;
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
    HoistError error;
    HoistMap *map = hoist_map_parse("platforms.map", text.data, text.size, NULL, &error);
    buffer_free(&text);
    return needed(map, error.message);
}

int main(void)
{
    HoistError error;
    HoistMap *maps[] = {needed(catalog_open_map("meadow", NULL, &error), error.message),
                        platform_map_create(8, 5), platform_map_create(80, 50)};
    Script *scripts[COUNT_OF(maps)];
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        scripts[i] = script_create(maps[i]);
    }
    /* In turn, so that a change in the machine's pace falls on all alike. */
    double reference = DBL_MAX;
    for (size_t round = 0; round < ROUNDS; round++) {
        double cost = time_reference();
        reference = MIN(reference, cost);
        for (size_t i = 0; i < COUNT_OF(maps); i++) {
            script_time(scripts[i]);
        }
    }
    double draws = scripts[0]->best / reference;
    double ratio = scripts[2]->best / scripts[1]->best;
    printf("Nanoseconds per body-tick, in a room of %d, best of %d rounds\n", BODIES, ROUNDS);
    printf("  meadow           %6.1f  (as much as %.0f random numbers; at most %d)\n",
           scripts[0]->best, draws, MOST_DRAWS);
    printf("  40 platforms     %6.1f\n", scripts[1]->best);
    printf("  4,000 platforms  %6.1f  (%.2f times as much; at most %d)\n", scripts[2]->best, ratio,
           MOST_RATIO);
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        script_destroy(scripts[i]);
        hoist_map_destroy(maps[i]);
    }
    return draws > MOST_DRAWS || ratio > MOST_RATIO;
}

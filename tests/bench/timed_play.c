#include "tests/bench/timed_play.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    CHANGE_TICKS = 15, /* between changes of a player's buttons, on average */
    STEP_ROUNDS = 5
};

struct TimedPlay {
    const Engine *engine;
    HoistMap *map;
    HoistWorld *start, *world;
    size_t ticks, bodies;
    HoistCommand *commands;
    size_t *firsts; /* each tick's first command, and one more for the end */
    double best;    /* nanoseconds for the whole */
};

const Engine present_engine = {hoist_map_decode,    hoist_map_destroy, hoist_world_create,
                               hoist_world_destroy, hoist_world_copy,  hoist_world_step,
                               hoist_world_hash};

void *needed(void *thing, const char *otherwise)
{
    if (!thing) {
        fprintf(stderr, "%s\n", otherwise);
        exit(1);
    }
    return thing;
}

static void *allocate(size_t count, size_t size)
{
    return needed(calloc(count, size), "out of memory");
}

HoistMap *map_from_text(Buffer *text)
{
    HoistError error;
    HoistMap *map = hoist_map_parse("generated.map", text->data, text->size, NULL, &error);
    buffer_free(text);
    return needed(map, error.message);
}

static HoistMap *copy_map(const Engine *engine, const HoistMap *map)
{
    HoistError error;
    size_t size = hoist_map_encode(map, NULL, 0);
    void *bytes = allocate(size, 1);
    hoist_map_encode(map, bytes, size);
    HoistMap *copy = engine->map_decode(bytes, size, &error);
    free(bytes);
    return needed(copy, error.message);
}

/* A world of the present engine keeps pace, for the placer to look at. */
static void add_players(TimedPlay *play, const PlayPlan *plan, Random *random)
{
    HoistWorld *world = needed(hoist_world_create(plan->map, NULL), "out of memory");
    HoistCommand frame[2 * HOIST_MAX_SEATS];
    size_t count = 0;
    for (uint16_t id = 0; id < plan->players; id++) {
        HoistBox box = plan->place(world, id, random);
        frame[count++] = (HoistCommand){HOIST_COMMAND_ADD_BODY, id, 0, -1};
        frame[count++] = (HoistCommand){HOIST_COMMAND_TELEPORT, id, box.x, box.y};
    }
    hoist_world_step(world, frame, count, NULL, NULL);
    play->engine->world_step(play->start, frame, count, NULL, NULL);
    while (hoist_world_body_at(world, play->bodies)) {
        play->bodies++;
    }
    hoist_world_destroy(world);
}

static int32_t any_buttons(const PlayPlan *plan, Random *random)
{
    static const int32_t directions[] = {0, HOIST_BUTTON_LEFT, HOIST_BUTTON_RIGHT};
    int32_t held = directions[random_between(random, 0, 2)];
    held |= random_chance(random, 0.4) ? HOIST_BUTTON_JUMP : 0;
    return plan->climbs && random_chance(random, 0.3) ? held | HOIST_BUTTON_UP : held;
}

TimedPlay *timed_play_create(const Engine *engine, const PlayPlan *plan)
{
    Random random = {1};
    TimedPlay *play = allocate(1, sizeof *play);
    *play = (TimedPlay){engine, copy_map(engine, plan->map), .ticks = plan->ticks, .best = DBL_MAX};
    play->start = needed(engine->world_create(play->map, NULL), "out of memory");
    play->world = needed(engine->world_create(play->map, NULL), "out of memory");
    play->commands = allocate(plan->ticks * plan->players, sizeof *play->commands);
    play->firsts = allocate(plan->ticks + 1, sizeof *play->firsts);
    add_players(play, plan, &random);
    for (size_t tick = 0, count = 0; tick < plan->ticks; play->firsts[++tick] = count) {
        for (uint16_t id = 0; id < plan->players; id++) {
            if (random_between(&random, 1, CHANGE_TICKS) == 1) {
                play->commands[count++] =
                    (HoistCommand){HOIST_COMMAND_BUTTONS, id, any_buttons(plan, &random)};
            }
        }
    }
    return play;
}

void timed_play_destroy(TimedPlay *play)
{
    play->engine->world_destroy(play->start);
    play->engine->world_destroy(play->world);
    play->engine->map_destroy(play->map);
    free(play->commands);
    free(play->firsts);
    free(play);
}

static double cpu_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double time_ticks(TimedPlay *play, size_t first, size_t end)
{
    double began = cpu_nanoseconds();
    for (size_t tick = first; tick < end; tick++) {
        play->engine->world_step(play->world, play->commands + play->firsts[tick],
                                 play->firsts[tick + 1] - play->firsts[tick], NULL, NULL);
    }
    return cpu_nanoseconds() - began;
}

void timed_play_run(TimedPlay *play)
{
    play->engine->world_copy(play->world, play->start);
    double cost = time_ticks(play, 0, play->ticks);
    play->best = MIN(play->best, cost);
}

double timed_play_body_tick(const TimedPlay *play)
{
    return play->best / (double)(play->ticks * play->bodies);
}

double timed_play_slowest_step(TimedPlay *play)
{
    double *best = allocate(play->ticks, sizeof *best);
    double slowest = 0;
    for (int round = 0; round < STEP_ROUNDS; round++) {
        play->engine->world_copy(play->world, play->start);
        slowest = 0;
        for (size_t tick = 0; tick < play->ticks; tick++) {
            double cost = time_ticks(play, tick, tick + 1);
            best[tick] = round == 0 ? cost : MIN(best[tick], cost);
            slowest = MAX(slowest, best[tick]);
        }
    }
    free(best);
    return slowest;
}

uint64_t timed_play_hash(const TimedPlay *play)
{
    return play->engine->world_hash(play->world);
}

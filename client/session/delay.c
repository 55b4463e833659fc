#include "client/session/delay.h"

#include "client/scene/scene.h"

Delay *delay_create(const HoistMap *map, const HoistRules *rules)
{
    Delay *delay = calloc(1, sizeof *delay);
    if (!delay) {
        return NULL;
    }
    delay->before = hoist_world_create(map, rules);
    delay->after = hoist_world_create(map, rules);
    if (!delay->before || !delay->after) {
        delay_destroy(delay);
        return NULL;
    }
    return delay;
}

void delay_destroy(Delay *delay)
{
    if (!delay) {
        return;
    }
    for (size_t i = 0; i < DELAY_TICKS_MAX; i++) {
        frame_free(&delay->frames[i]);
    }
    hoist_world_destroy(delay->before);
    hoist_world_destroy(delay->after);
    free(delay);
}

void delay_reset(Delay *delay, const HoistWorld *confirmed)
{
    hoist_world_copy(delay->before, confirmed);
    hoist_world_copy(delay->after, confirmed);
    delay->end = hoist_world_tick(confirmed);
}

static void step(Delay *delay)
{
    const Frame *frame = &delay->frames[hoist_world_tick(delay->after) % DELAY_TICKS_MAX];
    hoist_world_copy(delay->before, delay->after);
    hoist_world_step(delay->after, frame->commands, frame->count, NULL, NULL);
}

void delay_add(Delay *delay, const HoistWorld *confirmed, const Frame *frame)
{
    if (delay->end - hoist_world_tick(delay->after) == DELAY_TICKS_MAX) {
        step(delay);
    }
    Frame *copy = &delay->frames[delay->end++ % DELAY_TICKS_MAX];
    copy->count = 0;
    for (size_t i = 0; i < frame->count; i++) {
        if (!frame_add(copy, frame->commands[i])) {
            delay_reset(delay, confirmed);
            return;
        }
    }
}

void delay_show(Delay *delay, double position, HoistScene *scene)
{
    while (hoist_world_tick(delay->after) < MIN(position, delay->end)) {
        step(delay);
    }
    scene_show_worlds(scene, delay->before, delay->after,
                      position - hoist_world_tick(delay->before));
}

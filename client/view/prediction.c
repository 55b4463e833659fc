#include "client/view/prediction.h"

#include "client/scene/scene.h"
#include "client/view/stacks.h"

enum { BLEND_BODIES_MAX = 12 /* a body that is out by more of its own heights is not blended */ };

static const HoistTime blend_time = 100 * MILLISECOND;

Prediction *prediction_create(const HoistWorld *confirmed, const HoistRules *rules, int seat)
{
    const HoistMap *map = hoist_world_map(confirmed);
    Prediction *prediction = calloc(1, sizeof *prediction);
    if (!prediction) {
        return NULL;
    }
    prediction->before = hoist_world_create(map, rules);
    prediction->after = hoist_world_create(map, rules);
    prediction->replaced = hoist_world_create(map, rules);
    prediction->seat = seat;
    prediction->stale = true;
    if (!prediction->before || !prediction->after || !prediction->replaced ||
        !command_trace_init(&prediction->trace, map, rules, seat)) {
        prediction_destroy(prediction);
        return NULL;
    }
    return prediction;
}

void prediction_destroy(Prediction *prediction)
{
    if (prediction) {
        hoist_world_destroy(prediction->before);
        hoist_world_destroy(prediction->after);
        hoist_world_destroy(prediction->replaced);
        command_trace_free(&prediction->trace);
        free(prediction);
    }
}

void prediction_note_frame(Prediction *prediction, const HoistWorld *confirmed, const Frame *frame)
{
    command_trace_add(&prediction->trace, confirmed, frame);
    for (size_t i = 0; i < frame->count; i++) {
        const HoistCommand *command = &frame->commands[i];
        if (command->type == HOIST_COMMAND_ADD_BODY && command->target < HOIST_MAX_BODIES) {
            prediction->blends[command->target] = (Blend){.is_new = true};
        }
    }
}

void prediction_confirm(Prediction *prediction, const HoistWorld *confirmed,
                        HoistClientStatus *status)
{
    HoistTick tick = hoist_world_tick(confirmed);
    const Guess *guess = &prediction->guesses[tick % PREDICTION_TICKS_MAX];
    prediction->stale = true;
    if (tick > prediction->guessed_until) {
        return;
    }
    command_trace_advance(&prediction->trace, guess->known);
    bool differs = hoist_world_body_hash(confirmed, prediction->seat) != guess->hash;
    if (differs && !prediction->diverged) {
        bool commanded =
            command_trace_explains(&prediction->trace, tick, guess->hash, prediction->replaced);
        ++*(commanded ? &status->command_corrections : &status->corrections);
    }
    status->ticks_predicted++;
    prediction->diverged = differs;
}

void prediction_forget(Prediction *prediction)
{
    prediction->stale = true;
    prediction->diverged = prediction->trace.active = false;
    prediction->guessed_until = 0;
}

/* The frame is the one that the server makes of an input that comes in time. */
static void step(Prediction *prediction, const InputSender *inputs, HoistTick known)
{
    HoistWorld *world = prediction->after;
    HoistTick tick = hoist_world_tick(world);
    const HoistBody *body = hoist_world_body(world, prediction->seat);
    HoistButtons buttons = input_sender_buttons(inputs, tick);
    HoistCommand press = {HOIST_COMMAND_BUTTONS, (uint16_t)prediction->seat, buttons};
    hoist_world_step(world, &press, body && body->held != buttons, NULL, NULL);
    /* Guesses that follow from a known mistake are made again, or it would count on each tick. */
    if (++tick > prediction->guessed_until || prediction->diverged) {
        prediction->guesses[tick % PREDICTION_TICKS_MAX] =
            (Guess){hoist_world_body_hash(world, prediction->seat), known};
        prediction->guessed_until = tick;
    }
}

static HoistUnits faded(HoistUnits offset, HoistTime age)
{
    return age >= blend_time ? 0 : (HoistUnits)(offset * (blend_time - age) / blend_time);
}

/* The old and the new prediction are at the same tick. Each body goes on being drawn where it
 * was, and slides from there to where it now is. */
static void blend_changes(Prediction *prediction, HoistTime now)
{
    const HoistBody *body;
    for (size_t i = 0; (body = hoist_world_body_at(prediction->after, i)); i++) {
        Blend *blend = &prediction->blends[body->id];
        const HoistBody *old =
            blend->is_new ? NULL : hoist_world_body(prediction->replaced, body->id);
        if (old && old->box.x == body->box.x && old->box.y == body->box.y) {
            continue;
        }
        HoistTime age = blend->warps == body->warps ? now - blend->since : blend_time;
        int64_t x = old ? (int64_t)old->box.x - body->box.x + faded(blend->x, age) : 0;
        int64_t y = old ? (int64_t)old->box.y - body->box.y + faded(blend->y, age) : 0;
        bool smooth = old && old->warps == body->warps &&
                      llabs(x) + llabs(y) <= (int64_t)BLEND_BODIES_MAX * body->box.h;
        *blend =
            smooth ? (Blend){(HoistUnits)x, (HoistUnits)y, body->warps, .since = now} : (Blend){0};
    }
}

static void roll_back(Prediction *prediction, const HoistWorld *confirmed)
{
    HoistWorld *old = prediction->after;
    prediction->after = prediction->replaced;
    prediction->replaced = old;
    hoist_world_copy(prediction->after, confirmed);
    hoist_world_copy(prediction->before, confirmed);
}

void prediction_advance(Prediction *prediction, const HoistWorld *confirmed,
                        const InputSender *inputs, HoistTime now)
{
    HoistTick from = hoist_world_tick(confirmed);
    HoistTick to =
        inputs->next > from ? from + MIN(inputs->next - from, PREDICTION_TICKS_MAX) : from;
    bool again = prediction->stale;
    if (again) {
        roll_back(prediction, confirmed);
        prediction->stale = false;
    }
    for (HoistTick tick = hoist_world_tick(prediction->after); tick < to;) {
        if (++tick == to) {
            hoist_world_copy(prediction->before, prediction->after);
        }
        step(prediction, inputs, from);
        if (again && tick == hoist_world_tick(prediction->replaced)) {
            blend_changes(prediction, now);
        }
    }
}

void prediction_show(const Prediction *prediction, const TickClock *clock, HoistScene *scene)
{
    double share = clock->position - hoist_world_tick(prediction->before);
    scene_show_worlds(scene, prediction->before, prediction->after, share);
    for (size_t i = 0; i < scene->body_count; i++) {
        HoistBody *body = &scene->bodies[i];
        const Blend *blend = &prediction->blends[body->id];
        if (blend->warps == body->warps && (blend->x || blend->y)) {
            body->box.x += faded(blend->x, clock->at - blend->since);
            body->box.y += faded(blend->y, clock->at - blend->since);
        }
    }
    stacks_align(scene);
}

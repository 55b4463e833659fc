/* One tick of a world: its commands, then each body, then the events. */
#include "shared/sim/step.h"

enum { EVENT_TYPES = HOIST_EVENT_ZONE + 1 };

_Static_assert((LIMIT_OBJECTS + 1) * HOIST_MAX_BODIES <= INT32_MAX / EVENT_TYPES,
               "a PackedEvent holds any event");

void step_report(HoistStep *step, HoistEventType type, const Body *body, int32_t index)
{
    PackedEvent subject = (uint32_t)(index + 1) * HOIST_MAX_BODIES + body->shown.id;
    step->events[step->event_count++] = subject * EVENT_TYPES + type;
}

static HoistEvent unpack_event(PackedEvent packed)
{
    uint32_t subject = packed / EVENT_TYPES;
    return (HoistEvent){(HoistEventType)(packed % EVENT_TYPES), subject % HOIST_MAX_BODIES,
                        (int32_t)(subject / HOIST_MAX_BODIES) - 1};
}

void step_kill(HoistStep *step, Body *body, HoistDeath death)
{
    body_die(step->world, body);
    step_report(step, HOIST_EVENT_DIED, body, (int32_t)death);
}

/* Field by field, since most of the path is never used. */
static void mover_begin(Mover *mover, HoistWorld *world, Body *body)
{
    mover->world = world;
    mover->map = world->map;
    mover->body = body;
    mover->start = mover->box = mover->hull = bounds_of(body->shown.box);
    mover->stood = body->shown.support != HOIST_SUPPORT_AIR;
    mover->drops = body->shown.held & HOIST_BUTTON_DOWN;
    mover->jumped = false;
    mover->risen = mover->carried = mover->descent = 0;
    mover->move_count = 0;
    HoistUnits sight = world->map->index->sight;
    platforms_near(world, bounds_grown(mover->box, sight, sight), &mover->nearby);
}

/* Advances one body by a tick. The platforms have already moved. */
static void step_body(HoistStep *step, Body *body)
{
    HoistBody *shown = &body->shown;
    HoistSupport old_support = shown->support;
    int32_t old_platform = shown->platform;
    Mover mover;
    mover_begin(&mover, step->world, body);

    if (mover_may_ride(&mover) && !mover_ride(&mover)) {
        step_kill(step, body, HOIST_DEATH_CRUSHED);
        return;
    }
    mover_steer(&mover, step);
    mover_move(&mover);

    HoistDeath death;
    if (mover_may_touch(&mover) && mover_touch(&mover, step, &death)) {
        step_kill(step, body, death);
        return;
    }
    shown->box = bounds_box(mover.box);
    if (shown->support == HOIST_SUPPORT_PLATFORM) {
        platform_tread(step->world, (uint32_t)shown->platform);
    }
    if (shown->support != HOIST_SUPPORT_AIR &&
        (shown->support != old_support || shown->platform != old_platform)) {
        step_report(step, HOIST_EVENT_LANDED, body, shown->platform);
    }
}

static void step_bodies(HoistStep *step)
{
    const Body *end = step->world->bodies + step->world->body_count;
    for (Body *body = step->world->bodies; body < end; body++) {
        body->shown.pressed = body->shown.held & (HoistButtons)~body->was_held;
        body->was_held = body->shown.held;
        if (!body->shown.frozen) {
            step_body(step, body);
        }
    }
}

/* The deaths that `react` causes join the end of the queue, so it is never entered twice. */
static void deliver_events(HoistStep *step, HoistEventHandler *on_event, void *user)
{
    step->reacting = true;
    for (size_t i = 0; i < step->event_count; i++) {
        HoistEvent event = unpack_event(step->events[i]);
        if (on_event) {
            on_event(user, &event);
        }
        if (step->world->rules.react) {
            step->world->rules.react(step, &event);
        }
    }
}

static void begin_step(HoistStep *step, HoistWorld *world, const HoistCommand *frame, size_t count)
{
    step->world = world;
    step->steered = NULL;
    step->reacting = false;
    step->kill_count = step->event_count = 0;
    for (size_t i = 0; i < count; i++) {
        step_apply(step, frame[i]);
    }
}

void world_apply(HoistWorld *world, const HoistCommand *commands, size_t count)
{
    HoistStep step;
    begin_step(&step, world, commands, count);
}

void hoist_world_step(HoistWorld *world, const HoistCommand *frame, size_t count,
                      HoistEventHandler *on_event, void *user)
{
    HoistStep step;
    begin_step(&step, world, frame, count);
    world->tick++;
    platforms_age(world);
    step_bodies(&step);
    deliver_events(&step, on_event, user);
}

const HoistWorld *hoist_step_world(const HoistStep *step)
{
    return step->world;
}

void hoist_step_command(HoistStep *step, HoistCommand command)
{
    if (step->reacting) {
        step_apply(step, command);
    }
}

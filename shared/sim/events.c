#include "shared/sim/events.h"

#include "shared/sim/body.h"

enum { EVENT_TYPES = HOIST_EVENT_SWITCH + 1 };

_Static_assert((LIMIT_OBJECTS + 1) * HOIST_MAX_BODIES <= INT32_MAX / EVENT_TYPES,
               "a PackedEvent holds any event");

static PackedEvent *event_slot(const HoistStep *step, size_t index)
{
    return &step->world->scratch.events[EVENT_CAPACITY - 1 - index];
}

void step_queue_event(HoistStep *step, HoistEventType type, const Body *body, int32_t index)
{
    PackedEvent subject = (uint32_t)(index + 1) * HOIST_MAX_BODIES + body->info.id;
    *event_slot(step, step->event_count++) = subject * EVENT_TYPES + type;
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
    step_queue_event(step, HOIST_EVENT_DIED, body, (int32_t)death);
}

/* The deaths that `react` causes join the end of the queue, so `react` is never re-entered. */
void step_deliver_events(HoistStep *step, HoistEventHandler *on_event, void *user)
{
    step->reacting = true;
    for (size_t i = 0; i < step->event_count; i++) {
        HoistEvent event = unpack_event(*event_slot(step, i));
        if (on_event) {
            on_event(user, &event);
        }
        if (step->world->rules.react) {
            step->world->rules.react(step, &event);
        }
    }
}

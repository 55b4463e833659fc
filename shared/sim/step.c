#include "shared/sim/step.h"

#include "shared/sim/body.h"
#include "shared/sim/commands.h"
#include "shared/sim/events.h"
#include "shared/sim/group_move.h"
#include "shared/sim/group_ride.h"
#include "shared/sim/move.h"
#include "shared/sim/ride.h"
#include "shared/sim/steer.h"
#include "shared/sim/switches.h"
#include "shared/sim/touch.h"

static inline void note_presses(Body *body)
{
    body->info.pressed = body->info.held & ~body->was_held;
    body->was_held = body->info.held;
}

static inline void report_contacts(const Movement *movement)
{
    const HoistBody *body = &movement->body->info;
    if (body->support == HOIST_SUPPORT_PLATFORM) {
        platform_start_crumbling(movement->world, (uint32_t)body->platform);
    }
    if ((body->support != movement->old_support || body->platform != movement->old_platform) &&
        movement_is_grounded(movement)) {
        step_queue_event(movement->step, HOIST_EVENT_LANDED, movement->body, body->platform);
    }
}

/* The touch phase, and the end of the body's tick. */
static inline void touch_and_finish(Movement *movement)
{
    if (movement_may_touch(movement)) {
        movement_touch(movement);
    }
    if (movement->dies) {
        step_kill(movement->step, movement->body, movement->death);
    } else {
        movement->body->info.box = bounds_box(movement->box);
        report_contacts(movement);
    }
}

/* The phases for a body that collides with no other. */
static inline void step_alone(HoistStep *step, Body *body)
{
    Movement movement;
    movement_begin(&movement, step, step->world, body);
    movement_find_platforms(&movement, 0);
    movement_carry(&movement);
    if (!movement.crushed) {
        movement_steer(&movement);
        movement_move(&movement);
    }
    touch_and_finish(&movement);
}

/* Each member's `steer` sees all of the others as the platforms have left them. */
static void steer_group(BodyGroup *group)
{
    for (Member *member = group->members; member < group->members + group->count; member++) {
        note_presses(member->movement.body);
        if (!member->movement.crushed) {
            member->movement.body->info.box = bounds_box(member->movement.box);
        }
    }
    for (Member *member = group->members; member < group->members + group->count; member++) {
        member->move = (Move){0, 0};
        if (!member->movement.crushed) {
            member_find_platforms(member, 0);
            movement_steer(&member->movement);
            member->move = movement_plan(&member->movement);
        }
    }
}

static void finish_group(BodyGroup *group, HoistWorld *world)
{
    bool any_died = false;
    for (Member *member = group->members; member < group->members + group->count; member++) {
        touch_and_finish(&member->movement);
        any_died |= member->movement.dies;
    }
    if (any_died) {
        bodies_drop_loads(world);
    }
}

/* The phases for the bodies that collide. Each runs for all of them before the next begins. */
OUT_OF_LINE static void step_group(HoistStep *step, BodyGroup *group)
{
    group_gather(group, step, step->world);
    if (group->count > 0) {
        group_ride(group);
        steer_group(group);
        group_move_sideways(group);
        group_move_vertically(group);
        finish_group(group, step->world);
    }
}

/* The group goes first, and then each other body in order of id. Outcomes depend on that order,
 * since a game's `steer` sees the bodies that went before after they have moved. */
static void step_bodies(HoistStep *step)
{
    HoistWorld *world = step->world;
    bool has_group = world->colliders != NULL;
    if (has_group) {
        step_group(step, world->colliders);
    }
    const Body *end = world->bodies + world->body_count;
    for (Body *body = world->bodies; body < end; body++) {
        if (has_group && body_joins_group(world->map, body)) {
            continue;
        }
        note_presses(body);
        if (!body->info.frozen) {
            step_alone(step, body);
        }
    }
}

static void apply_commands(HoistStep *step, const HoistCommand *commands, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        step_apply_command(step, commands[i]);
    }
}

/* A platform's position follows from the tick, so this is all that it takes to move them. */
static void move_platforms(HoistWorld *world)
{
    world->tick++;
    platforms_advance_crumbling(world);
}

void hoist_world_step(HoistWorld *world, const HoistCommand *frame, size_t count,
                      HoistEventHandler *on_event, void *user)
{
    HoistStep step = {world};
    apply_commands(&step, frame, count);
    move_platforms(world);
    step_bodies(&step);
    if (world->map->switch_count > 0) {
        switches_update(&step);
    }
    step_deliver_events(&step, on_event, user);
}

void world_apply(HoistWorld *world, const HoistCommand *commands, size_t count)
{
    apply_commands(&(HoistStep){world}, commands, count);
}

const HoistWorld *hoist_step_world(const HoistStep *step)
{
    return step->world;
}

void hoist_step_command(HoistStep *step, HoistCommand command)
{
    if (step->reacting) {
        step_apply_command(step, command);
    }
}

#include "shared/sim/step.h"

#include "shared/sim/commands.h"
#include "shared/sim/events.h"
#include "shared/sim/move.h"
#include "shared/sim/ride.h"
#include "shared/sim/steer.h"
#include "shared/sim/touch.h"

/* Bodies that take the tick together: each phase runs for all of them before the next begins. A
 * body that dies leaves the group, so the remaining phases skip it. */
typedef struct BodyGroup {
    Movement **members;
    size_t count;
} BodyGroup;

/* `nearby` is this body's own space for a list of platforms. Sets field by field, which is quicker
 * than clearing the whole. */
static void begin_movement(Movement *movement, HoistWorld *world, Body *body,
                           const PlatformMotion **nearby)
{
    Bounds box = bounds_of(body->info.box);
    movement->world = world;
    movement->map = world->map;
    movement->body = body;
    /* Not copied from one another: a wide load just after narrow stores would stall. */
    movement->start = box;
    movement->box = box;
    movement->hull = box;
    movement->old_support = body->info.support;
    movement->old_platform = body->info.platform;
    movement->drops = body->info.held & HOIST_BUTTON_DOWN;
    movement->jumped = false;
    movement->risen = movement->carried = movement->descent = 0;
    movement->nearby.items = nearby;
    movement->move_count = 0;
    movement->path = movement->short_path;
}

static void find_nearby_platforms(const BodyGroup *group)
{
    for (size_t i = 0; i < group->count; i++) {
        Movement *movement = group->members[i];
        HoistUnits margin = movement->map->index->search_margin;
        platforms_near(movement->world, bounds_grown(movement->box, margin, margin),
                       &movement->nearby);
    }
}

static void carry_and_push(HoistStep *step, BodyGroup *group)
{
    size_t living = 0;
    for (size_t i = 0; i < group->count; i++) {
        Movement *movement = group->members[i];
        if (movement_may_ride(movement) && !movement_ride(movement)) {
            step_kill(step, movement->body, HOIST_DEATH_CRUSHED);
        } else {
            group->members[living++] = movement;
        }
    }
    group->count = living;
}

static void steer_bodies(HoistStep *step, const BodyGroup *group)
{
    for (size_t i = 0; i < group->count; i++) {
        movement_steer(group->members[i], step);
    }
}

static void move_bodies(const BodyGroup *group)
{
    for (size_t i = 0; i < group->count; i++) {
        movement_move(group->members[i]);
    }
}

static void touch_hazards_and_triggers(HoistStep *step, BodyGroup *group)
{
    size_t living = 0;
    for (size_t i = 0; i < group->count; i++) {
        Movement *movement = group->members[i];
        HoistDeath death;
        if (movement_may_touch(movement) && movement_touch(movement, step, &death)) {
            step_kill(step, movement->body, death);
        } else {
            group->members[living++] = movement;
        }
    }
    group->count = living;
}

static void store_boxes(const BodyGroup *group)
{
    for (size_t i = 0; i < group->count; i++) {
        Movement *movement = group->members[i];
        movement->body->info.box = bounds_box(movement->box);
    }
}

static void report_contacts(HoistStep *step, const BodyGroup *group)
{
    for (size_t i = 0; i < group->count; i++) {
        Movement *movement = group->members[i];
        const HoistBody *body = &movement->body->info;
        if (body->support == HOIST_SUPPORT_PLATFORM) {
            platform_start_crumbling(step->world, (uint32_t)body->platform);
        }
        if (body->support != HOIST_SUPPORT_AIR &&
            (body->support != movement->old_support || body->platform != movement->old_platform)) {
            step_queue_event(step, HOIST_EVENT_LANDED, movement->body, body->platform);
        }
    }
}

static void step_group(HoistStep *step, BodyGroup *group)
{
    find_nearby_platforms(group);
    carry_and_push(step, group);
    steer_bodies(step, group);
    move_bodies(group);
    touch_hazards_and_triggers(step, group);
    store_boxes(group);
    report_contacts(step, group);
}

/* A body that collides with no other is a group of one, and these go in order of id. Outcomes
 * depend on that, since a game's `steer` sees the bodies with lower ids after they have moved. */
static void step_bodies(HoistStep *step)
{
    HoistWorld *world = step->world;
    const Body *end = world->bodies + world->body_count;
    for (Body *body = world->bodies; body < end; body++) {
        body->info.pressed = body->info.held & (HoistButtons)~body->was_held;
        body->was_held = body->info.held;
        if (!body->info.frozen) {
            Movement movement;
            begin_movement(&movement, world, body, world->nearby);
            step_group(step, &(BodyGroup){(Movement *[]){&movement}, 1});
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

#include "shared/sim/commands.h"

#include <string.h>

#include "shared/sim/body.h"
#include "shared/sim/body_kind.h"
#include "shared/sim/events.h"
#include "shared/sim/switches.h"
#include "shared/sim/world.h"

static void add_body(HoistWorld *world, HoistCommand command)
{
    if (command.target >= HOIST_MAX_BODIES || command.a < 0 || command.a > UINT16_MAX ||
        hoist_world_body(world, command.target)) {
        return;
    }
    const HoistTuning *tuning = &world->map->tuning;
    size_t slot = world_body_slot(world, command.target);
    Body *body = &world->bodies[slot];
    memmove(body + 1, body, (world->body_count++ - slot) * sizeof *body);
    *body = (Body){.info = {.id = command.target,
                            .kind = (uint16_t)command.a,
                            .box = {.w = tuning->body_w, .h = tuning->body_h},
                            .facing = 1}};
    body_spawn(world, body, command.b);
}

static void remove_body(HoistWorld *world, Body *body)
{
    size_t slot = (size_t)(body - world->bodies);
    memmove(body, body + 1, (--world->body_count - slot) * sizeof *body);
}

static void push_body(Body *body, HoistUnits vx, HoistUnits vy)
{
    body->info.vx = speed_clamped((int64_t)body->info.vx + vx);
    body->info.vy = speed_clamped((int64_t)body->info.vy + vy);
    if (vy != 0) {
        body_end_jump(body);
    }
    if (body->info.support == HOIST_SUPPORT_LADDER && (vx != 0 || vy != 0)) {
        body_lose_support(body, 0);
    }
}

static void freeze_body(HoistWorld *world, Body *body, bool frozen)
{
    if (body->info.frozen != frozen) {
        body->info.frozen = frozen;
        if (body->info.support != HOIST_SUPPORT_AIR || body->info.vy == 0) {
            body_settle(world, body);
        }
    }
}

/* The limit ends a loop of rules that answer each death with another. */
static void kill_body(HoistStep *step, Body *body)
{
    if (step->kill_count < HOIST_MAX_KILLS) {
        step->kill_count++;
        step_kill(step, body, HOIST_DEATH_KILLED);
    }
}

static void command_body(HoistStep *step, Body *body, HoistCommand command)
{
    HoistWorld *world = step->world;
    switch (command.type) {
    case HOIST_COMMAND_BUTTONS:
        if (body_kind(world->map, &body->info)->has_buttons) {
            body->info.held = command.a & HOIST_BUTTONS_ALL;
        }
        break;
    case HOIST_COMMAND_REMOVE_BODY:
        remove_body(world, body);
        break;
    case HOIST_COMMAND_TELEPORT:
        body_teleport(world, body, command.a, command.b);
        break;
    case HOIST_COMMAND_PUSH:
        push_body(body, command.a, command.b);
        break;
    case HOIST_COMMAND_FREEZE:
        freeze_body(world, body, command.a != 0);
        break;
    case HOIST_COMMAND_KILL:
        kill_body(step, body);
        break;
    case HOIST_COMMAND_SET_CHECKPOINT:
        body_set_checkpoint(world->map, body, command.a, command.b);
        break;
    case HOIST_COMMAND_RESPAWN:
        body_spawn(world, body, command.a);
        break;
    case HOIST_COMMAND_RESIZE:
        body_resize(world, body, command.a, command.b);
        break;
    case HOIST_COMMAND_SET_BODY_VAR:
        if (command.a >= 0 && command.a < HOIST_BODY_VARS) {
            body->info.vars[command.a] = command.b;
        }
        break;
    default:
        break;
    }
}

static void command_platform(HoistWorld *world, HoistCommand command)
{
    uint16_t index = command.target;
    if (index >= world->map->platform_count) {
        return;
    }
    HoistUnits descent = platform_descent(world, index, 0);
    if (command.type == HOIST_COMMAND_PAUSE_PLATFORM) {
        platform_pause(world, index, command.a != 0);
    } else if (command.type == HOIST_COMMAND_RESTART_PLATFORM) {
        platform_restart(world, index);
        switches_apply_to(world, index);
    } else if (command.type == HOIST_COMMAND_REMOVE_PLATFORM) {
        platform_remove(world, index);
    } else {
        platform_restore(world, index);
    }
    bodies_drop_riders(world, index, descent);
}

void step_apply_command(HoistStep *step, HoistCommand command)
{
    HoistWorld *world = step->world;
    switch (command.type) {
    case HOIST_COMMAND_ADD_BODY:
        add_body(world, command);
        break;
    case HOIST_COMMAND_SET_WORLD_VAR:
        if (command.target < HOIST_WORLD_VARS) {
            world->vars[command.target] = command.a;
        }
        break;
    case HOIST_COMMAND_PAUSE_PLATFORM:
    case HOIST_COMMAND_RESTART_PLATFORM:
    case HOIST_COMMAND_REMOVE_PLATFORM:
    case HOIST_COMMAND_RESTORE_PLATFORM:
        command_platform(world, command);
        break;
    default:
        if (hoist_world_body(world, command.target)) {
            command_body(step, &world->bodies[world_body_slot(world, command.target)], command);
        }
        break;
    }
}

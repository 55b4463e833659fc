/* Makes up the commands of a scenario's play. */
#include "shared/sim/map_index.h"
#include "tests/physics/scenario_plan.h"

/* Mostly from `low` to `high`, and at times the worst that could come. */
static int32_t argument(Random *random, int low, int high)
{
    static const int32_t extremes[] = {INT32_MIN, -LIMIT_EXTENT, -1, 0, LIMIT_EXTENT, INT32_MAX};
    return random_chance(random, 0.03) ? extremes[pick(random, 0, COUNT_OF(extremes) - 1)]
                                       : pick(random, low, high);
}

/* Puts a body on a platform or next to one, where the faults are. */
static HoistCommand teleport(Scenario *scenario, const HoistWorld *world, uint16_t id)
{
    Random *random = &scenario->random;
    const HoistTuning *tuning = &scenario->map.tuning;
    HoistBox near = {0, 0, scenario->map.index->width, scenario->map.index->height};
    hoist_world_platform(world, (size_t)pick(random, 0, SCENARIO_PLATFORMS), &near);
    int32_t x = argument(random, near.x - 2 * tuning->body_w, near.x + near.w + tuning->body_w);
    int32_t y = argument(random, near.y - 2 * tuning->body_h, near.y + near.h + tuning->body_h);
    return (HoistCommand){HOIST_COMMAND_TELEPORT, id, x,
                          random_chance(random, 0.5) ? y : near.y - tuning->body_h};
}

/* Puts a body on another, or beside it. */
static HoistCommand bring_together(Random *random, const HoistWorld *world)
{
    const HoistBody *body = hoist_world_body_at(world, (size_t)pick(random, 0, SCENARIO_BODIES));
    const HoistBody *other = hoist_world_body_at(world, (size_t)pick(random, 0, SCENARIO_PLAYERS));
    if (!body || !other) {
        return (HoistCommand){UINT16_MAX};
    }
    HoistBox near = other->box;
    HoistBox box = body->box;
    if (random_chance(random, 0.6)) {
        return (HoistCommand){HOIST_COMMAND_TELEPORT, body->id,
                              near.x + pick(random, -box.w / 2, near.w / 2), near.y - box.h};
    }
    return (HoistCommand){HOIST_COMMAND_TELEPORT, body->id,
                          pick(random, 0, 1) ? near.x - box.w : near.x + near.w,
                          near.y + near.h - box.h};
}

static int32_t any_buttons(Scenario *scenario)
{
    Random *random = &scenario->random;
    int32_t buttons = pick(random, 0, pick(random, 0, 3) ? 7 : 15);
    if (!scenario->is_plain) {
        buttons &= random_chance(random, 0.5) ? ~HOIST_BUTTON_JUMP : ~0;
        buttons |= random_chance(random, 0.3) ? HOIST_BUTTON_UP : 0;
        buttons |= random_chance(random, 0.2) ? HOIST_BUTTON_DASH : 0;
    }
    return buttons;
}

static HoistCommand any_command(Scenario *scenario)
{
    Random *random = &scenario->random;
    const HoistGrid *grid = &scenario->map.grid;
    HoistCommand command = {(uint16_t)pick(random, 0, HOIST_COMMAND_RESTORE_PLATFORM + 1)};
    int low = 0;
    int high = 1;
    switch (command.type) {
    case HOIST_COMMAND_PUSH:
        high = 200 * grid->tile_w;
        low = -high;
        break;
    case HOIST_COMMAND_TELEPORT:
    case HOIST_COMMAND_SET_CHECKPOINT:
        high = scenario->map.index->width;
        break;
    case HOIST_COMMAND_RESIZE:
        high = 2 * grid->tile_h;
        break;
    case HOIST_COMMAND_FREEZE:
        high = random_chance(random, 0.3);
        break;
    case HOIST_COMMAND_RESPAWN:
        high = (int)scenario->map.object_count;
        break;
    default:
        break;
    }
    command.target = (uint16_t)pick(random, 0, SCENARIO_PLAYERS - 1);
    if (!scenario->is_plain && random_chance(random, 0.2)) {
        command.target = (uint16_t)(HOIST_MAX_BODIES - 1 - command.target);
    }
    command.a = argument(random, low, high);
    command.b = argument(random, low, high);
    return command;
}

size_t scenario_frame(Scenario *scenario, const HoistWorld *world, HoistCommand *frame)
{
    Random *random = &scenario->random;
    size_t count = 0;
    for (uint16_t id = 0; id < (uint16_t)SCENARIO_PLAYERS; id++) {
        if (!hoist_world_body(world, id)) {
            frame[count++] = (HoistCommand){HOIST_COMMAND_ADD_BODY, id, 0, -1};
        } else if (random_chance(random, 0.015)) {
            frame[count++] = teleport(scenario, world, id);
        }
        /* The first body fidgets, and the last mostly stands and is moved about. */
        if (random_chance(random, 0.3 / (1 + id * id))) {
            frame[count++] = (HoistCommand){HOIST_COMMAND_BUTTONS, id, any_buttons(scenario)};
        }
    }
    if (random_chance(random, 0.05)) {
        frame[count++] = any_command(scenario);
    }
    if (!scenario->is_plain && random_chance(random, 0.1)) {
        frame[count++] = bring_together(random, world);
    }
    return count;
}

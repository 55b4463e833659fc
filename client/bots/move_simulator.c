#include "client/bots/move_simulator.h"

enum {
    CATCH_UP_TICKS = 20000, /* in one call */
    MAX_COMMANDS = 64,
    LONGEST_MOVE = 3 * HOIST_TICK_RATE,
    REST_TICKS = 30, /* for which a body must be safe after a move */
    BRIEF_REST_TICKS = 6
};

HoistButtons move_buttons(const Move *move, int tick)
{
    bool steers = tick >= move->steer_from && tick < move->steer_until;
    bool jumps = tick >= move->jump_from && tick < move->jump_until;
    return (HoistButtons)((steers ? move->steer : 0) | (jumps ? HOIST_BUTTON_JUMP : 0));
}

bool move_is_over(const Move *move, int tick, const HoistBody *body)
{
    return tick >= LONGEST_MOVE || (tick >= move->min_ticks && body->support != HOIST_SUPPORT_AIR);
}

bool move_simulator_init(MoveSimulator *simulator, const HoistMap *map)
{
    *simulator = (MoveSimulator){hoist_world_create(map, NULL), hoist_world_create(map, NULL),
                                 hoist_world_create(map, NULL)};
    return simulator->platforms && simulator->start && simulator->trial;
}

void move_simulator_free(MoveSimulator *simulator)
{
    hoist_world_destroy(simulator->platforms);
    hoist_world_destroy(simulator->start);
    hoist_world_destroy(simulator->trial);
    *simulator = (MoveSimulator){0};
}

static bool catch_up(HoistWorld *platforms, HoistTick tick)
{
    for (int i = 0; i < CATCH_UP_TICKS && hoist_world_tick(platforms) + 1 < tick; i++) {
        hoist_world_step(platforms, NULL, 0, NULL, NULL);
    }
    return hoist_world_tick(platforms) + 1 >= tick;
}

/* No command places a body on the ground. So the body is teleported to where it was a tick ago, and
 * pushed down so that it lands in one step. */
bool move_simulator_prepare(MoveSimulator *simulator, const HoistScene *scene,
                            const HoistBody *body)
{
    if (!catch_up(simulator->platforms, hoist_scene_tick(scene))) {
        return false;
    }
    const HoistMap *map = hoist_world_map(simulator->platforms);
    HoistBox under = {.y = body->box.y + body->box.h};
    if (body->support == HOIST_SUPPORT_PLATFORM) {
        hoist_world_platform(simulator->platforms, (size_t)body->platform, &under);
    }
    simulator->held = body->held & (HOIST_BUTTON_LEFT | HOIST_BUTTON_RIGHT);
    HoistCommand frame[MAX_COMMANDS] = {
        {HOIST_COMMAND_ADD_BODY, 0, 0, -1},
        {HOIST_COMMAND_TELEPORT, 0, body->box.x - body->vx / HOIST_TICK_RATE,
         under.y - body->box.h},
        {HOIST_COMMAND_PUSH, 0, body->vx, hoist_map_tuning(map)->max_fall},
        {HOIST_COMMAND_BUTTONS, 0, simulator->held},
    };
    size_t count = 4;
    const HoistPlatform *platform;
    for (size_t i = 0; count < MAX_COMMANDS && (platform = hoist_map_platform(map, i)); i++) {
        HoistBox box;
        if (platform->crumbles && !hoist_scene_platform(scene, i, &box)) {
            frame[count++] = (HoistCommand){HOIST_COMMAND_REMOVE_PLATFORM, (uint16_t)i};
        }
    }
    hoist_world_copy(simulator->start, simulator->platforms);
    hoist_world_step(simulator->start, frame, count, NULL, NULL);
    return hoist_world_body(simulator->start, 0) != NULL;
}

static void on_event(void *user, const HoistEvent *event)
{
    Outcome *outcome = user;
    outcome->wins |= event->type == HOIST_EVENT_GOAL && !outcome->fatal;
    outcome->fatal |= event->type == HOIST_EVENT_DIED && !outcome->wins;
}

static const HoistBody *step(HoistWorld *world, HoistButtons buttons, Outcome *outcome)
{
    hoist_world_step(world, &(HoistCommand){HOIST_COMMAND_BUTTONS, 0, buttons}, 1, on_event,
                     outcome);
    return hoist_world_body(world, 0);
}

Outcome move_simulator_try(MoveSimulator *simulator, const Move *move, int lag)
{
    HoistWorld *world = simulator->trial;
    hoist_world_copy(world, simulator->start);
    Outcome outcome = {0};
    const HoistBody *body = hoist_world_body(world, 0);
    for (; !outcome.fatal && !move_is_over(move, outcome.ticks, body); outcome.ticks++) {
        int tick = outcome.ticks - lag;
        body = step(world, tick < 0 ? simulator->held : move_buttons(move, tick), &outcome);
    }
    outcome.crumbling =
        body->support == HOIST_SUPPORT_PLATFORM &&
        hoist_map_platform(hoist_world_map(world), (size_t)body->platform)->crumbles;
    int rest = outcome.crumbling ? BRIEF_REST_TICKS : REST_TICKS;
    for (int i = 0; i < rest && !outcome.fatal; i++) {
        body = step(world, i < lag ? move_buttons(move, outcome.ticks - lag + i) : 0, &outcome);
    }
    outcome.fatal |= body->support == HOIST_SUPPORT_AIR && !outcome.wins;
    outcome.box = body->box;
    return outcome;
}

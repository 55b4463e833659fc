#include "server/games/race.h"

#include <stdio.h>

#include "server/games/best_times.h"

enum {
    SCORE_BASE = 10000000, /* higher scores are better, so a score is this less the best time */
    MOVING_BUTTONS = HOIST_BUTTON_LEFT | HOIST_BUTTON_RIGHT | HOIST_BUTTON_JUMP | HOIST_BUTTON_DOWN
};

/* A run's clock starts at its first key press, so that loading and latency do not count. */
typedef enum RunStage {
    RUN_ARRIVING, /* the next step adds its body, at a spawn or at a door */
    RUN_FINISHED, /* the next step takes it back to a spawn */
    RUN_WAITING,
    RUN_TIMED,
    RUN_UNTIMED /* it began at a door, and not at a spawn */
} RunStage;

typedef struct Racer {
    BestTimes bests;
    RunStage stage;
    HoistBox last_box; /* the body's box on the previous tick */
} Racer;

typedef struct RaceRoom {
    bool has_waiting_runs; /* a run is at a stage before RUN_TIMED */
} RaceRoom;

static double seconds(HoistTick time)
{
    return (double)time / HOIST_TICK_RATE;
}

static void show_best(HoistPlayer *player, HoistTick time)
{
    char label[HOIST_MAX_NAME];
    snprintf(label, sizeof label, "%.2f s", seconds(time));
    int32_t score = time < SCORE_BASE ? SCORE_BASE - (int32_t)time : 1;
    hoist_player_set_score(player, time ? score : 0, time ? label : "");
}

static void await_start(HoistRoom *room, HoistPlayer *player, RunStage stage)
{
    ((Racer *)hoist_player_data(player))->stage = stage;
    ((RaceRoom *)hoist_room_data(room))->has_waiting_runs = true;
    hoist_player_reset_clock(player);
}

static void on_join(HoistRoom *room, HoistPlayer *player)
{
    const Racer *racer = hoist_player_data(player);
    show_best(player, best_times_get(&racer->bests, room));
    await_start(room, player, RUN_ARRIVING);
}

static void on_leave(HoistRoom *room, HoistPlayer *player, bool for_good)
{
    Racer *racer = hoist_player_data(player);
    (void)room;
    if (for_good) {
        best_times_free(&racer->bests);
    }
}

static void on_close_group(void *records)
{
    best_times_free(records);
}

/* Whether a body is within its own height of a spawn, as one is after its first tick. */
static bool is_at_spawn(const HoistMap *map, HoistBox body)
{
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(map, i)); i++) {
        HoistBox box = object->box;
        if (object->role == HOIST_ROLE_SPAWN && body.x <= box.x + box.w &&
            box.x <= body.x + body.w && body.y - body.h <= box.y + box.h &&
            box.y <= body.y + 2 * body.h) {
            return true;
        }
    }
    return false;
}

/* A run starts with a key press, or when a platform carries the body away from the spawn. */
static bool has_started(const HoistMap *map, const Racer *racer, const HoistBody *body)
{
    bool carried = body->support == HOIST_SUPPORT_PLATFORM &&
                   (body->box.x != racer->last_box.x || body->box.y != racer->last_box.y);
    return (body->held & MOVING_BUTTONS) || (carried && !is_at_spawn(map, body->box));
}

static void update_start(const HoistMap *map, HoistPlayer *player, const HoistBody *body)
{
    Racer *racer = hoist_player_data(player);
    if (racer->stage == RUN_FINISHED) {
        racer->stage = RUN_ARRIVING;
    } else if (racer->stage == RUN_ARRIVING && !is_at_spawn(map, body->box)) {
        racer->stage = RUN_UNTIMED;
    } else {
        racer->stage = has_started(map, racer, body) ? RUN_TIMED : RUN_WAITING;
        racer->last_box = body->box;
    }
    if (racer->stage >= RUN_TIMED) {
        hoist_player_restart_clock(player);
    }
}

static void on_tick(HoistRoom *room)
{
    RaceRoom *race = hoist_room_data(room);
    HoistPlayer *player;
    if (!race->has_waiting_runs) {
        return;
    }
    race->has_waiting_runs = false;
    for (size_t i = 0; (player = hoist_room_player_at(room, i)); i++) {
        const Racer *racer = hoist_player_data(player);
        const HoistBody *body = racer->stage < RUN_TIMED ? hoist_player_body(player) : NULL;
        if (body) {
            update_start(hoist_world_map(hoist_room_world(room)), player, body);
        }
        race->has_waiting_runs |= racer->stage < RUN_TIMED;
    }
}

static void score_run(HoistRoom *room, HoistPlayer *player)
{
    Racer *racer = hoist_player_data(player);
    HoistTick time = hoist_player_clock(player) + 1; /* it started after the first key's step */
    bool has_finished_before = best_times_get(&racer->bests, room) > 0;
    const char *suffix = "";
    if (best_times_offer(&racer->bests, room, time)) {
        suffix = has_finished_before ? ", a personal best" : "";
        show_best(player, time);
    }
    if (best_times_offer(hoist_room_group_data(room), room, time)) {
        suffix = ", the room's record";
    }
    char text[HOIST_MAX_CHAT];
    snprintf(text, sizeof text, "%s finished in %.2f s%s.", hoist_player_name(player),
             seconds(time), suffix);
    hoist_room_notice(room, NULL, text);
}

static void on_event(HoistRoom *room, HoistPlayer *player, const HoistEvent *event)
{
    const Racer *racer =
        event->type == HOIST_EVENT_GOAL && player ? hoist_player_data(player) : NULL;
    if (!racer || racer->stage == RUN_FINISHED) {
        return;
    }
    if (racer->stage == RUN_TIMED) {
        score_run(room, player);
    } else if (racer->stage == RUN_UNTIMED) {
        hoist_room_notice(room, player, "Only runs from the start are timed. Here is the start.");
    }
    hoist_room_command(room, (HoistCommand){HOIST_COMMAND_RESPAWN, event->body, -1});
    await_start(room, player, RUN_FINISHED);
}

const HoistGame race_game = {
    .size = sizeof race_game,
    .room_data_size = sizeof(RaceRoom),
    .player_data_size = sizeof(Racer),
    .group_data_size = sizeof(BestTimes), /* the records */
    .join = on_join,
    .leave = on_leave,
    .tick = on_tick,
    .event = on_event,
    .close_group = on_close_group,
};

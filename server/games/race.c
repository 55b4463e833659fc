#include "server/games/race.h"

#include <stdio.h>

#include "server/games/best_times.h"
#include "server/games/course.h"

enum {
    SCORE_BASE = 10000000, /* higher scores are better, so a score is this less the best time */
    MOVING_BUTTONS = HOIST_BUTTON_LEFT | HOIST_BUTTON_RIGHT | HOIST_BUTTON_JUMP |
                     HOIST_BUTTON_DOWN | HOIST_BUTTON_UP | HOIST_BUTTON_DASH
};

static const char untimed_notice[] = "Only runs from the start are timed. Here is the start.";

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
    bool has_team_goal, has_team_finished;
    RunStage team_stage;  /* RUN_WAITING or later */
    HoistTick team_since; /* the tick at which the team's clock started */
} RaceRoom;

static const HoistMap *map_of(const HoistRoom *room)
{
    return hoist_world_map(hoist_room_world(room));
}

/* A clock starts after the step of the first key, and that step counts too. */
static HoistTick run_time(HoistTick clock)
{
    return clock + 1;
}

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

static void on_open(HoistRoom *room)
{
    RaceRoom *race = hoist_room_data(room);
    race->has_team_goal = course_has_team_goal(map_of(room));
    race->team_stage = RUN_WAITING;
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

/* Whether the level has moved a body: by a platform, a belt, a spring or another body. */
static bool was_carried(const HoistBody *body, HoistBox last)
{
    bool rides = body->support == HOIST_SUPPORT_PLATFORM || body->support == HOIST_SUPPORT_BODY;
    return body->box.x != last.x || body->box.y < last.y || (rides && body->box.y > last.y);
}

/* A run starts with a key press, or when the body is carried away from the spawn. */
static bool has_started(const HoistMap *map, const Racer *racer, const HoistBody *body)
{
    return (body->held & MOVING_BUTTONS) ||
           (was_carried(body, racer->last_box) && !course_is_at_spawn(map, body->box));
}

static void update_start(const HoistMap *map, HoistPlayer *player, const HoistBody *body)
{
    Racer *racer = hoist_player_data(player);
    if (racer->stage == RUN_FINISHED) {
        racer->stage = RUN_ARRIVING;
    } else if (racer->stage == RUN_ARRIVING && !course_is_at_spawn(map, body->box)) {
        racer->stage = RUN_UNTIMED;
    } else {
        racer->stage = has_started(map, racer, body) ? RUN_TIMED : RUN_WAITING;
        racer->last_box = body->box;
    }
    if (racer->stage >= RUN_TIMED) {
        hoist_player_restart_clock(player);
    }
}

static void start_waiting_runs(HoistRoom *room)
{
    HoistPlayer *player;
    for (size_t i = 0; (player = hoist_room_player_at(room, i)); i++) {
        Racer *racer = hoist_player_data(player);
        if (racer->stage == RUN_WAITING) {
            racer->stage = RUN_TIMED;
            hoist_player_restart_clock(player);
        }
    }
}

/* The team's run starts with the first of its players', whoever comes or goes after that. It is not
 * timed if any of them came in by a door. */
static void update_team_start(HoistRoom *room, RunStage stage)
{
    RaceRoom *race = hoist_room_data(room);
    if (stage == RUN_UNTIMED) {
        race->team_stage = RUN_UNTIMED;
    } else if (stage == RUN_TIMED && race->team_stage == RUN_WAITING) {
        race->team_stage = RUN_TIMED;
        race->team_since = hoist_world_tick(hoist_room_world(room));
        start_waiting_runs(room);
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
            update_start(map_of(room), player, body);
        }
        if (race->has_team_goal) {
            update_team_start(room, racer->stage);
        }
        race->has_waiting_runs |= racer->stage < RUN_TIMED;
    }
}

/* Keeps the time if it is the player's best. Returns whether it beats an earlier one. */
static bool score_time(HoistRoom *room, HoistPlayer *player, HoistTick time)
{
    Racer *racer = hoist_player_data(player);
    bool has_finished_before = best_times_get(&racer->bests, room) > 0;
    bool is_best = best_times_offer(&racer->bests, room, time);
    if (is_best) {
        show_best(player, time);
    }
    return is_best && has_finished_before;
}

static void announce_time(HoistRoom *room, const char *who, HoistTick time, const char *remark)
{
    bool is_record = best_times_offer(hoist_room_group_data(room), room, time);
    char text[HOIST_MAX_CHAT];
    snprintf(text, sizeof text, "%s finished in %.2f s%s.", who, seconds(time),
             is_record ? ", the room's record" : remark);
    hoist_room_notice(room, NULL, text);
}

static void finish_alone(HoistRoom *room, HoistPlayer *player)
{
    const Racer *racer = hoist_player_data(player);
    if (racer->stage == RUN_FINISHED) {
        return;
    }
    if (racer->stage == RUN_TIMED) {
        HoistTick time = run_time(hoist_player_clock(player));
        const char *remark = score_time(room, player, time) ? ", a personal best" : "";
        announce_time(room, hoist_player_name(player), time, remark);
    } else if (racer->stage == RUN_UNTIMED) {
        hoist_room_notice(room, player, untimed_notice);
    }
    uint16_t body = (uint16_t)hoist_player_seat(player);
    hoist_room_command(room, (HoistCommand){HOIST_COMMAND_RESPAWN, body, -1});
    await_start(room, player, RUN_FINISHED);
}

/* This comes for each of the team, all in one tick. */
static void finish_together(HoistRoom *room, HoistPlayer *player)
{
    RaceRoom *race = hoist_room_data(room);
    HoistTick time = run_time(hoist_world_tick(hoist_room_world(room)) - race->team_since);
    if (race->team_stage == RUN_TIMED) {
        score_time(room, player, time);
    }
    if (race->has_team_finished) {
        return;
    }
    race->has_team_finished = true;
    if (race->team_stage == RUN_TIMED) {
        announce_time(room, "The team", time, "");
    } else if (race->team_stage == RUN_UNTIMED) {
        hoist_room_notice(room, NULL, untimed_notice);
    }
    hoist_room_change_map(room, hoist_room_map_name(room));
}

static void on_event(HoistRoom *room, HoistPlayer *player, const HoistEvent *event)
{
    if (event->type != HOIST_EVENT_GOAL || !player) {
        return;
    }
    if (course_is_team_goal(map_of(room), (size_t)event->index)) {
        finish_together(room, player);
    } else {
        finish_alone(room, player);
    }
}

/* A restart ends everyone's run. So a room of several may have one only on a map where they can
 * get stuck. */
static bool allows_restart(HoistRoom *room)
{
    const RaceRoom *race = hoist_room_data(room);
    const HoistMap *map = map_of(room);
    return !hoist_room_player_at(room, 1) || race->has_team_goal || hoist_map_crate(map, 0) ||
           hoist_map_switch(map, 0);
}

const HoistGame race_game = {
    .size = sizeof race_game,
    .room_data_size = sizeof(RaceRoom),
    .player_data_size = sizeof(Racer),
    .group_data_size = sizeof(BestTimes), /* the records */
    .open = on_open,
    .join = on_join,
    .leave = on_leave,
    .tick = on_tick,
    .event = on_event,
    .close_group = on_close_group,
    .allows_restart = allows_restart,
};

#include "games/race.h"

#include <stdio.h>
#include <string.h>

enum {
    MAPS_REMEMBERED = 8,
    SCORE_BASE = 10000000 /* higher scores are better, so a score is this less the best time */
};

typedef struct Best {
    char map[HOIST_MAX_MAP_NAME + 1];
    HoistTick time; /* 0 until the first finish */
} Best;

typedef struct Racer {
    Best bests[MAPS_REMEMBERED]; /* the present map's is first */
    bool arriving;               /* its body has not appeared yet */
    bool timed;                  /* this run began at a spawn, and not at some door on the way */
} Racer;

typedef struct Track {
    HoistTick record;
    bool has_arrivals;
} Track;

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

/* Brings a map's best to the front, in place of the one that was raced longest ago. */
static void recall_best(Racer *racer, const char *map)
{
    size_t index = 0;
    while (index < MAPS_REMEMBERED - 1 && strcmp(racer->bests[index].map, map) != 0) {
        index++;
    }
    Best best = {.time = strcmp(racer->bests[index].map, map) == 0 ? racer->bests[index].time : 0};
    snprintf(best.map, sizeof best.map, "%s", map);
    memmove(racer->bests + 1, racer->bests, index * sizeof best);
    racer->bests[0] = best;
}

static void on_join(HoistRoom *room, HoistPlayer *player)
{
    Track *track = hoist_room_data(room);
    Racer *racer = hoist_player_data(player);
    recall_best(racer, hoist_room_map_name(room));
    show_best(player, racer->bests[0].time);
    racer->arriving = track->has_arrivals = true;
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

static void on_tick(HoistRoom *room)
{
    Track *track = hoist_room_data(room);
    const HoistWorld *world = hoist_room_world(room);
    HoistPlayer *player;
    for (size_t i = 0; track->has_arrivals && (player = hoist_room_player_at(room, i)); i++) {
        Racer *racer = hoist_player_data(player);
        const HoistBody *body = hoist_player_body(player);
        if (racer->arriving && body) {
            racer->timed = is_at_spawn(hoist_world_map(world), body->box);
            racer->arriving = false;
        }
    }
    track->has_arrivals = false;
}

static void score_run(HoistRoom *room, HoistPlayer *player)
{
    Track *track = hoist_room_data(room);
    Best *best = &((Racer *)hoist_player_data(player))->bests[0];
    HoistTick time = hoist_player_clock(player);
    const char *praise = "";
    if (!best->time || time < best->time) {
        praise = best->time ? ", a personal best" : "";
        best->time = time;
        show_best(player, time);
    }
    if (!track->record || time < track->record) {
        praise = ", the room's record";
        track->record = time;
    }
    char text[HOIST_MAX_CHAT];
    snprintf(text, sizeof text, "%s finished in %.2f s%s.", hoist_player_name(player),
             seconds(time), praise);
    hoist_room_notice(room, NULL, text);
}

static void on_event(HoistRoom *room, HoistPlayer *player, const HoistEvent *event)
{
    if (event->type != HOIST_EVENT_GOAL || !player || hoist_player_clock(player) == 0) {
        return;
    }
    Racer *racer = hoist_player_data(player);
    if (racer->timed) {
        score_run(room, player);
    } else {
        hoist_room_notice(room, player, "Only runs from the start are timed. Here is the start.");
    }
    racer->timed = true;
    hoist_room_command(room, (HoistCommand){HOIST_COMMAND_RESPAWN, event->body, -1});
    hoist_player_restart_clock(player);
}

const HoistGame race_game = {
    .size = sizeof race_game,
    .room_data_size = sizeof(Track),
    .player_data_size = sizeof(Racer),
    .join = on_join,
    .tick = on_tick,
    .event = on_event,
};

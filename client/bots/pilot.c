#include "client/bots/pilot.h"

#include <stdlib.h>
#include <string.h>

#include "client/bots/compass.h"
#include "client/bots/rehearsal.h"
#include "shared/base/macros.h"
#include "shared/base/random.h"

enum {
    ALL_THE_WAY = 1000,
    USUAL_RISE = 17, /* ticks, in the jump that `moves` is written for */
    USUAL_LAG = 1,
    PATIENCE = 12 * HOIST_TICK_RATE, /* without getting nearer, before it tries other ways */
    BOREDOM_SLOTS = 1024,
    COST_PER_DISTANCE = 16, /* costs are in ticks, more or less */
    COST_OF_CRUMBLING = 8 * COMPASS_STEP * COST_PER_DISTANCE
};

/* Each is tried to the left and to the right. Jumps start on tick 1, so that the button is let go
 * between two of them. */
static const Move moves[] = {
    {0, 0, 5, 0, 0, 5},
    {0, 0, 12, 0, 0, 12},
    {0, 0, 26, 0, 0, 26},
    {0, 0, 48, 0, 0, 48},
    {0, 0, ALL_THE_WAY, 1, 20, 6},
    {0, 0, 12, 1, 20, 6},
    {0, 0, 20, 1, 20, 6},
    {0, 0, 27, 1, 20, 6},
    {0, 10, ALL_THE_WAY, 1, 20, 6},
    {0, 12, 24, 1, 20, 6},
    {0, 0, ALL_THE_WAY, 5, 24, 10},
    {0, 0, ALL_THE_WAY, 10, 29, 15},
    {0, 0, ALL_THE_WAY, 16, 35, 21},
    {0, 0, ALL_THE_WAY, 1, 7, 6},
    {0, 0, 12, 1, 7, 6},
};

static const Move standing_moves[] = {
    {0, 0, 0, 0, 0, 6}, /* waiting comes first, and so wins a tie */
    {0, 0, 0, 1, 20, 6},
    {HOIST_BUTTON_DOWN, 0, 6, 0, 0, 6},
};

enum { CHOICES = COUNT_OF(standing_moves) + 2 * COUNT_OF(moves) };

/* The chances that a pilot pauses after a move, and that it pauses again after a pause. */
typedef struct Temperament {
    double dawdling, lingering;
} Temperament;

static const Temperament temperaments[PILOT_SKILLS] = {
    [PILOT_EXPERT] = {0.35, 0},
    [PILOT_KEEN] = {0.9, 0.72},
    [PILOT_CASUAL] = {1, 0.8},
    [PILOT_NOVICE] = {1, 0.87},
};

static const double chance_of_hop = 0.25; /* in a pause, so that a slow pilot still looks alive */

struct Pilot {
    HoistMap *map;
    Compass compass;
    Rehearsal rehearsal;
    Random random;
    Temperament temperament;
    bool pausing; /* by choice, and not because no move gains */
    Move choices[CHOICES];
    Move move;
    HoistTick move_start;
    uint32_t warps;
    int32_t nearest; /* the least distance since it last started out */
    HoistTick nearest_tick;
    int32_t boredom[BOREDOM_SLOTS]; /* added to the distance of tiles where it got nowhere */
};

static HoistMap *copy_map(const HoistMap *map)
{
    size_t size = hoist_map_encode(map, NULL, 0);
    void *bytes = malloc(size);
    HoistMap *copy =
        bytes ? hoist_map_decode(bytes, hoist_map_encode(map, bytes, size), NULL) : NULL;
    free(bytes);
    return copy;
}

static void list_choices(Pilot *pilot)
{
    const HoistTuning *tuning = hoist_map_tuning(pilot->map);
    int64_t rise = (int64_t)tuning->jump_speed * HOIST_TICK_RATE / MAX(tuning->gravity, 1);
    int stretch = (int)CLAMP(rise, USUAL_RISE / 2, 4 * USUAL_RISE);
    memcpy(pilot->choices, standing_moves, sizeof standing_moves);
    for (size_t i = 0; i < 2 * COUNT_OF(moves); i++) {
        Move *move = &pilot->choices[COUNT_OF(standing_moves) + i];
        *move = moves[i / 2];
        move->steer = i % 2 ? HOIST_BUTTON_LEFT : HOIST_BUTTON_RIGHT;
    }
    for (Move *move = pilot->choices; move < pilot->choices + CHOICES; move++) {
        move->jump_until +=
            (move->jump_until - move->jump_from) * (stretch - USUAL_RISE) / USUAL_RISE;
    }
}

Pilot *pilot_create(const HoistMap *map, PilotSkill skill, uint64_t seed)
{
    Pilot *pilot = calloc(1, sizeof *pilot);
    if (!pilot) {
        return NULL;
    }
    pilot->map = copy_map(map);
    if (!pilot->map || !compass_survey(&pilot->compass, pilot->map) ||
        !rehearsal_init(&pilot->rehearsal, pilot->map)) {
        pilot_destroy(pilot);
        return NULL;
    }
    pilot->random = (Random){seed};
    pilot->temperament = temperaments[skill];
    pilot->nearest = COMPASS_FAR;
    list_choices(pilot);
    return pilot;
}

void pilot_destroy(Pilot *pilot)
{
    if (pilot) {
        rehearsal_free(&pilot->rehearsal);
        compass_free(&pilot->compass);
        hoist_map_destroy(pilot->map);
        free(pilot);
    }
}

static int32_t *boredom_at(Pilot *pilot, HoistBox box)
{
    Random hash = {(uint64_t)compass_tile(&pilot->compass, box)};
    return &pilot->boredom[random_next(&hash) % BOREDOM_SLOTS];
}

/* With no known way to a goal it is bored from the start, and so it explores. */
static void take_stock(Pilot *pilot, const HoistBody *body, HoistTick tick)
{
    int32_t distance = compass_distance(&pilot->compass, body->box);
    if (distance < pilot->nearest) {
        pilot->nearest = distance;
        pilot->nearest_tick = tick;
        memset(pilot->boredom, 0, sizeof pilot->boredom);
    } else if (distance == COMPASS_FAR || tick - pilot->nearest_tick > PATIENCE) {
        int32_t *boredom = boredom_at(pilot, body->box);
        *boredom = MIN(*boredom + COMPASS_STEP, COMPASS_FAR);
    }
}

/* INT64_MAX for a move that kills. */
static int64_t cost_of(Pilot *pilot, const Move *move, int lag)
{
    Outcome outcome = rehearsal_try(&pilot->rehearsal, move, lag);
    if (outcome.fatal || outcome.wins) {
        return outcome.fatal ? INT64_MAX : outcome.ticks - ALL_THE_WAY;
    }
    int64_t distance =
        compass_distance(&pilot->compass, outcome.box) + *boredom_at(pilot, outcome.box);
    bool waits = move == pilot->choices;
    int64_t effort = waits ? 0 : 1 + outcome.ticks / 4 + random_between(&pilot->random, 0, 8);
    effort += move->jump_until > 0 ? 12 : 0;
    return distance * COST_PER_DISTANCE + effort + (waits && outcome.crumbling) * COST_OF_CRUMBLING;
}

/* A move is as good as its worst timing, since the network decides that. */
static Move choose(Pilot *pilot)
{
    Move best = pilot->choices[0];
    int64_t least = INT64_MAX;
    for (const Move *move = pilot->choices; move < pilot->choices + CHOICES; move++) {
        int64_t cost = cost_of(pilot, move, USUAL_LAG);
        for (int lag = USUAL_LAG - 1; cost < least && lag <= USUAL_LAG + 1; lag += 2) {
            int64_t other = cost_of(pilot, move, lag);
            cost = other == INT64_MAX ? INT64_MAX - 1 : MAX(cost, other);
        }
        if (cost < least) {
            least = cost;
            best = *move;
        }
    }
    return best;
}

static bool wants_pause(Pilot *pilot)
{
    if (pilot->pausing) {
        return random_chance(&pilot->random, pilot->temperament.lingering);
    }
    return pilot->move.steer != 0 && random_chance(&pilot->random, pilot->temperament.dawdling);
}

static bool costs_only_time(Pilot *pilot, const HoistBody *body, const Move *pause)
{
    const HoistPlatform *platform = hoist_map_platform(pilot->map, (size_t)body->platform);
    if (platform && platform->crumbles) {
        return false;
    }
    Outcome outcome = rehearsal_try(&pilot->rehearsal, pause, USUAL_LAG);
    return !outcome.fatal && compass_distance(&pilot->compass, outcome.box) <=
                                 compass_distance(&pilot->compass, body->box);
}

/* Now and then it stops to look or to enjoy a ride, as people do. */
static Move decide(Pilot *pilot, const HoistBody *body)
{
    Move pause = {.least = (int)random_between(&pilot->random, 20, 100)};
    if (body->support == HOIST_SUPPORT_TILE && random_chance(&pilot->random, chance_of_hop)) {
        pause.jump_from = 1;
        pause.jump_until = 7;
    }
    pilot->pausing = wants_pause(pilot) && costs_only_time(pilot, body, &pause);
    if (!pilot->pausing) {
        return choose(pilot);
    }
    pilot->nearest_tick = MIN(pilot->nearest_tick + (HoistTick)pause.least,
                              pilot->move_start); /* spends no patience */
    return pause;
}

HoistButtons pilot_steer(Pilot *pilot, const HoistScene *scene, int id)
{
    const HoistBody *body = hoist_scene_body(scene, id);
    HoistTick tick = hoist_scene_tick(scene);
    if (!body) {
        return 0;
    }
    if (body->warps != pilot->warps || tick < pilot->move_start) {
        pilot->warps = body->warps;
        pilot->nearest = COMPASS_FAR;
        pilot->move = (Move){.least = (int)random_between(&pilot->random, 10, 60)};
        pilot->move_start = tick;
    }
    if (move_is_over(&pilot->move, (int)MIN(tick - pilot->move_start, ALL_THE_WAY), body)) {
        take_stock(pilot, body, tick);
        bool ready = rehearsal_prepare(&pilot->rehearsal, scene, body);
        pilot->move_start = tick;
        pilot->move = ready ? decide(pilot, body) : (Move){0};
    }
    return move_buttons(&pilot->move, (int)(tick - pilot->move_start));
}

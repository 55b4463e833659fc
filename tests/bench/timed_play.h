/* A room's play, made up beforehand so that only the step is timed. */
#ifndef TESTS_BENCH_TIMED_PLAY_H
#define TESTS_BENCH_TIMED_PLAY_H

#include <hoist/world.h>

#include "shared/base/buffer.h"
#include "shared/base/random.h"

/* The functions of one build of the simulation. */
typedef struct Engine {
    HoistMap *(*map_decode)(const void *data, size_t size, HoistError *error);
    void (*map_destroy)(HoistMap *map);
    HoistWorld *(*world_create)(const HoistMap *map, const HoistRules *rules);
    void (*world_destroy)(HoistWorld *world);
    void (*world_copy)(HoistWorld *to, const HoistWorld *from);
    void (*world_step)(HoistWorld *world, const HoistCommand *frame, size_t count,
                       HoistEventHandler *on_event, void *user);
    uint64_t (*world_hash)(const HoistWorld *world);
} Engine;

extern const Engine present_engine;

/* Where the top-left corner of a player is put before the play. */
typedef HoistBox PlayerPlacer(const HoistWorld *world, uint16_t id, Random *random);

typedef struct PlayPlan {
    const HoistMap *map;
    uint16_t players;
    PlayerPlacer *place;
    size_t ticks;
    bool climbs; /* the players press up as well as left, right and jump */
} PlayPlan;

typedef struct TimedPlay TimedPlay;

/* The same plan gives the same play with any engine. These exit if anything fails. */
TimedPlay *timed_play_create(const Engine *engine, const PlayPlan *plan);
void timed_play_destroy(TimedPlay *play);

/* Plays it from the start once more. */
void timed_play_run(TimedPlay *play);

/* Nanoseconds for each body in each tick, in the quickest run. */
double timed_play_body_tick(const TimedPlay *play);

/* Plays it a few more times, and returns the nanoseconds that its slowest step takes at best. */
double timed_play_slowest_step(TimedPlay *play);

/* The hash of the world at the end of the play. */
uint64_t timed_play_hash(const TimedPlay *play);

/* Reads a text map, and frees the text. */
HoistMap *map_from_text(Buffer *text);

/* Returns `thing`, or exits with the message if it is NULL. */
void *needed(void *thing, const char *otherwise);

#endif

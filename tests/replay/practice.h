/* A room without a server, in which bots play at random, and which can be recorded. */
#ifndef TESTS_REPLAY_PRACTICE_H
#define TESTS_REPLAY_PRACTICE_H

#include "server/record/recording.h"
#include "shared/base/random.h"
#include "shared/wire/frame.h"

/* The text of a small map with a lift, a crumbling bridge over hazards, a press and a goal. */
extern const char practice_map[];

typedef struct Practice {
    HoistMap *map;
    Buffer map_bytes;
    const HoistRules *rules;
    HoistWorld *world;
    uint16_t players;
    Random random;
    Frame frame;
    Buffer encoded; /* the last frame */
} Practice;

/* On practice_map, at tick 0. The first step adds the players' bodies. */
Practice practice_begin(const HoistRules *rules, uint16_t players);
void practice_step(Practice *practice);
void practice_end(Practice *practice);

/* By way of a recorder. Gaps are counted in practice_metrics. */
extern Metrics practice_metrics;
RecordingConfig practice_config(const Practice *practice, const char *room);
Recording *practice_record(const Practice *practice, Recorder *recorder, const char *room);
void practice_play(Practice *practice, Recording *recording, HoistTick ticks);

/* Straight into sections, for a test to arrange as it likes. */
void practice_put_opening(const Practice *practice, Buffer *sections);
void practice_put_frames(Practice *practice, Buffer *sections, HoistTick ticks);

#endif

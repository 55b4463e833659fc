/* A room without a server, in which bots play at random, and which can be recorded. */
#ifndef TESTS_REPLAY_BOT_ROOM_H
#define TESTS_REPLAY_BOT_ROOM_H

#include "server/record/recording.h"
#include "shared/base/random.h"
#include "shared/wire/frame.h"

/* The text of a small map with a lift, a crumbling bridge over hazards, a press and a goal. */
extern const char bot_room_map[];

typedef struct BotRoom {
    HoistMap *map;
    Buffer map_bytes;
    const HoistRules *rules;
    HoistWorld *world;
    uint16_t players;
    Random random;
    Frame frame;
    Buffer encoded; /* the last frame */
} BotRoom;

/* On bot_room_map, at tick 0. The first step adds the players' bodies. */
BotRoom bot_room_begin(const HoistRules *rules, uint16_t players);
void bot_room_step(BotRoom *bots);
void bot_room_end(BotRoom *bots);

/* By way of a recorder. Gaps are counted in bot_room_metrics. */
extern Metrics bot_room_metrics;
RecordingConfig bot_room_config(const BotRoom *bots, const char *room);
Recording *bot_room_record(const BotRoom *bots, Recorder *recorder, const char *room);
void bot_room_play(BotRoom *bots, Recording *recording, HoistTick ticks);

/* Straight into sections, for a test to arrange as it likes. */
void bot_room_put_opening(const BotRoom *bots, Buffer *sections);
void bot_room_put_frames(BotRoom *bots, Buffer *sections, HoistTick ticks);

#endif

#include "tests/replay/bot_room.h"

#include <stdio.h>

#include "shared/replay/sections.h"
#include "tests/support/check.h"

const char bot_room_map[] = "[platform lift]\n"
                            "size = 2 0.5\n"
                            "speed = 60\n"
                            "direction = up\n"
                            "range = -3 0\n"
                            "at = 1 5\n"
                            "[platform bridge]\n"
                            "crumble = 0.5 1\n"
                            "at = 7 6, 8 6, 9 6\n"
                            "[platform press]\n"
                            "kind = solid\n"
                            "size = 1 1\n"
                            "speed = 50\n"
                            "direction = down\n"
                            "range = 0 4\n"
                            "ease = sine\n"
                            "wait = 0.5\n"
                            "at = 12 1\n"
                            "[grid]\n"
                            "################\n"
                            "#..............#\n"
                            "#..............#\n"
                            "#...===........#\n"
                            "#..............#\n"
                            "#....S.....C.G.#\n"
                            "#######...######\n"
                            "#######^^^######\n";

BotRoom bot_room_begin(const HoistRules *rules, uint16_t players)
{
    BotRoom bots = {.rules = rules, .players = players, .random = {players}};
    HoistError error;
    bots.map = hoist_map_parse("yard.map", bot_room_map, strlen(bot_room_map), NULL, &error);
    if (!bots.map) {
        fail_msg("%s", error.message);
    }
    size_t size = hoist_map_encode(bots.map, NULL, 0);
    hoist_map_encode(bots.map, buffer_extend(&bots.map_bytes, size), size);
    bots.world = hoist_world_create(bots.map, rules);
    assert_non_null(bots.world);
    return bots;
}

void bot_room_step(BotRoom *bots)
{
    Frame *frame = &bots->frame;
    frame->count = 0;
    for (uint16_t id = 0; id < bots->players; id++) {
        if (hoist_world_tick(bots->world) == 0) {
            frame_add(frame, (HoistCommand){HOIST_COMMAND_ADD_BODY, id, .b = -1});
        } else if (random_chance(&bots->random, 4.0 / HOIST_TICK_RATE)) {
            int32_t buttons = (int32_t)random_between(&bots->random, 0, 15);
            frame_add(frame, (HoistCommand){HOIST_COMMAND_BUTTONS, id, buttons});
        }
    }
    hoist_world_step(bots->world, frame->commands, frame->count, NULL, NULL);
    buffer_clear(&bots->encoded);
    frame_encode(frame, &bots->encoded);
}

void bot_room_end(BotRoom *bots)
{
    buffer_free(&bots->encoded);
    frame_free(&bots->frame);
    hoist_world_destroy(bots->world);
    buffer_free(&bots->map_bytes);
    hoist_map_destroy(bots->map);
}

Metrics bot_room_metrics;

RecordingConfig bot_room_config(const BotRoom *bots, const char *room)
{
    return (RecordingConfig){.room = room,
                             .map_name = "yard",
                             .seats = bots->players,
                             .rules = bots->rules,
                             .map_bytes = bots->map_bytes.data,
                             .map_size = bots->map_bytes.size,
                             .metrics = &bot_room_metrics};
}

Recording *bot_room_record(const BotRoom *bots, Recorder *recorder, const char *room)
{
    RecordingConfig config = bot_room_config(bots, room);
    return recording_open(recorder, &config, bots->world);
}

void bot_room_play(BotRoom *bots, Recording *recording, HoistTick ticks)
{
    for (HoistTick i = 0; i < ticks; i++) {
        bot_room_step(bots);
        recording_frame(recording, bots->encoded.data, bots->encoded.size, bots->world);
    }
}

void bot_room_put_opening(const BotRoom *bots, Buffer *sections)
{
    ReplayHeader header = replay_header_for(bots->rules);
    snprintf(header.room, sizeof header.room, "practice");
    snprintf(header.map, sizeof header.map, "yard");
    section_put_header(sections, &header);
    section_put_bytes(sections, SECTION_MAP, bots->map_bytes.data, bots->map_bytes.size);
    section_put_keyframe(sections, bots->world);
}

void bot_room_put_frames(BotRoom *bots, Buffer *sections, HoistTick ticks)
{
    for (HoistTick i = 0; i < ticks; i++) {
        bot_room_step(bots);
        section_put_frame(sections, bots->encoded.data, bots->encoded.size, bots->world);
    }
}

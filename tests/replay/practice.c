#include "tests/replay/practice.h"

#include <stdio.h>

#include "shared/replay/sections.h"
#include "tests/support/check.h"

const char practice_map[] = "[platform lift]\n"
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

Practice practice_begin(const HoistRules *rules, uint16_t players)
{
    Practice practice = {.rules = rules, .players = players, .random = {players}};
    HoistError error;
    practice.map = hoist_map_parse("yard.map", practice_map, strlen(practice_map), NULL, &error);
    if (!practice.map) {
        fail_msg("%s", error.message);
    }
    size_t size = hoist_map_encode(practice.map, NULL, 0);
    hoist_map_encode(practice.map, buffer_extend(&practice.map_bytes, size), size);
    practice.world = hoist_world_create(practice.map, rules);
    assert_non_null(practice.world);
    return practice;
}

void practice_step(Practice *practice)
{
    Frame *frame = &practice->frame;
    frame->count = 0;
    for (uint16_t id = 0; id < practice->players; id++) {
        if (hoist_world_tick(practice->world) == 0) {
            frame_add(frame, (HoistCommand){HOIST_COMMAND_ADD_BODY, id, .b = -1});
        } else if (random_chance(&practice->random, 4.0 / HOIST_TICK_RATE)) {
            int32_t buttons = (int32_t)random_between(&practice->random, 0, 15);
            frame_add(frame, (HoistCommand){HOIST_COMMAND_BUTTONS, id, buttons});
        }
    }
    hoist_world_step(practice->world, frame->commands, frame->count, NULL, NULL);
    buffer_clear(&practice->encoded);
    frame_encode(frame, &practice->encoded);
}

void practice_end(Practice *practice)
{
    buffer_free(&practice->encoded);
    frame_free(&practice->frame);
    hoist_world_destroy(practice->world);
    buffer_free(&practice->map_bytes);
    hoist_map_destroy(practice->map);
}

Metrics practice_metrics;

RecordingConfig practice_config(const Practice *practice, const char *room)
{
    return (RecordingConfig){.room = room,
                             .map_name = "yard",
                             .seats = practice->players,
                             .rules = practice->rules,
                             .map_bytes = practice->map_bytes.data,
                             .map_size = practice->map_bytes.size,
                             .metrics = &practice_metrics};
}

Recording *practice_record(const Practice *practice, Recorder *recorder, const char *room)
{
    RecordingConfig config = practice_config(practice, room);
    return recording_open(recorder, &config, practice->world);
}

void practice_play(Practice *practice, Recording *recording, HoistTick ticks)
{
    for (HoistTick i = 0; i < ticks; i++) {
        practice_step(practice);
        recording_frame(recording, practice->encoded.data, practice->encoded.size, practice->world);
    }
}

void practice_put_opening(const Practice *practice, Buffer *sections)
{
    ReplayHeader header = replay_header_for(practice->rules);
    snprintf(header.room, sizeof header.room, "practice");
    snprintf(header.map, sizeof header.map, "yard");
    section_put_header(sections, &header);
    section_put_bytes(sections, SECTION_MAP, practice->map_bytes.data, practice->map_bytes.size);
    section_put_keyframe(sections, practice->world);
}

void practice_put_frames(Practice *practice, Buffer *sections, HoistTick ticks)
{
    for (HoistTick i = 0; i < ticks; i++) {
        practice_step(practice);
        section_put_frame(sections, practice->encoded.data, practice->encoded.size,
                          practice->world);
    }
}

#include "shared/replay/playback.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/error.h"
#include "shared/replay/contents.h"
#include "shared/replay/migration.h"
#include "shared/wire/frame.h"

struct Playback {
    const Replay *replay;
    HoistMap *map;
    HoistWorld *world;
    ByteReader ahead; /* the sections after the world's tick */
    Unpacker unpacker;
    Frame frame;
    size_t seat_changes; /* how many have been applied */
    bool taken[HOIST_MAX_SEATS];
    Seat seats[HOIST_MAX_SEATS];
};

static int check_rules(const Replay *replay, const HoistRules *rules, HoistError *error)
{
    const ReplayHeader *theirs = &replay->summary.header;
    ReplayHeader ours = replay_header_for(rules);

    if (theirs->physics_version > ours.physics_version) {
        return failure(error, HOIST_ERROR_VERSION,
                       "%s: Hoist %s recorded this with physics version %" PRIu32
                       ", and Hoist %s has version %" PRIu32,
                       replay->path, theirs->release, theirs->physics_version, ours.release,
                       ours.physics_version);
    }
    if (strcmp(theirs->game, ours.game) != 0 || theirs->game_version != ours.game_version) {
        return failure(error, HOIST_ERROR_VERSION,
                       "%s: this is a recording of the game '%s' version %" PRIu32
                       ", and this program has the rules of '%s' version %" PRIu32,
                       replay->path, theirs->game, theirs->game_version, ours.game,
                       ours.game_version);
    }
    return HOIST_OK;
}

static void update_seats(Playback *playback)
{
    const Marks *changes = &playback->replay->seat_changes;
    size_t due = marks_until(changes, hoist_world_tick(playback->world));

    if (due < playback->seat_changes) {
        memset(playback->taken, 0, sizeof playback->taken);
        playback->seat_changes = 0;
    }
    while (playback->seat_changes < due) {
        size_t at = changes->items[playback->seat_changes++].at;
        Section change = replay_section_at(playback->replay, at);
        playback->taken[change.seat_number] = change.tag == SECTION_SEAT;
        playback->seats[change.seat_number] = change.seat;
    }
}

/* After a failure the playback has no valid tick, and no sections left to read. */
static int jump_to_keyframe(Playback *playback, size_t index, HoistError *error)
{
    const Replay *replay = playback->replay;
    int status = replay_load_keyframe(replay, index, playback->world, error);
    playback->ahead = replay_sections_from(replay, replay->keyframes.items[index].at);
    if (status != HOIST_OK) {
        bytes_fail(&playback->ahead);
    }
    update_seats(playback);
    return status;
}

static int start(Playback *playback, const HoistRules *rules, HoistError *error)
{
    const Replay *replay = playback->replay;
    Section map = replay_section_at(replay, replay->map_at);
    HoistError cause;

    playback->map = hoist_map_decode(map.data, map.size, &cause);
    if (!playback->map) {
        return failure(error, cause.code, "%s: its map cannot be used: %s", replay->path,
                       cause.message);
    }
    playback->world = hoist_world_create(playback->map, rules);
    return playback->world ? jump_to_keyframe(playback, 0, error) : out_of_memory(error);
}

Playback *playback_create(const Replay *replay, const HoistRules *rules, HoistError *error)
{
    if (check_rules(replay, rules, error) != HOIST_OK) {
        return NULL;
    }
    Playback *playback = calloc(1, sizeof *playback);
    if (!playback) {
        out_of_memory(error);
        return NULL;
    }
    playback->replay = replay;
    if (start(playback, rules, error) != HOIST_OK) {
        playback_destroy(playback);
        return NULL;
    }
    return playback;
}

void playback_destroy(Playback *playback)
{
    if (playback) {
        frame_free(&playback->frame);
        unpacker_free(&playback->unpacker);
        hoist_world_destroy(playback->world);
        hoist_map_destroy(playback->map);
        free(playback);
    }
}

static bool find_frame(ByteReader *ahead, Section *section)
{
    while (section_read(ahead, section)) {
        if (section->tag == SECTION_FRAME) {
            return true;
        }
    }
    return false;
}

static bool decode_frame(Playback *playback, const Section *section)
{
    bool failed = false;
    const msgpack_object *array =
        unpack(&playback->unpacker, (Bytes){section->data, section->size});
    bool decoded = frame_decode(&playback->frame, items_of(array, &failed));
    frame_migrate(&playback->frame, playback->replay->summary.header.physics_version);
    return decoded;
}

int playback_step(Playback *playback, HoistError *error)
{
    const char *path = playback->replay->path;
    HoistWorld *world = playback->world;
    Section recorded;

    if (!find_frame(&playback->ahead, &recorded)) {
        return HOIST_OK;
    }
    bool decoded = decode_frame(playback, &recorded);
    hoist_world_step(world, playback->frame.commands, playback->frame.count, NULL, NULL);
    update_seats(playback);
    if (!decoded) {
        return failure(error, HOIST_ERROR_FORMAT, "%s: the frame for tick %" PRIu32 " is malformed",
                       path, hoist_world_tick(world));
    }
    if (section_hash(world) != recorded.hash) {
        return failure(error, HOIST_ERROR_FORMAT,
                       "%s: at tick %" PRIu32 " the simulation has the hash %08" PRIx32
                       ", and the recording %08" PRIx32,
                       path, hoist_world_tick(world), section_hash(world), recorded.hash);
    }
    return HOIST_OK;
}

int playback_seek(Playback *playback, HoistTick tick, HoistError *error)
{
    const Replay *replay = playback->replay;
    HoistTick target = CLAMP(tick, replay->summary.first_tick, replay->summary.last_tick);
    HoistTick now = hoist_world_tick(playback->world);
    size_t keyframe = marks_until(&replay->keyframes, target) - 1;
    int status = HOIST_OK;

    if (playback->ahead.failed || target < now || now < replay->keyframes.items[keyframe].tick) {
        status = jump_to_keyframe(playback, keyframe, error);
    }
    while (status == HOIST_OK && hoist_world_tick(playback->world) < target) {
        status = playback_step(playback, error);
    }
    return status;
}

const HoistWorld *playback_world(const Playback *playback)
{
    return playback->world;
}

const Seat *playback_seat(const Playback *playback, int seat)
{
    bool taken = seat >= 0 && seat < HOIST_MAX_SEATS && playback->taken[seat];
    return taken ? &playback->seats[seat] : NULL;
}

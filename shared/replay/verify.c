#include "shared/replay/verify.h"

#include <inttypes.h>

#include "shared/base/error.h"
#include "shared/replay/contents.h"
#include "shared/replay/playback.h"

/* Steps up to `tick` whatever happens, and keeps the first fault. */
static void run_to(Playback *playback, HoistTick tick, HoistError *fault)
{
    while (hoist_world_tick(playback_world(playback)) < tick) {
        playback_step(playback, fault->code == HOIST_OK ? fault : NULL);
    }
}

/* A hash shows when the worlds diverged, and the next keyframe shows in which field. */
static int verify_to_keyframe(const Replay *replay, size_t index, Playback *playback,
                              HoistWorld *recorded, HoistError *error)
{
    HoistTick tick = replay->keyframes.items[index].tick;
    HoistError fault = {0};
    char difference[160];

    run_to(playback, tick, &fault);
    int status = replay_load_keyframe(replay, index, recorded, error);
    bool differs = status == HOIST_OK && hoist_world_differs(playback_world(playback), recorded,
                                                             difference, sizeof difference);
    if (differs) {
        bool diverged = fault.code != HOIST_OK;
        return failure(error, HOIST_ERROR_FORMAT,
                       "%s%s the simulation and the keyframe at tick %" PRIu32 " differ in %s",
                       diverged ? fault.message : replay->path, diverged ? ";" : ":", tick,
                       difference);
    }
    return fault.code == HOIST_OK ? status : failure(error, fault.code, "%s", fault.message);
}

static int verify_all(const Replay *replay, Playback *playback, HoistWorld *recorded,
                      HoistError *error)
{
    HoistError fault = {0};
    for (size_t i = 1; i < replay->keyframes.count; i++) {
        int status = verify_to_keyframe(replay, i, playback, recorded, error);
        if (status != HOIST_OK) {
            return status;
        }
    }
    run_to(playback, replay->summary.last_tick, &fault);
    return fault.code == HOIST_OK ? HOIST_OK : failure(error, fault.code, "%s", fault.message);
}

int replay_verify(const Replay *replay, const HoistRules *rules, HoistError *error)
{
    const HoistError *damage = &replay->summary.damage;
    if (damage->code != HOIST_OK) {
        return failure(error, damage->code, "%s", damage->message);
    }
    HoistError cause;
    Playback *playback = playback_create(replay, rules, &cause);
    if (!playback) {
        return failure(error, cause.code, "%s", cause.message);
    }
    HoistWorld *recorded = hoist_world_create(hoist_world_map(playback_world(playback)), rules);
    int status = recorded ? verify_all(replay, playback, recorded, error) : out_of_memory(error);
    hoist_world_destroy(recorded);
    playback_destroy(playback);
    return status;
}

static int print_verdict(const Replay *replay, FILE *out)
{
    const ReplaySummary *summary = &replay->summary;
    HoistTick ticks = summary->last_tick - summary->first_tick;
    bool has_gap = summary->gap_before.cause != GAP_NONE || summary->gap_after.cause != GAP_NONE;

    fprintf(out, "%s: %s, %" PRIu32 " ticks (%.1f s) match", replay->path,
            has_gap ? "incomplete" : "ok", ticks, (double)ticks / HOIST_TICK_RATE);
    if (summary->gap_before.cause != GAP_NONE) {
        fprintf(out, "; it begins after a gap of %s", gap_describe(summary->gap_before).text);
    }
    if (summary->gap_after.cause != GAP_NONE) {
        fprintf(out, "; it is cut short by a gap of %s", gap_describe(summary->gap_after).text);
    } else if (!summary->closed) {
        fputs("; the server did not finish the file", out);
    }
    fputc('\n', out);
    return has_gap ? REPLAY_HAS_GAP : HOIST_OK;
}

int replay_verify_file(const char *path, const HoistRules *rules, FILE *out, HoistError *error)
{
    HoistError cause;
    Replay *replay = replay_open(path, &cause);
    if (!replay) {
        return failure(error, cause.code, "%s", cause.message);
    }
    int status = replay_verify(replay, rules, error);
    if (status == HOIST_OK) {
        status = print_verdict(replay, out);
    }
    replay_close(replay);
    return status;
}

/* Checks that a recording is undamaged, and that this build simulates it to the same worlds. */
#ifndef SHARED_REPLAY_VERIFY_H
#define SHARED_REPLAY_VERIFY_H

#include "shared/replay/replay.h"

/* Compares the hash of every tick, and each keyframe. `rules` is NULL for the default ones. */
int replay_verify(const Replay *replay, const HoistRules *rules, HoistError *error);

/* The exit status for a recording that is sound, but begins after a gap or was cut short by one. */
enum { REPLAY_HAS_GAP = 3 };

/* The same for a file, as a command does it. Unless it fails, it prints one line to `out`, and
 * returns HOIST_OK or REPLAY_HAS_GAP. */
int replay_verify_file(const char *path, const HoistRules *rules, FILE *out, HoistError *error);

#endif

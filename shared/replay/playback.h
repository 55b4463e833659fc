/* Runs a recording: a world and its seats at one tick, which steps forward and seeks either way. */
#ifndef SHARED_REPLAY_PLAYBACK_H
#define SHARED_REPLAY_PLAYBACK_H

#include "shared/replay/replay.h"

typedef struct Playback Playback;

/* Starts at the first tick. `replay` must outlive it. `rules` is NULL for the default ones. Later
 * physics or another game than the recording's is HOIST_ERROR_VERSION. */
Playback *playback_create(const Replay *replay, const HoistRules *rules, HoistError *error);

/* NULL is allowed. */
void playback_destroy(Playback *playback);

/* Advances by a tick, unless it is at the last. It fails if the world's hash is then not the
 * recorded one, but has taken the step even so. */
int playback_step(Playback *playback, HoistError *error);

/* Goes to the recording's nearest tick to `tick`, by way of a keyframe if that is shorter. */
int playback_seek(Playback *playback, HoistTick tick, HoistError *error);

/* The same world for as long as the playback lives. Its map is hoist_world_map. */
const HoistWorld *playback_world(const Playback *playback);

/* Who sits in a seat now, or NULL. */
const Seat *playback_seat(const Playback *playback, int seat);

#endif

/* Reads a recording, and tells what is in it. That takes neither its map nor its game's rules; to
 * run it, see playback.h. The file need not be trusted, and all text that comes out is plain. */
#ifndef SHARED_REPLAY_REPLAY_H
#define SHARED_REPLAY_REPLAY_H

#include <stdio.h>

#include <hoist/world.h>

#include "shared/replay/summary.h"

typedef struct Replay Replay;

/* One stay in the room. */
typedef struct ReplayPlayer {
    Seat seat;               /* as it last was */
    HoistTick joined, until; /* until it left, or the recording ends */
} ReplayPlayer;

/* A message of the game's own. The bytes belong to the replay. */
typedef struct ReplayMessage {
    HoistTick tick;
    const uint8_t *data;
    size_t size;
} ReplayMessage;

/* Reads as much of the file as is whole. It fails only if that has no world to start from. */
Replay *replay_open(const char *path, HoistError *error);

/* The same from an open stream. `path` names it in messages. */
Replay *replay_read(FILE *file, const char *path, HoistError *error);

/* NULL is allowed. */
void replay_close(Replay *replay);

const ReplaySummary *replay_summary(const Replay *replay);

/* These take an index below the summary's count. Each list is in order of time. */
ReplayPlayer replay_player(const Replay *replay, size_t index);
ReplayLine replay_line(const Replay *replay, size_t index);
ReplayMessage replay_message(const Replay *replay, size_t index);

/* How many lines had been said by this tick. */
size_t replay_lines_until(const Replay *replay, HoistTick tick);

#endif

/* Reads a recording and lists its contents, which needs neither its map nor its game's rules. To
 * run it, see playback.h. The file may be untrusted. All text that comes out is plain. */
#ifndef SHARED_REPLAY_REPLAY_H
#define SHARED_REPLAY_REPLAY_H

#include <stdio.h>

#include <hoist/world.h>

#include "shared/replay/summary.h"

typedef struct Replay Replay;

/* One player, from joining the room to leaving it. A player who returns is listed again. */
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

/* Reads the file up to any damage. It fails only if that part has no keyframe to start from. */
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

/* A recording in memory, as playback sees it: the sections of all its blocks end to end, and lists
 * of where each kind is. Every section that it holds has been read once without a fault. */
#ifndef SHARED_REPLAY_CONTENTS_H
#define SHARED_REPLAY_CONTENTS_H

#include "shared/replay/summary.h"

/* An index entry: a section's tick, and its offset in `sections`. */
typedef struct Mark {
    HoistTick tick;
    HoistTick until; /* for a player: when they left */
    size_t at;
    size_t seat_at; /* for a player: their last SEAT section */
} Mark;

typedef struct Marks {
    Mark *items;
    size_t count, capacity;
} Marks;

typedef struct Replay {
    char path[256]; /* for messages */
    ReplaySummary summary;
    Buffer sections;
    size_t map_at;
    Marks keyframes, seat_changes, players, lines, messages;
} Replay;

/* Reads the sections from this place on. */
ByteReader replay_sections_from(const Replay *replay, size_t at);
Section replay_section_at(const Replay *replay, size_t at);

/* How many of the marks are at or before this tick. */
size_t marks_until(const Marks *marks, HoistTick tick);

/* Sets a world of the recording's map and rules to the keyframe at `index`. */
int replay_load_keyframe(const Replay *replay, size_t index, HoistWorld *world, HoistError *error);

#endif

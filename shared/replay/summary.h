/* What a recording holds, in totals, and how it ended. */
#ifndef SHARED_REPLAY_SUMMARY_H
#define SHARED_REPLAY_SUMMARY_H

#include "shared/replay/sections.h"

typedef struct ReplaySummary {
    ReplayHeader header;
    HoistTick first_tick, last_tick;
    size_t keyframes, players, lines, messages; /* how many of each */
    uint64_t file_size;                         /* bytes that were read */
    /* The server finished the file. Otherwise it is still writing, was killed, or had to stop. */
    bool closed;
    /* What the server could not record, just before the first tick and just after the last. */
    ReplayGap gap_before, gap_after;
    /* Where the file is damaged, or a code of 0. The other fields describe what precedes that. */
    HoistError damage;
} ReplaySummary;

#endif

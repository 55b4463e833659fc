/* The files that one room's recording becomes: one, and another after each gap. The writing thread
 * keeps it, since only that knows how much reached the disk. The room's thread fills in the first
 * fields, and afterwards uses only those and the functions that say so. */
#ifndef SERVER_RECORD_SERIES_H
#define SERVER_RECORD_SERIES_H

#include "server/metrics/metrics.h"
#include "server/record/file.h"
#include "server/record/queue.h"
#include "shared/replay/sections.h"

typedef struct RecordSeries {
    /* These never change. */
    ReplayHeader header;
    bool is_private;
    Metrics *metrics;

    atomic_uint failed_opening; /* the last whose file was given up, counting from 1 */
    Chunk farewell;             /* here so that closing needs no memory */

    unsigned openings;       /* that have come */
    RecordFile file;         /* the latest, if there is one */
    HoistTick written_until; /* the room's last tick that is on disk, or else its first */
    GapCause gap;            /* why nothing after that is */
} RecordSeries;

/* Acts on the series' next chunk. Returns a file that will not be written again, which is the
 * caller's to free, or no file. After the farewell, the series holds no memory. */
RecordFile record_series_take(RecordSeries *series, RecordFolder *folder, const Chunk *chunk);

/* Counts ticks that will be in no file. Any thread may call this. */
void record_series_count_lost(const RecordSeries *series, HoistTick ticks);

/* Logs that a gap has begun. `detail` may be NULL. Any thread may call this. */
void record_series_report(const RecordSeries *series, Log *log, GapCause cause, const char *detail);

#endif

/* Reads a server's answers to MESSAGE_STATS, and tallies what is new in each. */
#ifndef CLIENT_LOAD_PROBE_H
#define CLIENT_LOAD_PROBE_H

#include "client/load/tally.h"
#include "shared/wire/pack.h"

enum { PROBE_BUCKETS_MAX = 128, PROBE_WORKERS_MAX = 256 };

/* Totals since the server started, over all of its workers. */
typedef struct ServerTotals {
    size_t buckets;
    HoistTime bounds[PROBE_BUCKETS_MAX];
    int64_t ticks[PROBE_BUCKETS_MAX]; /* by how late they were */
    int64_t skipped_ticks, late_inputs;
    bool detailed; /* a 0.1.0 server sends none of the rest */
    int64_t skipped[PROBE_BUCKETS_MAX];
    HoistTime longest;
    size_t workers; /* those that have a room */
    HoistTime overdue[PROBE_WORKERS_MAX];
} ServerTotals;

/* All zeros has heard nothing. */
typedef struct Probe {
    ServerTotals last;
    bool stopped;
    Unpacker unpacker;
} Probe;

/* The first answer only sets the start. One that is malformed or out of date is ignored. */
void probe_take(Probe *probe, Bytes answer, Tally *tally);

/* Tallies the ticks that the server still owes: those that were overdue at its last answer, and
 * those of the time for which it has since failed to answer. Later answers are ignored. */
void probe_stop(Probe *probe, HoistTime unanswered, Tally *tally);

void probe_free(Probe *probe);

#endif

/* Reads a server's answers to MESSAGE_STATS, and tallies what is new in each. */
#ifndef LOAD_PROBE_H
#define LOAD_PROBE_H

#include "load/tally.h"
#include "wire/pack.h"

enum { PROBE_BUCKETS_MAX = 128 };

/* Totals since the server started, over all of its workers. */
typedef struct ServerTotals {
    size_t buckets;
    HoistTime bounds[PROBE_BUCKETS_MAX];
    int64_t ticks[PROBE_BUCKETS_MAX]; /* by how late they were */
    int64_t skipped_ticks, late_inputs;
} ServerTotals;

/* All zeros has heard nothing. */
typedef struct Probe {
    ServerTotals last;
    Unpacker unpacker;
} Probe;

/* The first answer only sets the start. One that is malformed or out of date is ignored. */
void probe_take(Probe *probe, Bytes answer, Tally *tally);
void probe_free(Probe *probe);

#endif

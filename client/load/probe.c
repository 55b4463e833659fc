#include "load/probe.h"

static const HoistTime one_tick = (SECOND + HOIST_TICK_RATE - 1) / HOIST_TICK_RATE;

static bool decode(Unpacker *unpacker, Bytes answer, ServerTotals *totals)
{
    bool failed = false;
    Items items = items_of(unpack(unpacker, answer), &failed);
    Items bounds = items_array(&items);
    Items ticks = items_array(&items);
    totals->buckets = ticks.left;
    if (ticks.left != bounds.left + 1 || ticks.left > PROBE_BUCKETS_MAX) {
        return false;
    }
    for (size_t i = 0; i < totals->buckets; i++) {
        totals->bounds[i] = bounds.left > 0 ? items_int(&bounds, 0, INT64_MAX) : INT64_MAX;
        totals->ticks[i] = items_int(&ticks, 0, INT64_MAX);
    }
    totals->skipped_ticks = items_int(&items, 0, INT64_MAX);
    totals->late_inputs = items_int(&items, 0, INT64_MAX);
    return !failed;
}

/* Answers to different bots can overtake each other. */
static bool follows(const ServerTotals *next, const ServerTotals *last)
{
    bool grew = next->buckets == last->buckets && next->skipped_ticks >= last->skipped_ticks &&
                next->late_inputs >= last->late_inputs;
    for (size_t i = 0; grew && i < next->buckets; i++) {
        grew = next->ticks[i] >= last->ticks[i];
    }
    return grew;
}

static void tally_growth(const ServerTotals *next, const ServerTotals *last, Tally *tally)
{
    uint64_t *counts = tally->counts;
    for (size_t i = 0; i < next->buckets; i++) {
        uint64_t ticks = (uint64_t)(next->ticks[i] - last->ticks[i]);
        spread_add(&tally->timings[TIMING_TICK_LATENESS], next->bounds[i], ticks);
        counts[COUNT_SERVER_TICKS] += ticks;
        counts[COUNT_SERVER_LATE_TICKS] += next->bounds[i] > one_tick ? ticks : 0;
    }
    counts[COUNT_SERVER_SKIPPED_TICKS] += (uint64_t)(next->skipped_ticks - last->skipped_ticks);
    counts[COUNT_SERVER_LATE_INPUTS] += (uint64_t)(next->late_inputs - last->late_inputs);
}

void probe_take(Probe *probe, Bytes answer, Tally *tally)
{
    ServerTotals next = {0};
    if (!decode(&probe->unpacker, answer, &next)) {
        return;
    }
    if (probe->last.buckets == 0) {
        probe->last = next;
    } else if (follows(&next, &probe->last)) {
        tally_growth(&next, &probe->last, tally);
        probe->last = next;
    }
}

void probe_free(Probe *probe)
{
    unpacker_free(&probe->unpacker);
}

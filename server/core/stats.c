#include "server/core/stats.h"

#include "shared/wire/pack.h"

static void pack_bounds(Buffer *out)
{
    pack_array(out, HISTOGRAM_BOUNDS);
    for (size_t i = 0; i < HISTOGRAM_BOUNDS; i++) {
        pack_int(out, histogram_bounds[i]);
    }
}

/* `counts` is the offset of a histogram's counts in a Summary. */
static void pack_counts(Buffer *out, const Commons *commons, size_t counts)
{
    pack_array(out, HISTOGRAM_BUCKETS);
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        pack_int(out, commons_total(commons, counts + i * sizeof(Metric)));
    }
}

static HoistTime longest_lateness(const Commons *commons)
{
    HoistTime longest = 0;
    for (size_t i = 0; i < commons_workers(commons); i++) {
        HoistTime own = metric_get(&commons->summaries[i].metrics.tick_lateness.longest);
        longest = MAX(longest, own);
    }
    return longest;
}

/* A worker with no room may be asleep, and has no tick to be late for. */
static void pack_overdue(Buffer *out, const Commons *commons, HoistTime now)
{
    pack_array(out, commons_workers(commons));
    for (size_t i = 0; i < commons_workers(commons); i++) {
        const Metrics *metrics = &commons->summaries[i].metrics;
        bool ticking = metric_get(&metrics->rooms) > 0;
        HoistTime due = metric_get(&metrics->tick_lateness.next_due);
        pack_int(out, ticking && due ? MAX(now - due, 0) : -1);
    }
}

void stats_encode(const Commons *commons, HoistTime now, Buffer *out)
{
    pack_array(out, 7);
    pack_bounds(out);
    pack_counts(out, commons, offsetof(Summary, metrics.tick_lateness.run.counts));
    pack_int(out, COMMONS_TOTAL(commons, metrics.skipped_ticks));
    pack_int(out, COMMONS_TOTAL(commons, metrics.late_inputs));
    pack_counts(out, commons, offsetof(Summary, metrics.tick_lateness.skipped.counts));
    pack_int(out, longest_lateness(commons));
    pack_overdue(out, commons, now);
}

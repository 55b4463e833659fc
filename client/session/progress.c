#include "client/session/progress.h"

#include "shared/base/macros.h"

static const HoistTime gap_allowed = SECOND;
static const HoistTime stalled_max = 12 * SECOND;

void progress_restart(Progress *progress, HoistTime now)
{
    progress->received = 0;
    progress->received_at = now;
}

void progress_add(Progress *progress, size_t bytes, HoistTime now)
{
    progress->received += bytes;
    progress->received_at = now;
    if (progress->received > progress->most_received) {
        progress->most_received = progress->received;
        progress->stalled = 0;
    }
}

bool progress_is_stuck(Progress *progress, bool waiting, HoistTime now)
{
    if (waiting && now - progress->received_at > gap_allowed) {
        /* A client that was suspended has not been waiting. */
        progress->stalled += MIN(now - progress->checked_at, gap_allowed);
    }
    progress->checked_at = now;
    return progress->stalled > stalled_max;
}

#include "shared/replay/gap.h"

#include <inttypes.h>
#include <stdio.h>

#include <hoist/base.h>

static const struct {
    const char *name, *text;
} causes[] = {
    [GAP_LIMIT] = {"limit", "the folder had reached its limit"},
    [GAP_DISK_FULL] = {"disk_full", "the disk or quota was full"},
    [GAP_DISK_SLOW] = {"disk_slow", "the disk did not keep up"},
    [GAP_FILE_GONE] = {"file_gone", "the file was deleted, moved or changed"},
    [GAP_WRITE_ERROR] = {"write_error", "the file could not be written"},
    [GAP_MEMORY] = {"memory", "memory ran out"},
    [GAP_UNKNOWN] = {"unknown", "something happened that only a later Hoist can name"},
};

const char *gap_cause_name(GapCause cause)
{
    return causes[cause].name;
}

const char *gap_cause_text(GapCause cause)
{
    return causes[cause].text;
}

GapText gap_describe(ReplayGap gap)
{
    GapText words;
    if (gap.ticks == GAP_UNCOUNTED) {
        snprintf(words.text, sizeof words.text, "unknown length, because %s",
                 gap_cause_text(gap.cause));
    } else {
        snprintf(words.text, sizeof words.text, "%" PRId64 " ticks (%.1f s), because %s", gap.ticks,
                 (double)gap.ticks / HOIST_TICK_RATE, gap_cause_text(gap.cause));
    }
    return words;
}

#include "server/record/series.h"

#include <errno.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/replay/blocks.h"

/* A file is told of the gap after it twice: why as it begins, and how long it was as it ends. */
enum { GAP_RESERVE = 2 * (BLOCK_HEADER_SIZE + GAP_SECTION_MAX) };

/* Why a block was not written. All zeros if it was. */
typedef struct Fault {
    GapCause cause;
    int problem; /* the errno, where it says more than the cause */
} Fault;

static Fault fault_of(int problem)
{
    switch (problem) {
    case 0:
        return (Fault){GAP_NONE};
    case ENOSPC:
    case EDQUOT:
        return (Fault){GAP_DISK_FULL, problem};
    case ENOENT:
    case ESTALE:
        return (Fault){GAP_FILE_GONE};
    case ENOMEM:
        return (Fault){GAP_MEMORY};
    default:
        return (Fault){GAP_WRITE_ERROR, problem};
    }
}

void record_series_count_lost(const RecordSeries *series, HoistTick ticks)
{
    metric_add_shared(&series->metrics->recording_lost_ticks, ticks);
}

void record_series_report(const RecordSeries *series, Log *log, GapCause cause, const char *detail)
{
    log_write(log, LOG_LEVEL_ERROR, "recording stopped for room %s on %s: %s%s%s",
              text_quote(series->header.room).text, text_quote(series->header.map).text,
              gap_cause_text(cause), detail ? ": " : "", detail ? detail : "");
}

/* If the file cannot take even this, it stays unfinished, and the next one tells of the gap. */
static void note_gap_after(RecordSeries *series, RecordFolder *folder, int64_t ticks)
{
    Buffer section = {0};
    section_put_gap(&section, SECTION_GAP_AFTER, (ReplayGap){series->gap, ticks});
    if (series->file.size > 0 && !section.failed) {
        record_file_append(&series->file, folder, section.data, section.size);
    }
    buffer_free(&section);
}

static void begin_gap(RecordSeries *series, RecordFolder *folder, GapCause cause)
{
    series->gap = cause;
    metric_add_shared(&series->metrics->recording_gaps, 1);
    note_gap_after(series, folder, GAP_UNCOUNTED);
}

static ReplayGap gap_until(const RecordSeries *series, HoistTick tick)
{
    return (ReplayGap){series->gap, tick - series->written_until};
}

/* A gap keeps its first cause, and is logged once, however many tries at ending it fail. */
static void fail(RecordSeries *series, RecordFolder *folder, Fault fault)
{
    if (fault.cause == GAP_DISK_FULL) {
        record_folder_set_full(folder);
    }
    if (series->gap == GAP_NONE) {
        LimitText limit = record_folder_limit_text(folder);
        const char *detail = fault.cause == GAP_LIMIT ? limit.text : NULL;
        begin_gap(series, folder, fault.cause);
        record_series_report(series, folder->log, fault.cause,
                             fault.problem ? strerror(fault.problem) : detail);
    }
    atomic_store(&series->failed_opening, series->openings);
}

/* Gives up the latest file, and ends any gap after it at this tick. `outcome` is for the log. */
static RecordFile finish_file(RecordSeries *series, RecordFolder *folder, HoistTick tick,
                              const char *outcome)
{
    if (series->gap != GAP_NONE) {
        ReplayGap gap = gap_until(series, tick);
        note_gap_after(series, folder, gap.ticks);
        log_write(folder->log, LOG_LEVEL_WARN, "recording %s for room %s on %s after a gap of %s",
                  outcome, text_quote(series->header.room).text,
                  text_quote(series->header.map).text, gap_describe(gap).text);
        series->gap = GAP_NONE;
    }
    folder->reserved -= series->file.size > 0 ? GAP_RESERVE : 0;
    return series->file;
}

static Fault create_file(const RecordSeries *series, RecordFolder *folder, const Chunk *opening,
                         RecordFile *file)
{
    bool resumes = series->gap != GAP_NONE;
    uint64_t size =
        REPLAY_SIGNATURE_SIZE + BLOCK_HEADER_SIZE + opening->size + GAP_SECTION_MAX + GAP_RESERVE;
    if (!record_folder_can_take(folder, MAX(size, resumes ? record_folder_margin(folder) : 0))) {
        return (Fault){GAP_LIMIT};
    }
    Buffer sections = {0};
    buffer_append(&sections, opening->data, opening->size);
    if (resumes) {
        section_put_gap(&sections, SECTION_GAP_BEFORE, gap_until(series, opening->until));
    }
    RecordName name = {opening->started, series->is_private ? "private" : series->header.room,
                       series->header.map};
    int problem = record_file_create(file, folder, name, &sections);
    buffer_free(&sections);
    return fault_of(problem);
}

static RecordFile take_opening(RecordSeries *series, RecordFolder *folder, const Chunk *opening)
{
    RecordFile next = {0};
    series->openings++;
    Fault fault = create_file(series, folder, opening, &next);
    if (fault.cause != GAP_NONE) {
        fail(series, folder, fault);
        return (RecordFile){0};
    }
    RecordFile finished = finish_file(series, folder, opening->until, "resumed");
    series->file = next;
    series->written_until = opening->until;
    folder->reserved += GAP_RESERVE;
    return finished;
}

static Fault append(RecordSeries *series, RecordFolder *folder, const Chunk *chunk)
{
    if (!record_folder_can_take(folder, BLOCK_HEADER_SIZE + chunk->size)) {
        return (Fault){GAP_LIMIT};
    }
    return fault_of(record_file_append(&series->file, folder, chunk->data, chunk->size));
}

/* A file cannot skip ticks, so once a block is lost, so are all up to the next opening. */
static void take_sequel(RecordSeries *series, RecordFolder *folder, const Chunk *chunk)
{
    if (series->gap == GAP_NONE) {
        Fault fault = append(series, folder, chunk);
        if (fault.cause == GAP_NONE) {
            series->written_until = chunk->until;
            return;
        }
        fail(series, folder, fault);
    }
    record_series_count_lost(series, chunk->until - chunk->from);
}

RecordFile record_series_take(RecordSeries *series, RecordFolder *folder, const Chunk *chunk)
{
    if (chunk->dropped != GAP_NONE && series->gap == GAP_NONE) {
        begin_gap(series, folder, chunk->dropped);
    }
    if (chunk->kind == CHUNK_OPENING) {
        return take_opening(series, folder, chunk);
    }
    if (chunk->kind == CHUNK_FAREWELL) {
        return finish_file(series, folder, chunk->until, "ended");
    }
    take_sequel(series, folder, chunk);
    return (RecordFile){0};
}

/* The half of the recorder that runs on a room's thread: it gathers sections, and queues them. */
#include <stdlib.h>
#include <time.h>

#include "base/text.h"
#include "record/recorder_state.h"

enum {
    BLOCK_TICKS = HOIST_TICK_RATE / 2, /* with the writer's delay, a crash loses under a second */
    KEYFRAME_TICKS = 10 * HOIST_TICK_RATE,
    BLOCK_BYTES = 16 * 1024 /* this much is queued without waiting for BLOCK_TICKS */
};

struct Recording {
    Recorder *recorder;
    RecordFile *file; /* the writing thread frees it, after its farewell */
    Buffer pending;
    bool stopped; /* what is queued already may still be written */
    uint64_t frames;
};

static bool is_live(const Recording *recording)
{
    return recording && !recording->stopped && !atomic_load(&recording->file->stopped);
}

static void stop(Recording *recording, const char *reason)
{
    recording->stopped = true;
    record_file_report(recording->file, recording->recorder->folder.log, reason);
}

static void hand_over(Recording *recording)
{
    ChunkQueue *queue = &recording->recorder->queue;
    Buffer *pending = &recording->pending;

    if (chunk_queue_is_full(queue)) {
        stop(recording, "the disk does not keep up");
    } else if (pending->failed ||
               !chunk_queue_copy(queue, recording->file, pending->data, pending->size)) {
        stop(recording, "out of memory");
    }
    if (pending->size >= BLOCK_BYTES) {
        buffer_free(pending);
    }
    buffer_clear(pending);
}

static void hand_over_if_large(Recording *recording)
{
    if (recording->pending.size >= BLOCK_BYTES) {
        hand_over(recording);
    }
}

Recording *recording_open(Recorder *recorder, const char *room, const char *map_name,
                          const uint8_t *map_bytes, size_t map_size, const HoistRules *rules,
                          const HoistWorld *world)
{
    if (!recorder || atomic_load(&recorder->folder.full)) {
        return NULL;
    }
    Recording *recording = calloc(1, sizeof *recording);
    RecordFile *file = calloc(1, sizeof *file);
    if (!recording || !file) {
        log_write(recorder->folder.log, LOG_LEVEL_ERROR, "no memory to record room '%s'", room);
        free(recording);
        free(file);
        return NULL;
    }
    *recording = (Recording){.recorder = recorder, .file = file};
    file->farewell.file = file;
    file->header = replay_header_for(rules);
    file->header.started = time(NULL);
    text_copy(file->header.room, sizeof file->header.room, room);
    text_copy(file->header.map, sizeof file->header.map, map_name);

    section_put_header(&recording->pending, &file->header);
    section_put_bytes(&recording->pending, SECTION_MAP, map_bytes, map_size);
    section_put_keyframe(&recording->pending, world);
    hand_over(recording);
    buffer_free(&recording->pending); /* it grew to hold the map */
    if (recording->stopped) {
        recording_close(recording);
        return NULL;
    }
    return recording;
}

void recording_frame(Recording *recording, const uint8_t *encoded_frame, size_t size,
                     const HoistWorld *after)
{
    if (!is_live(recording)) {
        return;
    }
    section_put_frame(&recording->pending, encoded_frame, size, after);
    if (++recording->frames % KEYFRAME_TICKS == 0) {
        section_put_keyframe(&recording->pending, after);
    }
    if (recording->frames % BLOCK_TICKS == 0) {
        hand_over(recording);
    }
    hand_over_if_large(recording);
}

void recording_seat(Recording *recording, const Seat *seat)
{
    if (is_live(recording)) {
        section_put_seat(&recording->pending, seat);
        hand_over_if_large(recording);
    }
}

void recording_seat_left(Recording *recording, int seat)
{
    if (is_live(recording)) {
        section_put_left(&recording->pending, seat);
        hand_over_if_large(recording);
    }
}

void recording_line(Recording *recording, const Seat *speaker, const char *text)
{
    if (is_live(recording)) {
        section_put_text(&recording->pending, speaker, text);
        hand_over_if_large(recording);
    }
}

void recording_message(Recording *recording, const void *data, size_t size)
{
    if (is_live(recording)) {
        section_put_bytes(&recording->pending, SECTION_MESSAGE, data, size);
        hand_over_if_large(recording);
    }
}

void recording_close(Recording *recording)
{
    if (!recording) {
        return;
    }
    if (is_live(recording)) {
        section_put_bytes(&recording->pending, SECTION_END, NULL, 0);
        hand_over(recording);
    }
    chunk_queue_push(&recording->recorder->queue, &recording->file->farewell);
    buffer_free(&recording->pending);
    free(recording);
}

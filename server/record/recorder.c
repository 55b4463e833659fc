/* The thread that writes the files. It looks at the queue on a timer, so that a room's thread does
 * not even make the system call that would wake it. */
#include <stdlib.h>

#include "base/error.h"
#include "record/recorder_state.h"

#define WRITE_INTERVAL (100 * MILLISECOND)

static void write_chunk(Recorder *recorder, Chunk *chunk)
{
    RecordFile *file = chunk->file;
    if (chunk == &file->farewell) {
        buffer_free(&file->path);
        free(file);
        return;
    }
    if (!atomic_load(&file->stopped)) {
        record_folder_append(&recorder->folder, file, chunk->data, chunk->size);
    }
    chunk_queue_release(&recorder->queue, chunk);
}

static void *write_until_stopped(void *argument)
{
    Recorder *recorder = argument;
    for (bool stopping = false; !stopping;) {
        stopping = latch_wait(&recorder->stopping, WRITE_INTERVAL);
        for (Chunk *chunk = chunk_queue_take(&recorder->queue), *next; chunk; chunk = next) {
            next = chunk->next;
            write_chunk(recorder, chunk);
        }
        record_folder_review(&recorder->folder);
    }
    return NULL;
}

static void destroy(Recorder *recorder)
{
    record_folder_close(&recorder->folder);
    latch_destroy(&recorder->stopping);
    free(recorder);
}

Recorder *recorder_start(const char *folder, uint64_t max_total_bytes, Log *log, HoistError *error)
{
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder || !latch_init(&recorder->stopping)) {
        free(recorder);
        out_of_memory(error);
        return NULL;
    }
    int status = record_folder_open(&recorder->folder, folder, max_total_bytes, log, error);
    if (status == HOIST_OK && !thread_start(&recorder->thread, write_until_stopped, recorder)) {
        status = failure(error, HOIST_ERROR_LIMIT, "cannot start a thread to write recordings");
    }
    if (status != HOIST_OK) {
        destroy(recorder);
        return NULL;
    }
    return recorder;
}

void recorder_stop(Recorder *recorder)
{
    if (recorder) {
        latch_set(&recorder->stopping);
        pthread_join(recorder->thread, NULL);
        destroy(recorder);
    }
}

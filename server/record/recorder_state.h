/* What the two halves of the recorder share: recording.c fills the queue, recorder.c empties it. */
#ifndef SERVER_RECORD_RECORDER_STATE_H
#define SERVER_RECORD_RECORDER_STATE_H

#include "server/record/recorder.h"
#include "server/record/series.h"
#include "shared/thread/thread.h"

struct Recorder {
    ChunkQueue queue;
    RecordFolder folder;
    RecordFile *unsynced; /* files that are finished */
    size_t unsynced_count, unsynced_capacity;
    uv_thread_t thread;
    Latch stopping;
};

#endif

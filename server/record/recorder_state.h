/* What the two halves of the recorder share: recording.c fills the queue, recorder.c empties it. */
#ifndef RECORD_RECORDER_STATE_H
#define RECORD_RECORDER_STATE_H

#include "record/folder.h"
#include "record/recorder.h"
#include "thread/thread.h"

struct Recorder {
    ChunkQueue queue;
    RecordFolder folder;
    pthread_t thread;
    Latch stopping;
};

#endif

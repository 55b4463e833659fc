/* The folder of recordings: the files' names, their appends, and the cap on their total size.
 * After record_folder_open, only the writing thread uses it, but for the atomic fields. */
#ifndef RECORD_FOLDER_H
#define RECORD_FOLDER_H

#include "log/log.h"
#include "record/queue.h"
#include "replay/sections.h"

/* A file is open only while a block is written, so rooms cost no descriptors. */
typedef struct RecordFile {
    ReplayHeader header; /* never changes */
    atomic_bool stopped; /* a block was lost, so no later one may be written */
    Chunk farewell;      /* here so that closing needs no memory */
    Buffer path;         /* empty until the file exists */
    uint64_t size;
} RecordFile;

typedef struct RecordFolder {
    char *path;
    Log *log;
    uint64_t limit, used; /* bytes */
    atomic_bool full;     /* the cap or the disk is, so nothing is recorded */
    HoistTime review_at;  /* when to look for new room, while it is full */
    unsigned long serial; /* tells apart the files of one second */
    Buffer block;
} RecordFolder;

/* Fills a zeroed folder. Close it whether or not this succeeds. */
int record_folder_open(RecordFolder *folder, const char *path, uint64_t limit, Log *log,
                       HoistError *error);
void record_folder_close(RecordFolder *folder);

/* Appends a block, and makes the file if this is its first. A failure is logged, stops the file,
 * and leaves none of the block behind. */
void record_folder_append(RecordFolder *folder, RecordFile *file, const uint8_t *contents,
                          size_t size);

/* If the folder is full, looks now and then whether somebody has made room. */
void record_folder_review(RecordFolder *folder);

/* Logs why a recording stopped. Any thread may call this. */
void record_file_report(const RecordFile *file, Log *log, const char *reason);

#endif

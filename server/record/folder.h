/* The folder of recordings, and the limit on the total size of its files. After record_folder_open,
 * only the writing thread uses it, except for the atomic field. */
#ifndef SERVER_RECORD_FOLDER_H
#define SERVER_RECORD_FOLDER_H

#include <stdatomic.h>
#include <stdint.h>

#include <hoist/base.h>

#include "server/log/log.h"

typedef struct RecordFolder {
    char *path;
    Log *log;
    uint64_t limit, used; /* bytes */
    uint64_t measured;    /* what `used` was when the files were last added up */
    uint64_t reserved;    /* set aside for the gap sections of the open files */
    atomic_bool full;     /* the limit is reached or the disk is full */
    HoistTime recheck_at; /* when to check for free space, while it is full */
    unsigned long serial; /* tells apart the files of one second */
} RecordFolder;

/* Fills a zeroed folder. Close it whether or not this succeeds. */
int record_folder_open(RecordFolder *folder, const char *path, uint64_t limit, Log *log,
                       HoistError *error);
void record_folder_close(RecordFolder *folder);

/* Makes the folder and its parents where they are missing. Returns 0 or an errno. */
int record_folder_make(RecordFolder *folder);

/* Whether this many more bytes fit within the limit. If not, it marks the folder as full. */
bool record_folder_can_hold(RecordFolder *folder, uint64_t size);

/* The bytes that must be free for a recording to resume, so that it does not start only to stop. */
uint64_t record_folder_margin(const RecordFolder *folder);

void record_folder_set_full(RecordFolder *folder);

/* If the folder is full, checks at intervals whether space has been freed. */
void record_folder_recheck(RecordFolder *folder);

/* A string that is returned by value. */
typedef struct LimitText {
    char text[48];
} LimitText;

/* Such as "the limit is 1024 MiB". */
LimitText record_folder_limit_text(const RecordFolder *folder);

#endif

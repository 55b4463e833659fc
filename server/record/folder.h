/* The folder of recordings, and the cap on the total size of its files. After record_folder_open,
 * only the writing thread uses it, but for the atomic field. */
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
    uint64_t reserved;    /* kept back, so that each open file can say why it stopped */
    atomic_bool full;     /* the cap or the disk is, so no recording tries to resume */
    HoistTime review_at;  /* when to look for new room, while it is full */
    unsigned long serial; /* tells apart the files of one second */
} RecordFolder;

/* Fills a zeroed folder. Close it whether or not this succeeds. */
int record_folder_open(RecordFolder *folder, const char *path, uint64_t limit, Log *log,
                       HoistError *error);
void record_folder_close(RecordFolder *folder);

/* Makes the folder and its parents where they are missing. Returns 0 or an errno. */
int record_folder_make(RecordFolder *folder);

/* Whether this many more bytes stay within the cap. If not, the folder is full. */
bool record_folder_can_take(RecordFolder *folder, uint64_t size);

/* The bytes that must be free for a recording to resume, so that it does not start only to stop. */
uint64_t record_folder_margin(const RecordFolder *folder);

void record_folder_set_full(RecordFolder *folder);

/* If the folder is full, looks now and then whether somebody has made room. */
void record_folder_review(RecordFolder *folder);

/* Text that lasts to the end of the expression that asked for it. */
typedef struct LimitText {
    char text[48];
} LimitText;

/* Such as "the limit is 1024 MiB". */
LimitText record_folder_limit_text(const RecordFolder *folder);

#endif

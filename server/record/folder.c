#include "server/record/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "shared/base/error.h"
#include "shared/thread/thread.h"

enum {
    MIB = 1024 * 1024,
    FOLDER_MODE = 0700,
    MEASURE_SHARE = 16, /* the files are added up again after one part in this many of the limit */
    REVIEW_SHARE = 50   /* reviews of a large folder take one part in this many of the time */
};

/* The functions here that return an int give 0 or an errno, unless they take a HoistError. */

int record_folder_make(RecordFolder *folder)
{
    char *path = folder->path;
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, FOLDER_MODE); /* if this mattered, the last one fails too */
        *slash = '/';
    }
    return mkdir(path, FOLDER_MODE) == 0 || errno == EEXIST ? 0 : errno;
}

/* Adds up the sizes of the files that are directly in the folder. */
static int measure(RecordFolder *folder)
{
    DIR *listing = opendir(folder->path);
    if (!listing) {
        return errno;
    }
    folder->used = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat status;
        if (fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(status.st_mode)) {
            folder->used += (uint64_t)status.st_size;
        }
    }
    folder->measured = folder->used;
    closedir(listing);
    return 0;
}

static bool fits_cap(const RecordFolder *folder, uint64_t size)
{
    uint64_t taken = folder->used + folder->reserved;
    return taken <= folder->limit && size <= folder->limit - taken;
}

void record_folder_set_full(RecordFolder *folder)
{
    if (!atomic_exchange(&folder->full, true)) {
        folder->review_at = MAX(folder->review_at, thread_clock() + SECOND);
    }
}

LimitText record_folder_limit_text(const RecordFolder *folder)
{
    LimitText words;
    snprintf(words.text, sizeof words.text, "the limit is %.8g MiB", (double)folder->limit / MIB);
    return words;
}

static int prepare(RecordFolder *folder)
{
    int problem = record_folder_make(folder);
    if (problem == 0) {
        problem = measure(folder);
    }
    if (problem == 0 && faccessat(AT_FDCWD, folder->path, W_OK | X_OK, AT_EACCESS) != 0) {
        problem = errno;
    }
    return problem;
}

int record_folder_open(RecordFolder *folder, const char *path, uint64_t limit, Log *log,
                       HoistError *error)
{
    folder->path = strdup(path);
    folder->limit = limit;
    folder->log = log;
    int problem = folder->path ? prepare(folder) : ENOMEM;
    if (problem != 0) {
        return failure(error, HOIST_ERROR_IO, "cannot record into '%s': %s", path,
                       strerror(problem));
    }
    if (!fits_cap(folder, 1)) {
        record_folder_set_full(folder);
        log_write(log, LOG_LEVEL_ERROR, "nothing is recorded until there is room in %s: %s", path,
                  record_folder_limit_text(folder).text);
    }
    return HOIST_OK;
}

void record_folder_close(RecordFolder *folder)
{
    free(folder->path);
}

/* Others delete files and add them, so it counts again now and then, and before it refuses. While
 * the folder is full, the reviews do the counting. */
bool record_folder_can_take(RecordFolder *folder, uint64_t size)
{
    bool is_stale = folder->used - folder->measured > folder->limit / MEASURE_SHARE;
    if (!atomic_load(&folder->full) && (is_stale || !fits_cap(folder, size))) {
        prepare(folder); /* if this fails, so does the write */
    }
    if (!fits_cap(folder, size)) {
        record_folder_set_full(folder);
        return false;
    }
    return true;
}

uint64_t record_folder_margin(const RecordFolder *folder)
{
    return MIN(folder->limit / 8 + 1, MIB);
}

static bool has_room_again(RecordFolder *folder)
{
    uint64_t wanted = record_folder_margin(folder);
    struct statvfs disk;
    return prepare(folder) == 0 && fits_cap(folder, wanted) && statvfs(folder->path, &disk) == 0 &&
           (uint64_t)disk.f_bavail * disk.f_frsize >= wanted;
}

void record_folder_review(RecordFolder *folder)
{
    HoistTime start = thread_clock();
    if (!atomic_load(&folder->full) || start < folder->review_at) {
        return;
    }
    if (has_room_again(folder)) {
        atomic_store(&folder->full, false);
    }
    HoistTime pause = (thread_clock() - start) * REVIEW_SHARE;
    folder->review_at = start + MAX(pause, SECOND);
}

#include "record/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "replay/blocks.h"
#include "thread/thread.h"

enum {
    MIB = 1024 * 1024,
    FILE_MODE = 0640, /* private rooms' chat is in there */
    REVIEW_SHARE = 50 /* reviews of a large folder take one part in this many of the time */
};

/* The functions here that return an int give 0 or an errno, unless they take a HoistError. */

static int make_folders(char *path)
{
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, ACCESSPERMS); /* if this mattered, the last one fails too */
        *slash = '/';
    }
    return mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST ? 0 : errno;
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
    closedir(listing);
    return 0;
}

static bool fits_cap(const RecordFolder *folder, uint64_t size)
{
    return folder->used <= folder->limit && size <= folder->limit - folder->used;
}

static void become_full(RecordFolder *folder, const char *reason)
{
    atomic_store(&folder->full, true);
    folder->review_at = thread_clock() + SECOND;
    log_write(folder->log, LOG_LEVEL_ERROR, "recording stopped until there is room in %s: %s",
              folder->path, reason);
}

static void reach_cap(RecordFolder *folder)
{
    char reason[80];
    snprintf(reason, sizeof reason, "its files have reached the limit of %.8g MiB",
             (double)folder->limit / MIB);
    become_full(folder, reason);
}

static int prepare(RecordFolder *folder)
{
    int problem = make_folders(folder->path);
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
        reach_cap(folder);
    }
    return HOIST_OK;
}

void record_folder_close(RecordFolder *folder)
{
    free(folder->path);
    buffer_free(&folder->block);
}

/* Asks for more than the next block needs, so that recording does not start only to stop. */
static bool has_room_again(RecordFolder *folder)
{
    uint64_t wanted = MIN(folder->limit / 8 + 1, MIB);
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
        log_write(folder->log, LOG_LEVEL_INFO, "there is room in %s again: new rooms are recorded",
                  folder->path);
    }
    HoistTime pause = (thread_clock() - start) * REVIEW_SHARE;
    folder->review_at = start + MAX(pause, SECOND);
}

/* Players choose names, so only ASCII letters and digits reach a path. */
static void append_name(Buffer *path, const char *name)
{
    buffer_append(path, "-", 1);
    for (; *name; name++) {
        bool is_safe = (*name >= 'a' && *name <= 'z') || (*name >= 'A' && *name <= 'Z') ||
                       (*name >= '0' && *name <= '9');
        buffer_append(path, is_safe ? name : "_", 1);
    }
}

static void choose_path(RecordFolder *folder, RecordFile *file)
{
    time_t started = (time_t)file->header.started;
    struct tm utc;
    char date[32] = "";

    if (gmtime_r(&started, &utc)) {
        strftime(date, sizeof date, "%Y%m%d-%H%M%S", &utc);
    }
    buffer_clear(&file->path);
    buffer_printf(&file->path, "%s/%s-%04lu", folder->path, date, ++folder->serial);
    append_name(&file->path, file->header.room);
    append_name(&file->path, file->header.map);
    buffer_printf(&file->path, REPLAY_EXTENSION);
}

/* Returns a descriptor of a file that did not exist, or -1 with errno set. */
static int create_file(RecordFolder *folder, RecordFile *file)
{
    int descriptor;
    make_folders(folder->path); /* clearing it out may have removed it */
    do {
        choose_path(folder, file);
        errno = ENOMEM;
        descriptor = file->path.failed ? -1
                                       : open(buffer_text(&file->path),
                                              O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

static int write_at(int descriptor, const Buffer *bytes, uint64_t offset)
{
    for (size_t done = 0; done < bytes->size;) {
        ssize_t written =
            pwrite(descriptor, bytes->data + done, bytes->size - done, (off_t)(offset + done));
        if (written <= 0) {
            return written < 0 ? errno : EIO;
        }
        done += (size_t)written;
    }
    return 0;
}

/* Takes back a block that was written in part. If that fails too, readers ignore the part. */
static bool undo_block(const RecordFile *file)
{
    const char *path = buffer_text(&file->path);
    return (file->size == 0 ? unlink(path) : truncate(path, (off_t)file->size)) == 0;
}

static int write_block(RecordFolder *folder, RecordFile *file)
{
    int descriptor = file->size == 0
                         ? create_file(folder, file)
                         : open(buffer_text(&file->path), O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    int problem = write_at(descriptor, &folder->block, file->size);
    if (close(descriptor) != 0 && problem == 0) {
        problem = errno;
    }
    if (problem != 0) {
        undo_block(file);
        return problem;
    }
    file->size += folder->block.size;
    folder->used += folder->block.size;
    return 0;
}

static void assemble_block(Buffer *block, bool is_first, const uint8_t *contents, size_t size)
{
    uint8_t signature[REPLAY_SIGNATURE_SIZE];
    uint8_t header[BLOCK_HEADER_SIZE];

    blocks_signature(signature);
    block_header(contents, size, header);
    buffer_clear(block);
    buffer_append(block, signature, is_first ? sizeof signature : 0);
    buffer_append(block, header, sizeof header);
    buffer_append(block, contents, size);
}

/* Old files may have been deleted since the last count, so it counts again before it gives up. */
static bool can_take(RecordFolder *folder, size_t size)
{
    if (atomic_load(&folder->full)) {
        return false;
    }
    if (fits_cap(folder, size) || (prepare(folder) == 0 && fits_cap(folder, size))) {
        return true;
    }
    reach_cap(folder);
    return false;
}

static void fail_file(RecordFolder *folder, RecordFile *file, int problem)
{
    atomic_store(&file->stopped, true);
    if (problem == ENOSPC || problem == EDQUOT) {
        become_full(folder, strerror(problem));
        return;
    }
    char reason[LOG_MAX_MESSAGE];
    snprintf(reason, sizeof reason, "%s: %s", buffer_text(&file->path), strerror(problem));
    record_file_report(file, folder->log, reason);
}

void record_folder_append(RecordFolder *folder, RecordFile *file, const uint8_t *contents,
                          size_t size)
{
    assemble_block(&folder->block, file->size == 0, contents, size);
    if (!can_take(folder, folder->block.size)) {
        atomic_store(&file->stopped, true);
        return;
    }
    int problem = folder->block.failed ? ENOMEM : write_block(folder, file);
    if (problem != 0) {
        fail_file(folder, file, problem);
    }
}

void record_file_report(const RecordFile *file, Log *log, const char *reason)
{
    log_write(log, LOG_LEVEL_ERROR, "recording stopped for room '%s' on %s: %s", file->header.room,
              file->header.map, reason);
}

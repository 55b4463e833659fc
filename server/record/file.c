#include "server/record/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "shared/replay/blocks.h"
#include "shared/replay/sections.h"

enum { FILE_MODE = 0640 /* recordings hold private rooms' chat */ };

#define TEMPORARY_EXTENSION ".part"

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

static void choose_path(Buffer *path, RecordFolder *folder, RecordName name)
{
    time_t started = (time_t)name.started;
    struct tm utc;
    char date[32] = "";

    if (gmtime_r(&started, &utc)) {
        strftime(date, sizeof date, "%Y%m%d-%H%M%S", &utc);
    }
    buffer_clear(path);
    buffer_printf(path, "%s/%s-%04lu", folder->path, date, ++folder->serial);
    append_name(path, name.room);
    append_name(path, name.map);
    buffer_printf(path, REPLAY_EXTENSION);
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

/* Writes a block at `*end`, after the signature if that is 0, and moves `*end` past it. */
static int write_block(int descriptor, uint64_t *end, const uint8_t *sections, size_t size)
{
    uint8_t signature[REPLAY_SIGNATURE_SIZE];
    uint8_t header[BLOCK_HEADER_SIZE];
    Buffer block = {0};

    blocks_signature(signature);
    block_header(sections, size, header);
    buffer_append(&block, signature, *end == 0 ? sizeof signature : 0);
    buffer_append(&block, header, sizeof header);
    buffer_append(&block, sections, size);
    int problem = block.failed ? ENOMEM : write_at(descriptor, &block, *end);
    *end += block.size;
    buffer_free(&block);
    return problem;
}

/* Some file systems report a failed write only on close. Returns `problem`, or else close's
 * errno. */
static int close_after(int descriptor, int problem)
{
    return close(descriptor) == 0 || problem != 0 ? problem : errno;
}

/* Writes a temporary file and renames it. O_EXCL reserves the name, so the rename cannot replace
 * another server's file. */
static int create_by_rename(RecordFile *file, const char *temporary, const Buffer *sections)
{
    const char *path = buffer_text(&file->path);
    struct stat status;
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE);
    if (descriptor < 0) {
        return errno;
    }
    int problem = lstat(path, &status) == 0
                      ? EEXIST
                      : write_block(descriptor, &file->size, sections->data, sections->size);
    problem = close_after(descriptor, problem);
    if (problem == 0 && rename(temporary, path) != 0) {
        problem = errno;
    }
    if (problem != 0) {
        unlink(temporary);
        file->size = 0;
    }
    return problem;
}

int record_file_create(RecordFile *file, RecordFolder *folder, RecordName name,
                       const Buffer *sections)
{
    Buffer temporary = {0};
    int problem = record_folder_make(folder); /* someone may have deleted it */
    if (problem != 0) {
        return problem;
    }
    do {
        choose_path(&file->path, folder, name);
        buffer_clear(&temporary);
        buffer_printf(&temporary, "%s" TEMPORARY_EXTENSION, buffer_text(&file->path));
        bool failed = file->path.failed || temporary.failed || sections->failed;
        problem = failed ? ENOMEM : create_by_rename(file, buffer_text(&temporary), sections);
    } while (problem == EEXIST);
    buffer_free(&temporary);
    if (problem != 0) {
        buffer_free(&file->path);
    }
    folder->used += file->size;
    return problem;
}

/* Truncates a partly written block. If that fails too, readers ignore the partial block. */
static bool undo_block(const RecordFile *file)
{
    return truncate(buffer_text(&file->path), (off_t)file->size) == 0;
}

int record_file_append(RecordFile *file, RecordFolder *folder, const uint8_t *sections, size_t size)
{
    struct stat status;
    uint64_t end = file->size;
    int descriptor = open(buffer_text(&file->path), O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    if (fstat(descriptor, &status) != 0 || (uint64_t)status.st_size != end) {
        return close_after(descriptor, ESTALE);
    }
    int problem = close_after(descriptor, write_block(descriptor, &end, sections, size));
    if (problem != 0) {
        undo_block(file);
        return problem;
    }
    folder->used += end - file->size;
    file->size = end;
    return 0;
}

int record_file_sync(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return descriptor < 0 ? errno : close_after(descriptor, fsync(descriptor) == 0 ? 0 : errno);
}

#include "client/terminal/file_watch.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "shared/base/macros.h"

enum {
    POLL_MS = 100,
    QUIET_MS = POLL_MS * 3 / 2 /* long enough for one more poll to find no change */
};

typedef struct WatchedFile {
    uv_fs_poll_t poll;
    struct WatchedFile *next;
    char path[];
} WatchedFile;

static void on_change(uv_fs_poll_t *poll, int status, const uv_stat_t *before, const uv_stat_t *now)
{
    FileWatch *watch = poll->data;
    (void)now;
    /* libuv also calls this for a file that was missing from the start. */
    watch->changed |= status == 0 || before->st_mode != 0;
}

static bool open_loop(FileWatch *watch)
{
    if (!watch->loop) {
        watch->loop = malloc(sizeof *watch->loop);
        if (watch->loop && uv_loop_init(watch->loop) != 0) {
            free(watch->loop);
            watch->loop = NULL;
        }
    }
    return watch->loop != NULL;
}

void file_watch_add(FileWatch *watch, const char *path)
{
    for (const WatchedFile *file = watch->files; file; file = file->next) {
        if (strcmp(file->path, path) == 0) {
            return;
        }
    }
    size_t size = strlen(path) + 1;
    WatchedFile *file = open_loop(watch) ? malloc(sizeof *file + size) : NULL;
    if (file) {
        memcpy(file->path, path, size);
        file->next = watch->files;
        watch->files = file;
        uv_fs_poll_init(watch->loop, &file->poll);
        file->poll.data = watch;
        uv_fs_poll_start(&file->poll, on_change, path, POLL_MS);
    }
}

bool file_watch_saved(FileWatch *watch, HoistTime now)
{
    if (watch->loop) {
        uv_run(watch->loop, UV_RUN_NOWAIT);
    }
    if (watch->changed) {
        watch->changed = false;
        watch->report_at = now + QUIET_MS * MILLISECOND;
    }
    bool saved = watch->report_at != 0 && now >= watch->report_at;
    if (saved) {
        watch->report_at = 0;
    }
    return saved;
}

static void free_file(uv_handle_t *poll)
{
    free(poll); /* which is the start of its WatchedFile */
}

void file_watch_free(FileWatch *watch)
{
    if (!watch->loop) {
        return;
    }
    for (WatchedFile *file = watch->files; file; file = file->next) {
        uv_close((uv_handle_t *)&file->poll, free_file);
    }
    uv_run(watch->loop, UV_RUN_DEFAULT);
    uv_loop_close(watch->loop);
    free(watch->loop);
    *watch = (FileWatch){0};
}

/* Notices when any of a set of files is saved. libuv polls them by name, so this also works with
 * editors that save by renaming, and with folders that are shared over a network. */
#ifndef CLIENT_TERMINAL_FILE_WATCH_H
#define CLIENT_TERMINAL_FILE_WATCH_H

#include <hoist/base.h>

/* All zeros watches nothing. It must not be moved once it watches a file. */
typedef struct FileWatch {
    struct uv_loop_s *loop; /* its own, which file_watch_saved runs */
    struct WatchedFile *files;
    bool changed;        /* since the last call of file_watch_saved */
    HoistTime report_at; /* when to report a save, unless another change comes first; or 0 */
} FileWatch;

/* The file need not exist yet. Adding a path again does nothing. */
void file_watch_add(FileWatch *watch, const char *path);

/* True once after a change, when the files have stopped changing. It never blocks; call it often.
 */
bool file_watch_saved(FileWatch *watch, HoistTime now);

void file_watch_free(FileWatch *watch);

#endif

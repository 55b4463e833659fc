/* Notices when a level is saved: its file, or a tileset or template that it refers to. It goes by
 * names, so it also sees editors that save by renaming, and folders shared over a network. */
#ifndef CLIENT_TERMINAL_FILE_WATCH_H
#define CLIENT_TERMINAL_FILE_WATCH_H

#include <hoist/base.h>

enum { FILE_WATCH_MAX = 512 };

/* All zeros watches nothing. */
typedef struct FileWatch {
    char *paths[FILE_WATCH_MAX];
    uint64_t stamps[FILE_WATCH_MAX];
    size_t count;
    bool changing;
    HoistTime next_look;
} FileWatch;

/* The file need not exist yet. */
void file_watch_add(FileWatch *watch, const char *path);

/* Adds all that the watched files refer to now, directly or not. */
void file_watch_add_references(FileWatch *watch);

/* True once after a change, when the files have come to rest. */
bool file_watch_saved(FileWatch *watch, HoistTime now);

void file_watch_free(FileWatch *watch);

#endif

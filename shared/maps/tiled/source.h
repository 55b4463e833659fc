/* Where the tilesets, templates and project of a Tiled map are read from. */
#ifndef SHARED_MAPS_TILED_SOURCE_H
#define SHARED_MAPS_TILED_SOURCE_H

#include <hoist/map.h>

#include "shared/base/buffer.h"

enum { PROJECT_NAME_CAPACITY = 256 };

/* Is shown a map and its compiler, once it has compiled. */
struct Compiler;
typedef struct TiledViewer {
    void (*view)(void *user, const HoistMap *map, const struct Compiler *compiler);
    void *user;
} TiledViewer;

/* `read` behaves as file_read does, and `find_project` as path_find_project. Without the latter,
 * a map has no project. */
typedef struct TiledSource {
    int (*read)(void *user, const char *path, size_t limit, Buffer *contents, HoistError *error);
    size_t (*find_project)(void *user, const char *folder, char name[PROJECT_NAME_CAPACITY]);
    void *user;
    const TiledViewer *viewer; /* or NULL */
} TiledSource;

#endif

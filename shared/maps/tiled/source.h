/* Where the tilesets and templates of a Tiled map are read from. */
#ifndef SHARED_MAPS_TILED_SOURCE_H
#define SHARED_MAPS_TILED_SOURCE_H

#include <hoist/base.h>

#include "shared/base/buffer.h"

/* `read` behaves as file_read does. */
typedef struct TiledSource {
    int (*read)(void *user, const char *path, size_t limit, Buffer *contents, HoistError *error);
    void *user;
} TiledSource;

#endif

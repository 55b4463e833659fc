/* Finds and reads the files that a Tiled file refers to. */
#ifndef SHARED_MAPS_TILED_PATHS_H
#define SHARED_MAPS_TILED_PATHS_H

#include <hoist/base.h>

#include "shared/base/buffer.h"

enum { PATH_CAPACITY = 4096 };

/* Resolves a reference made in the file `from`. As in Tiled, a ".." in it cancels the folder
 * before it, and either slash divides folders. False if the result does not fit. */
bool path_beside(const char *from, const char *reference, char path[PATH_CAPACITY]);

/* As file_read, but only for ordinary files, since a pipe or a device might never
 * answer, or never end. */
int path_read_ordinary(const char *path, size_t limit, Buffer *contents, HoistError *error);

#endif

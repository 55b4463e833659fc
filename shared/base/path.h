/* The parts of a file's path. Nothing here looks at the disk. */
#ifndef SHARED_BASE_PATH_H
#define SHARED_BASE_PATH_H

#include "shared/base/buffer.h"

/* Where the file's name starts, and its length without the extension. */
const char *path_stem(const char *path, size_t *length);

/* Appends the path of the file `name` in `folder`, which is not empty. */
void path_in_folder(Buffer *path, const char *folder, const char *name);

#endif

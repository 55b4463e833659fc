/* Reads whole files, with libc alone. */
#ifndef SHARED_BASE_FILE_H
#define SHARED_BASE_FILE_H

#include <hoist/base.h>

#include "shared/base/buffer.h"

/* Appends the file's contents, and refuses more than `limit` bytes. The message names the path. */
int file_read(const char *path, size_t limit, Buffer *contents, HoistError *error);

#endif

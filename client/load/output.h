/* The files that reports go to. A path may be a link, a pipe or a device, and "-" is standard
 * output. */
#ifndef CLIENT_LOAD_OUTPUT_H
#define CLIENT_LOAD_OUTPUT_H

#include <hoist/base.h>

#include "shared/base/buffer.h"

/* Whether writing to one path would change what the other holds, however they are spelled, and
 * whether or not the file exists yet. Devices, such as /dev/null, hold nothing. */
bool output_is_same_file(const char *path, const char *other);

bool output_is_standard(const char *path);

/* Finds a path that cannot be written, and changes nothing. */
int output_check(const char *path, HoistError *error);

/* Replaces a file whole or not at all, and keeps its mode and any symbolic link to it. */
int output_write(const char *path, const Buffer *contents, HoistError *error);

#endif

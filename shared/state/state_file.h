/* Where Hoist keeps what it remembers for a user: hoist/ in $XDG_STATE_HOME or ~/.local/state. */
#ifndef SHARED_STATE_STATE_FILE_H
#define SHARED_STATE_STATE_FILE_H

#include <hoist/base.h>

#include "shared/base/buffer.h"

/* Appends the path of the file `name` there, and makes its folders, private to the user. */
int state_file_path(const char *name, Buffer *path, HoistError *error);

#endif

/* Where a server keeps its key when no option says. */
#ifndef AUTH_DEFAULT_KEY_H
#define AUTH_DEFAULT_KEY_H

#include "auth/key_file.h"

/* Loads hoist/server.key in $XDG_STATE_HOME or ~/.local/state, and makes the folders for it. */
int default_key_load(uint8_t secret[KEY_FILE_KEY_SIZE], HoistError *error);

#endif

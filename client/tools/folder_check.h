/* `hoist map check FOLDER`: loads a folder as a server does, and reports on every map and door. */
#ifndef CLIENT_TOOLS_FOLDER_CHECK_H
#define CLIENT_TOOLS_FOLDER_CHECK_H

#include "shared/maps/catalog/catalog.h"

/* Returns an exit status. */
int folder_check(const Usage *usage, const char *folder, HoistMapOptions options, bool as_json);

#endif

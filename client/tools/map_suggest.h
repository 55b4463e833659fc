/* `hoist map check --suggest`: prints a meanings file to start from, for a map or a folder. */
#ifndef CLIENT_TOOLS_MAP_SUGGEST_H
#define CLIENT_TOOLS_MAP_SUGGEST_H

#include "shared/maps/catalog/catalog.h"

/* Returns an exit status. A map that is refused is no failure, if there is something to suggest. */
int map_suggest(const Usage *usage, const char *source, HoistMapOptions options);

#endif

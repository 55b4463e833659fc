/* Finds and reads the meanings file for a map. */
#ifndef SHARED_MAPS_TILED_MEANINGS_LOAD_H
#define SHARED_MAPS_TILED_MEANINGS_LOAD_H

#include "shared/maps/meanings/rules.h"

/* Reads the file that the options name, or else the one beside `map_path`, if there is one. With a
 * NULL `map_path` none is sought. `rules` starts as all zeros. Free it however things went. */
int meanings_load(Rules *rules, const char *map_path, const HoistMapOptions *options,
                  HoistError *error);

#endif

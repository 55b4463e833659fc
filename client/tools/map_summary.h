/* Says what a map holds, for a person or as JSON. */
#ifndef CLIENT_TOOLS_MAP_SUMMARY_H
#define CLIENT_TOOLS_MAP_SUMMARY_H

#include <hoist/map.h>

#include "shared/json/json_output.h"

/* Adds indented lines. */
void map_summary_write(Buffer *out, const HoistMap *map);

/* An object of the title, the size and the counts, or NULL if memory ran out. */
json_t *map_summary_json(const HoistMap *map);

#endif

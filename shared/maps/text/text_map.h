/* Reads a map in the text format, which docs/maps.md describes, with libc alone. */
#ifndef SHARED_MAPS_TEXT_TEXT_MAP_H
#define SHARED_MAPS_TEXT_TEXT_MAP_H

#include <hoist/map.h>

/* As hoist_map_parse, whatever the path's extension. */
HoistMap *text_map_parse(const char *path, const void *data, size_t size,
                         const HoistMapOptions *options, HoistError *error);

#endif

/* `hoist map show --svg`: gathers a map's images and route, and writes the drawing. */
#ifndef CLIENT_TOOLS_MAP_SVG_H
#define CLIENT_TOOLS_MAP_SVG_H

#include "client/tools/solve_run.h"

typedef struct SvgOptions {
    const char *path; /* "-" is standard output */
    bool route, no_images;
    SolveOptions solve;
} SvgOptions;

/* `source` and `reading` are what the map was opened with. */
int map_svg_write(const HoistMap *map, const char *source, const HoistMapOptions *reading,
                  const SvgOptions *options, HoistError *error);

#endif

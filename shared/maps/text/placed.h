/* Reads the sections of a text map that place things with `at`. The builder has its grid. */
#ifndef SHARED_MAPS_TEXT_PLACED_H
#define SHARED_MAPS_TEXT_PLACED_H

#include "shared/maps/level/platform_names.h"
#include "shared/maps/text/outline.h"

int placed_read_platform(MapBuilder *builder, const Section *section);
int placed_read_zone(MapBuilder *builder, const Section *section);
int placed_read_slope(MapBuilder *builder, const Section *section);
int placed_read_switch(MapBuilder *builder, const Section *section, PlatformNames *names);

#endif

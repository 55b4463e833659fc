/* Reads the keys that say what a switch does, which text maps and Tiled's properties share. */
#ifndef SHARED_MAPS_LEVEL_SWITCH_KEYS_H
#define SHARED_MAPS_LEVEL_SWITCH_KEYS_H

#include "shared/map/builder.h"

/* Sets `does` or `mode` from its text. */
int switch_set(const MapBuilder *builder, HoistSwitch *item, Place place, const char *key,
               const char *value);

#endif

/* Finds the platforms that a switch names. Names match as those of keys do. */
#ifndef SHARED_MAPS_LEVEL_PLATFORM_NAMES_H
#define SHARED_MAPS_LEVEL_PLATFORM_NAMES_H

#include "shared/maps/level/value.h"

typedef struct PlatformNames {
    const MapBuilder *builder;
    struct NamedPlatform *sorted; /* by name */
    size_t count;                 /* of `sorted` */
    bool *chosen;                 /* for each of the map's platforms */
    uint16_t *indexes;            /* of those that were chosen */
} PlatformNames;

/* The builder has all of its platforms. `aliases`, unless NULL, has a second name or NULL for
 * each. Call platform_names_end, however things went. */
int platform_names_begin(PlatformNames *names, const MapBuilder *builder,
                         const char *const *aliases);
void platform_names_end(PlatformNames *names);

/* Reads names with commas between, and gives the switch every platform that has one of them. Its
 * list lasts until the next call. A name that no platform has is refused, with a suggestion. */
void platform_names_read(PlatformNames *names, Value *in, HoistSwitch *item);

#endif

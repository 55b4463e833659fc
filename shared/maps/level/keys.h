/* Reads the keys of physics and of doors, which text maps and Tiled's properties share. */
#ifndef SHARED_MAPS_LEVEL_KEYS_H
#define SHARED_MAPS_LEVEL_KEYS_H

#include "shared/map/builder.h"
#include "shared/map/defaults.h"

/* The keys' names, ended by NULL. */
extern const char *const physics_keys[];

/* Whether one of them is about more than size, running and jumping. */
bool physics_key_is_optional(const char *key);

/* Sets one of physics_keys from its text. Pass the result to builder_set_tuning. */
int physics_set(MapBuilder *builder, HoistTuning *tuning, Place place, const char *key,
                const char *value);

/* Splits a door's `to`, "MAP [DOOR]", into the names that its object takes. */
enum { DOOR_NAME_CAPACITY = 256 };

typedef struct DoorTarget {
    char map[DOOR_NAME_CAPACITY], door[DOOR_NAME_CAPACITY];
} DoorTarget;

int door_target_parse(MapBuilder *builder, Place place, const char *value, DoorTarget *target);

#endif

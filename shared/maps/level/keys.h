/* The keys of platforms and of physics, which text maps and Tiled's properties share. A key's
 * name matches in any case, with or without its underscores, spaces or dashes. */
#ifndef SHARED_MAPS_LEVEL_KEYS_H
#define SHARED_MAPS_LEVEL_KEYS_H

#include "shared/map/builder.h"
#include "shared/sim/bounds.h"

/* Lists of the keys' names, ended by NULL. */
extern const char *const platform_keys[];
extern const char *const physics_keys[];

/* The index of `name` in a list ended by NULL, or -1. */
int key_find(const char *const *keys, const char *name);

/* The key that `name` is most like. `likely`, unless NULL, says if it looks like a slip for it. */
const char *key_nearest(const char *const *keys, const char *name, bool *likely);

typedef struct Advice {
    char text[256];
} Advice;

/* Ends a message about a wrong `name`: " (did you mean 'size'?)", or else all that would do. */
Advice key_advice(const char *const *keys, const char *name);

/* The tuning of a map with tiles of this size and no physics keys. */
HoistTuning physics_defaults(HoistUnits tile_w, HoistUnits tile_h);

/* Sets one of physics_keys from its text. Pass the result to builder_set_tuning. */
int physics_set(MapBuilder *builder, HoistTuning *tuning, Place place, const char *key,
                const char *value);

typedef enum Direction {
    DIRECTION_NONE,
    DIRECTION_UP,
    DIRECTION_DOWN,
    DIRECTION_LEFT,
    DIRECTION_RIGHT
} Direction;

/* In place of a colour: the platform takes the usual one for its kind. */
enum { PLATFORM_COLOR_UNSET = 0x1000000 };

/* A type of platform, as its keys describe it. A reader may also set the fields itself. */
typedef struct PlatformType {
    PlatformData data; /* all but its points and head start */
    Direction direction;
    bool has_speed; /* it was given one, if only 0 */
    bool has_range;
    Point low, high; /* the range, from its start; only the direction's axis counts */
    Point *path;     /* waypoints, from its start */
    size_t path_count, path_capacity;
    Place route_place; /* of its range or path */
} PlatformType;

/* A still cloud of one tile by half a tile. The builder has its grid, and `name` is borrowed. */
PlatformType platform_type_defaults(const MapBuilder *builder, const char *name);

/* Sets one of platform_keys from its text: kind, size, speed, direction, range, path, loop, wait,
 * phase, ease, crumble or color. */
int platform_type_set(MapBuilder *builder, PlatformType *type, Place place, const char *key,
                      const char *value);

/* Adds a waypoint to its path. A path that does not begin at (0, 0) is given that point first. */
int platform_type_add_point(MapBuilder *builder, PlatformType *type, Place place, Point offset);

/* Whether it has some of a route, and will stand still only because its speed was left out. */
bool platform_type_lacks_speed(const PlatformType *type);

/* How far its range or path takes it from its start, each way. */
Bounds platform_type_travel(const PlatformType *type);

/* Adds a platform of this type to the map, with its top-left corner at `start`. */
int platform_type_place(MapBuilder *builder, const PlatformType *type, Place place, Point start);

void platform_type_free(PlatformType *type);

/* Splits a door's `to`, "MAP [DOOR]", into the names that its object takes. */
enum { DOOR_NAME_CAPACITY = 256 };

typedef struct DoorTarget {
    char map[DOOR_NAME_CAPACITY], door[DOOR_NAME_CAPACITY];
} DoorTarget;

int door_target_parse(MapBuilder *builder, Place place, const char *value, DoorTarget *target);

#endif

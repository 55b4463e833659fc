#include "shared/maps/level/keys.h"

#include <string.h>

#include "shared/base/text.h"
#include "shared/maps/level/key_names.h"
#include "shared/maps/level/value.h"
#include "shared/sim/limits.h"

enum { KEY_BODY, KEY_RUN_SPEED, KEY_JUMP_SPEED, KEY_GRAVITY, KEY_MAX_FALL };

const char *const physics_keys[] = {"body", "run_speed", "jump_speed", "gravity", "max_fall", NULL};

/* Scales a number of pixels on a map of 16 px tiles. */
static HoistUnits scaled(int64_t pixels, HoistUnits tile)
{
    return (HoistUnits)((pixels * tile + 8) / 16);
}

HoistTuning physics_defaults(HoistUnits tile_w, HoistUnits tile_h)
{
    return (HoistTuning){
        .body_w = scaled(12, tile_w),
        .body_h = scaled(14, tile_h),
        .run_speed = scaled(120, tile_w),
        .jump_speed = scaled(420, tile_h),
        .gravity = scaled(1440, tile_h),
        .max_fall = scaled(600, tile_h),
    };
}

int physics_set(MapBuilder *builder, HoistTuning *tuning, Place place, const char *key,
                const char *value)
{
    static const char *const examples[] = {"12 14", "120", "420", "1440", "600"};
    static const Quantity size = {HOIST_PIXEL, 1, LIMIT_BODY_SIZE, "pixels"};
    static const Quantity speed = {HOIST_PIXEL, 0, LIMIT_SPEED, "pixels a second"};
    static const Quantity pull = {HOIST_PIXEL, 0, LIMIT_GRAVITY, "pixels a second, a second"};
    int index = key_find(physics_keys, key);
    if (index < 0) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT, "unknown key '%.40s'%s", key,
                            key_advice(physics_keys, key).text);
    }
    Value in = value_begin(builder, place, physics_keys[index], value, examples[index]);
    switch (index) {
    case KEY_BODY:
        tuning->body_w = value_number(&in, size);
        tuning->body_h = value_number(&in, size);
        break;
    case KEY_RUN_SPEED:
        tuning->run_speed = value_number(&in, speed);
        break;
    case KEY_JUMP_SPEED:
        tuning->jump_speed = value_number(&in, speed);
        break;
    case KEY_GRAVITY:
        tuning->gravity = value_number(&in, pull);
        break;
    default:
        tuning->max_fall = value_number(&in, speed);
    }
    return value_end(&in);
}

/* The length of `text` up to `end`, less the spaces before that. */
static size_t trimmed_length(const char *text, size_t end)
{
    while (end > 0 && (text[end - 1] == ' ' || text[end - 1] == '\t')) {
        end--;
    }
    return end;
}

int door_target_parse(MapBuilder *builder, Place place, const char *value, DoorTarget *target)
{
    /* Quotes let a map's name have spaces in it. */
    const char *map = value + strspn(value, " \t");
    bool quoted = *map == '"';
    map += quoted;
    size_t map_length = strcspn(map, quoted ? "\"" : " \t");
    const char *door = map + map_length;
    if (map_length == 0 || (quoted && *door != '"')) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT,
                            "to needs a map's name; write it as in 'to = cave' or 'to = cave 2'");
    }
    door += quoted;
    door += strspn(door, " \t");
    size_t door_length = trimmed_length(door, strlen(door));
    if (MAX(map_length, door_length) >= DOOR_NAME_CAPACITY) {
        return builder_fail(builder, place, HOIST_ERROR_LIMIT,
                            "a name in 'to' is past the limit of %d bytes", DOOR_NAME_CAPACITY - 1);
    }
    text_copy_sized(target->map, sizeof target->map, map, map_length);
    text_copy_sized(target->door, sizeof target->door, door, door_length);
    return HOIST_OK;
}

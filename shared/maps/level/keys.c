#include "shared/maps/level/keys.h"

#include <string.h>

#include "shared/base/text.h"
#include "shared/maps/level/key_names.h"
#include "shared/maps/level/value.h"
#include "shared/sim/limits.h"

typedef enum PhysicsKey {
    KEY_BODY,
    KEY_RUN_SPEED,
    KEY_JUMP_SPEED,
    KEY_GRAVITY,
    KEY_MAX_FALL,
    KEY_BODIES,
    KEY_MAX_SLOPE,
    KEY_STEP_UP,
    KEY_CLIMB_SPEED,
    KEY_PUSH_SPEED,
    KEY_AIR_JUMPS,
    KEY_WALL_SLIDE,
    KEY_WALL_JUMP,
    KEY_DASH
} PhysicsKey;

const char *const physics_keys[] = {"body",        "run_speed",  "jump_speed", "gravity",
                                    "max_fall",    "bodies",     "max_slope",  "step_up",
                                    "climb_speed", "push_speed", "air_jumps",  "wall_slide",
                                    "wall_jump",   "dash",       NULL};

static const char *const examples[] = {"12 14", "120", "420", "1440", "600", "collide", "50",
                                       "4",     "60",  "60",  "1",    "90",  "150 380", "360 0.15"};

static const Quantity speed = {HOIST_PIXEL, 0, LIMIT_SPEED, "pixels a second"};

/* The moves that may be `off`. That is stored as 0, so a move that is on cannot have it. */
static void read_move(HoistTuning *tuning, PhysicsKey key, Value *in)
{
    static const Quantity some_speed = {HOIST_PIXEL, 1, LIMIT_SPEED, "pixels a second"};
    static const Quantity some_time = {HOIST_TICK_RATE, 1, LIMIT_DASH_TICKS, "seconds"};
    bool off = value_is_off(in);
    if (key == KEY_WALL_SLIDE) {
        tuning->wall_slide = off ? 0 : value_number(in, some_speed);
    } else if (key == KEY_WALL_JUMP) {
        tuning->wall_jump_x = off ? 0 : value_number(in, speed);
        tuning->wall_jump_y = off ? 0 : value_number(in, some_speed);
    } else {
        tuning->dash_speed = off ? 0 : value_number(in, some_speed);
        tuning->dash_ticks = off ? 0 : value_number(in, some_time);
    }
}

static void read_key(HoistTuning *tuning, PhysicsKey key, Value *in)
{
    static const char *const contacts[] = {"pass", "collide", NULL};
    static const Quantity size = {HOIST_PIXEL, 1, LIMIT_BODY_SIZE, "pixels"};
    static const Quantity pull = {HOIST_PIXEL, 0, LIMIT_GRAVITY, "pixels a second, a second"};
    static const Quantity angle = {HOIST_DEGREE, 0, LIMIT_MAX_SLOPE, "degrees"};
    static const Quantity step = {HOIST_PIXEL, 0, LIMIT_STEP_UP, "pixels"};
    switch (key) {
    case KEY_BODY:
        tuning->body_w = value_number(in, size);
        tuning->body_h = value_number(in, size);
        break;
    case KEY_RUN_SPEED:
        tuning->run_speed = value_number(in, speed);
        break;
    case KEY_JUMP_SPEED:
        tuning->jump_speed = value_number(in, speed);
        break;
    case KEY_GRAVITY:
        tuning->gravity = value_number(in, pull);
        break;
    case KEY_MAX_FALL:
        tuning->max_fall = value_number(in, speed);
        break;
    case KEY_BODIES:
        tuning->bodies_collide = value_choice(in, contacts) == 1;
        break;
    case KEY_MAX_SLOPE:
        tuning->max_slope = value_number(in, angle);
        break;
    case KEY_STEP_UP:
        tuning->step_up = value_number(in, step);
        break;
    case KEY_CLIMB_SPEED:
        tuning->climb_speed = value_number(in, speed);
        break;
    case KEY_PUSH_SPEED:
        tuning->push_speed = value_number(in, speed);
        break;
    case KEY_AIR_JUMPS:
        tuning->air_jumps = value_count(in, LIMIT_AIR_JUMPS, "jumps");
        break;
    case KEY_WALL_SLIDE:
    case KEY_WALL_JUMP:
    case KEY_DASH:
        read_move(tuning, key, in);
        break;
    }
}

bool physics_key_is_optional(const char *key)
{
    return key_find(physics_keys, key) > KEY_MAX_FALL;
}

int physics_set(MapBuilder *builder, HoistTuning *tuning, Place place, const char *key,
                const char *value)
{
    Value in;
    int index = value_begin_key(&in, builder, place, (KeyList){physics_keys, examples}, key, value);
    if (index >= 0) {
        read_key(tuning, (PhysicsKey)index, &in);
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

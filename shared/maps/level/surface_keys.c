#include "shared/maps/level/surface_keys.h"

#include "shared/maps/level/key_names.h"
#include "shared/maps/level/value.h"
#include "shared/sim/limits.h"

enum { KEY_BOUNCE, KEY_BELT, KEY_GRIP };

int material_set(const MapBuilder *builder, HoistMaterial *material, Place place, const char *key,
                 const char *value)
{
    static const char *const names[] = {MATERIAL_KEYS, NULL};
    static const char *const examples[] = {"600", "-60", "0.2"};
    static const Quantity speed = {HOIST_PIXEL, 0, LIMIT_SPEED, "pixels a second"};
    static const Quantity velocity = {HOIST_PIXEL, -LIMIT_SPEED, LIMIT_SPEED, "pixels a second"};
    static const Quantity share = {HOIST_FULL_GRIP, LIMIT_GRIP_MIN, HOIST_FULL_GRIP,
                                   "for ordinary ground"};
    Value in;
    int index = value_begin_key(&in, builder, place, (KeyList){names, examples}, key, value);
    if (index == KEY_BOUNCE) {
        material->bounce = value_number(&in, speed);
    } else if (index == KEY_BELT) {
        material->belt = value_number(&in, velocity);
    } else if (index == KEY_GRIP) {
        material->grip = value_number(&in, share);
    }
    return value_end(&in);
}

int surface_set(const MapBuilder *builder, Surface *surface, Place place, const char *key,
                const char *value)
{
    static const char *const kinds[] = {"solid", "one-way", "hazard", NULL};
    static const uint8_t flags[] = {HOIST_TILE_SOLID, HOIST_TILE_ONE_WAY, HOIST_TILE_HAZARD};
    if (key_compare(key, "kind") != 0) {
        return material_set(builder, &surface->material, place, key, value);
    }
    Value in = value_begin(builder, place, "kind", value, "one-way");
    surface->flags = flags[value_choice(&in, kinds)];
    return value_end(&in);
}

void surface_check(const MapBuilder *builder, const Surface *surface, Place place)
{
    if (surface->flags == HOIST_TILE_HAZARD &&
        !materials_equal(surface->material, ORDINARY_MATERIAL)) {
        builder_warn(builder, place,
                     "nothing stands on a hazard, so its bounce, belt and grip have no effect");
    }
}

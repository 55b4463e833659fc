#include "shared/maps/text/placed.h"

#include "shared/maps/level/key_names.h"
#include "shared/maps/level/platform_keys.h"
#include "shared/maps/level/polyline.h"
#include "shared/maps/level/switch_keys.h"
#include "shared/maps/text/section.h"
#include "shared/sim/limits.h"

static int put_platform(MapBuilder *builder, const void *subject, Place place, Point corner)
{
    return platform_type_place(builder, subject, place, corner);
}

int placed_read_platform(MapBuilder *builder, const Section *section)
{
    const char *keys[SECTION_MAX_KEYS] = {AT};
    for (size_t i = 0; platform_keys[i]; i++) {
        keys[i + 1] = platform_keys[i];
    }
    PlatformType type = platform_type_defaults(builder, section->name);
    type.route_place = section->place;
    int status = section_check_keys(builder, section, keys);
    for (const Entry *entry = NULL; !status && (entry = section_next(section, entry));) {
        status = platform_type_set(builder, &type, entry->value_place, entry->key, entry->value);
    }
    if (!status) {
        status = section_place_copies(builder, section, put_platform, &type);
    }
    if (!status && platform_type_lacks_speed(&type)) {
        builder_warn(builder, section->place,
                     "platform '%s' has a route but no speed, so it stands still", section->name);
    }
    platform_type_free(&type);
    return status;
}

static int put_zone(MapBuilder *builder, const void *subject, Place place, Point corner)
{
    ObjectData zone = *(const ObjectData *)subject;
    zone.info.box.x = corner.x;
    zone.info.box.y = corner.y;
    return builder_add_object(builder, place, &zone);
}

int placed_read_zone(MapBuilder *builder, const Section *section)
{
    static const char *const keys[] = {"size", AT, NULL};
    ObjectData zone = {.info = {.role = HOIST_ROLE_ZONE, .name = section->name}};
    int status = section_check_keys(builder, section, keys);
    if (!status) {
        status = section_box(builder, section, &zone.info.box);
    }
    return status ? status : section_place_copies(builder, section, put_zone, &zone);
}

/* What the keys of a [slope] say. */
typedef struct SlopeKeys {
    Point points[LIMIT_POINTS];
    size_t point_count;
    Place points_place;
    PolylineFill fill;
    Surface surface;
} SlopeKeys;

#define POINTS_EXAMPLE "0 0, 4 -2"

static int read_points(const MapBuilder *builder, const Entry *entry, SlopeKeys *slope)
{
    Value value = section_value(builder, entry, "points", POINTS_EXAMPLE);
    slope->points_place = entry->value_place;
    do {
        if (slope->point_count == LIMIT_POINTS) {
            return builder_fail(builder, value_place(&value), HOIST_ERROR_LIMIT,
                                "the slope is past the limit of %d points", LIMIT_POINTS);
        }
        slope->points[slope->point_count++] = value_position(&value);
    } while (value_next_item(&value));
    return value_end(&value);
}

static int read_slope_keys(const MapBuilder *builder, const Section *section, SlopeKeys *slope)
{
    static const char *const keys[] = {AT, "points", "fill", SURFACE_KEYS, NULL};
    static const char *const fills[] = {"below", "above", "none", NULL};
    int fill = 0;
    int status = section_check_keys(builder, section, keys);
    for (const Entry *entry = NULL; !status && (entry = section_next(section, entry));) {
        if (key_compare(entry->key, "points") == 0) {
            status = read_points(builder, entry, slope);
        } else if (key_compare(entry->key, "fill") == 0) {
            status = section_choice(builder, section, "fill", fills, &fill);
        } else {
            status =
                surface_set(builder, &slope->surface, entry->value_place, entry->key, entry->value);
        }
    }
    slope->fill = (PolylineFill)fill;
    if (!status && slope->fill == FILL_ABOVE && slope->surface.flags == HOIST_TILE_ONE_WAY) {
        return builder_fail(builder, section_find(section, "fill")->value_place, HOIST_ERROR_FORMAT,
                            "a one-way slope stops nothing from below, so it cannot be a ceiling");
    }
    return status;
}

static int put_slope(MapBuilder *builder, const void *subject, Place place, Point corner)
{
    return polyline_place(builder, subject, place, corner);
}

int placed_read_slope(MapBuilder *builder, const Section *section)
{
    SlopeKeys slope = {.points_place = section->place, .surface = ORDINARY_SURFACE};
    Polyline line;
    int status = read_slope_keys(builder, section, &slope);
    if (status) {
        return status;
    }
    if (!polyline_create(&line, slope.points, slope.point_count, slope.fill, slope.surface)) {
        return out_of_memory(builder->error);
    }
    surface_check(builder, &slope.surface, section->place);
    status = line.piece_count > 0
                 ? section_place_copies(builder, section, put_slope, &line)
                 : builder_fail(builder, slope.points_place, HOIST_ERROR_FORMAT,
                                "a slope needs two or more points, in different columns, as in "
                                "'points = " POINTS_EXAMPLE "'");
    polyline_free(&line);
    return status;
}

static int put_switch(MapBuilder *builder, const void *subject, Place place, Point corner)
{
    HoistSwitch item = *(const HoistSwitch *)subject;
    item.box.x = corner.x;
    item.box.y = corner.y;
    return builder_add_switch(builder, place, &item);
}

static int read_switch_platforms(const MapBuilder *builder, const Section *section,
                                 PlatformNames *names, HoistSwitch *item)
{
    const Entry *entry = section_find(section, "platforms");
    if (item->action == HOIST_SWITCH_RESETS) {
        if (entry) {
            builder_warn(builder, entry->key_place,
                         "platforms is ignored, because this switch only resets the crates");
        }
        return HOIST_OK;
    }
    if (!entry) {
        return builder_fail(builder, section->place, HOIST_ERROR_FORMAT,
                            "this switch names no platform: give it some, as in "
                            "'platforms = gate, lift'");
    }
    Value value = section_value(builder, entry, "platforms", "gate, lift");
    platform_names_read(names, &value, item);
    return value_end(&value);
}

int placed_read_switch(MapBuilder *builder, const Section *section, PlatformNames *names)
{
    static const char *const keys[] = {AT, "size", "platforms", "does", "mode", NULL};
    static const char *const choices[] = {"does", "mode"};
    HoistSwitch item = {.name = section->name};
    int status = section_check_keys(builder, section, keys);
    for (size_t i = 0; !status && i < COUNT_OF(choices); i++) {
        const Entry *entry = section_find(section, choices[i]);
        if (entry) {
            status = switch_set(builder, &item, entry->value_place, entry->key, entry->value);
        }
    }
    if (!status) {
        status = section_box(builder, section, &item.box);
    }
    if (!status) {
        status = read_switch_platforms(builder, section, names, &item);
    }
    return status ? status : section_place_copies(builder, section, put_switch, &item);
}

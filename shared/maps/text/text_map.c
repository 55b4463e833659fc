#include "shared/maps/text/text_map.h"

#include <inttypes.h>
#include <string.h>

#include "shared/base/buffer.h"
#include "shared/maps/level/key_names.h"
#include "shared/maps/level/keys.h"
#include "shared/maps/level/level.h"
#include "shared/maps/level/platform_keys.h"
#include "shared/maps/level/value.h"
#include "shared/maps/text/text_grid.h"
#include "shared/sim/limits.h"

enum { DEFAULT_TILE = 16 * HOIST_PIXEL, MAX_KEYS = 16 };

/* The key that places a platform or zone. It alone may be given more than once. */
#define AT "at"

typedef struct Reader {
    MapBuilder builder;
    Outline outline;
    TextDoor doors[DOOR_DIGITS];
} Reader;

/* Puts one copy of what a section describes at `corner`. */
typedef int Placer(MapBuilder *builder, const void *subject, Place place, Point corner);

static const Entry *entry_at(const Reader *reader, const Section *section, size_t index)
{
    return &reader->outline.entries[section->first_entry + index];
}

static bool has_key(const Entry *entry, const char *key)
{
    return key_find((const char *const[]){key, NULL}, entry->key) == 0;
}

static const Entry *find_entry(const Reader *reader, const Section *section, const char *key)
{
    for (size_t i = 0; section && i < section->entry_count; i++) {
        if (has_key(entry_at(reader, section, i), key)) {
            return entry_at(reader, section, i);
        }
    }
    return NULL;
}

static Value value_of(const Reader *reader, const Entry *entry, const char *key,
                      const char *example)
{
    return value_begin(&reader->builder, entry->value_place, key, entry->value, example);
}

/* Refuses a key that is not one of `keys`, and one that is given twice. */
static int check_keys(const Reader *reader, const Section *section, const char *const *keys)
{
    uint32_t lines[MAX_KEYS] = {0};
    for (size_t i = 0; section && i < section->entry_count; i++) {
        const Entry *entry = entry_at(reader, section, i);
        int key = key_find(keys, entry->key);
        if (key < 0) {
            return builder_fail(&reader->builder, entry->key_place, HOIST_ERROR_FORMAT,
                                "unknown key '%.40s'%s", entry->key,
                                key_advice(keys, entry->key).text);
        }
        if (lines[key] && !has_key(entry, AT)) {
            return builder_fail(&reader->builder, entry->key_place, HOIST_ERROR_FORMAT,
                                "%s is given twice: it was already set on line %" PRIu32, keys[key],
                                lines[key]);
        }
        lines[key] = entry->key_place.line;
    }
    return HOIST_OK;
}

/* Finds a section of which a map has one at most, and checks its keys. */
static int find_only(const Reader *reader, SectionKind kind, const char *const *keys,
                     const Section **found)
{
    *found = NULL;
    for (size_t i = 0; i < reader->outline.section_count; i++) {
        const Section *section = &reader->outline.sections[i];
        if (section->kind == kind && *found) {
            return builder_fail(&reader->builder, section->place, HOIST_ERROR_FORMAT,
                                "this section is given twice: the first is on line %" PRIu32,
                                (*found)->place.line);
        }
        *found = section->kind == kind ? section : *found;
    }
    return check_keys(reader, *found, keys);
}

static int read_tile_size(const Reader *reader, const Entry *entry, Point *tile)
{
    static const Quantity side = {HOIST_PIXEL, LIMIT_TILE_MIN, LIMIT_TILE_MAX, "pixels"};
    Value value = value_of(reader, entry, "tile", "16");
    tile->x = value_number(&value, side);
    tile->y = value_has_word(&value) ? value_number(&value, side) : tile->x;
    return value_end(&value);
}

static int read_map_section(Reader *reader)
{
    static const char *const keys[] = {"name", "tile", NULL};
    const Outline *outline = &reader->outline;
    const Section *section;
    int status = find_only(reader, SECTION_MAP, keys, &section);
    const Entry *title = find_entry(reader, section, "name");
    const Entry *tile_size = find_entry(reader, section, "tile");
    Point tile = {DEFAULT_TILE, DEFAULT_TILE};
    size_t columns = 0;
    if (!status && title) {
        status = builder_set_title(&reader->builder, title->value);
    }
    if (!status && tile_size) {
        status = read_tile_size(reader, tile_size, &tile);
    }
    if (!status) {
        status = text_grid_measure(&reader->builder, outline, &columns);
    }
    Place grid = outline->sections[outline->section_count - 1].place;
    return status ? status
                  : builder_set_grid(&reader->builder, grid, (int64_t)columns,
                                     (int64_t)outline->row_count, tile.x, tile.y);
}

static int read_physics(Reader *reader)
{
    MapBuilder *builder = &reader->builder;
    HoistTuning tuning = physics_defaults(builder->map->grid.tile_w, builder->map->grid.tile_h);
    const Section *section;
    int status = find_only(reader, SECTION_PHYSICS, physics_keys, &section);
    for (size_t i = 0; !status && section && i < section->entry_count; i++) {
        const Entry *entry = entry_at(reader, section, i);
        status = physics_set(builder, &tuning, entry->value_place, entry->key, entry->value);
    }
    const Entry *body = find_entry(reader, section, "body");
    return status ? status
                  : builder_set_tuning(builder, body ? body->value_place : NOWHERE, &tuning);
}

static int place_copies(Reader *reader, const Section *section, Placer *put, const void *subject)
{
    if (!find_entry(reader, section, AT)) {
        return builder_fail(&reader->builder, section->place, HOIST_ERROR_FORMAT,
                            "this section places nothing: give it a column and row, as in "
                            "'at = 4 2'");
    }
    int status = HOIST_OK;
    for (size_t i = 0; !status && i < section->entry_count; i++) {
        const Entry *entry = entry_at(reader, section, i);
        if (!has_key(entry, AT)) {
            continue;
        }
        Value value = value_of(reader, entry, AT, "4 2, 9 2");
        do {
            Place place = value_place(&value);
            Point corner = value_position(&value);
            if (!value.status) {
                value.status = put(&reader->builder, subject, place, corner);
            }
        } while (value_next_item(&value));
        status = value_end(&value);
    }
    return status;
}

static int put_platform(MapBuilder *builder, const void *subject, Place place, Point corner)
{
    return platform_type_place(builder, subject, place, corner);
}

static int read_platform(Reader *reader, const Section *section)
{
    const char *keys[MAX_KEYS] = {AT};
    for (size_t i = 0; platform_keys[i]; i++) {
        keys[i + 1] = platform_keys[i];
    }
    PlatformType type = platform_type_defaults(&reader->builder, section->name);
    type.route_place = section->place;
    int status = check_keys(reader, section, keys);
    for (size_t i = 0; !status && i < section->entry_count; i++) {
        const Entry *entry = entry_at(reader, section, i);
        if (!has_key(entry, AT)) {
            status = platform_type_set(&reader->builder, &type, entry->value_place, entry->key,
                                       entry->value);
        }
    }
    if (!status) {
        status = place_copies(reader, section, put_platform, &type);
    }
    if (!status && platform_type_lacks_speed(&type)) {
        builder_warn(&reader->builder, section->place,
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

static int read_zone(Reader *reader, const Section *section)
{
    static const char *const keys[] = {"size", AT, NULL};
    const HoistGrid *grid = &reader->builder.map->grid;
    const Entry *entry = find_entry(reader, section, "size");
    Point size = {grid->tile_w, grid->tile_h};
    int status = check_keys(reader, section, keys);
    if (!status && entry) {
        Value value = value_of(reader, entry, "size", "2 2");
        size = value_size(&value, LIMIT_EXTENT);
        status = value_end(&value);
    }
    ObjectData zone = {
        .info = {.role = HOIST_ROLE_ZONE, .box = {0, 0, size.x, size.y}, .name = section->name}};
    return status ? status : place_copies(reader, section, put_zone, &zone);
}

static int read_door(Reader *reader, const Section *section)
{
    static const char *const keys[] = {"to", NULL};
    MapBuilder *builder = &reader->builder;
    const char *name = section->name;
    if (name[0] < '0' || name[0] > '9' || name[1]) {
        return builder_fail(builder, section->place, HOIST_ERROR_FORMAT,
                            "a door is named by the digit that marks it in the grid, as in "
                            "[door 1]");
    }
    TextDoor *door = &reader->doors[name[0] - '0'];
    if (door->place.line) {
        return builder_fail(builder, section->place, HOIST_ERROR_FORMAT,
                            "door %s is given twice: the first is on line %" PRIu32, name,
                            door->place.line);
    }
    door->place = section->place;
    const Entry *to = find_entry(reader, section, "to");
    int status = check_keys(reader, section, keys);
    return status ? status
                  : door_target_parse(builder, to ? to->value_place : section->place,
                                      to ? to->value : "", &door->target);
}

static int read_grid(Reader *reader)
{
    int status = text_grid_read(&reader->builder, &reader->outline, reader->doors);
    for (int digit = 0; !status && digit < DOOR_DIGITS; digit++) {
        const TextDoor *door = &reader->doors[digit];
        if (door->place.line && !door->drawn) {
            builder_warn(&reader->builder, door->place,
                         "door %d is ignored, because the grid has no %d in it", digit, digit);
        }
    }
    return status;
}

static int read_section(Reader *reader, const Section *section)
{
    switch (section->kind) {
    case SECTION_PLATFORM:
        return read_platform(reader, section);
    case SECTION_ZONE:
        return read_zone(reader, section);
    case SECTION_DOOR:
        return read_door(reader, section);
    case SECTION_GRID:
        return read_grid(reader);
    default:
        return HOIST_OK;
    }
}

/* [map] and [physics] are read first, wherever they are, since all else is measured in tiles. */
static int read_text(Reader *reader, Buffer *text)
{
    char empty[] = "";
    if (text->failed) {
        return out_of_memory(reader->builder.error);
    }
    int status = outline_read(&reader->outline, &reader->builder,
                              text->data ? (char *)text->data : empty, text->size);
    if (!status) {
        status = read_map_section(reader);
    }
    if (!status) {
        status = read_physics(reader);
    }
    for (size_t i = 0; !status && i < reader->outline.section_count; i++) {
        status = read_section(reader, &reader->outline.sections[i]);
    }
    return status;
}

HoistMap *text_map_parse(const char *path, const void *data, size_t size,
                         const HoistMapOptions *options, HoistError *error)
{
    Reader reader = {0};
    Buffer text = {0};
    int status = builder_begin(&reader.builder, path, options, error);
    if (!status) {
        buffer_append(&text, data, size);
        status = read_text(&reader, &text);
    }
    HoistMap *map = status ? NULL : level_finish(&reader.builder, SPAWN_AS_DRAWN);
    outline_free(&reader.outline);
    buffer_free(&text);
    builder_end(&reader.builder);
    return map;
}

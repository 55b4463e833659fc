#include "shared/maps/text/section.h"

#include <inttypes.h>

#include "shared/maps/level/key_names.h"
#include "shared/sim/limits.h"

static bool has_key(const Entry *entry, const char *key)
{
    return key_compare(entry->key, key) == 0;
}

const Entry *section_find(const Section *section, const char *key)
{
    for (size_t i = 0; section && i < section->entry_count; i++) {
        if (has_key(&section->entries[i], key)) {
            return &section->entries[i];
        }
    }
    return NULL;
}

const Entry *section_next(const Section *section, const Entry *entry)
{
    size_t next = entry ? (size_t)(entry - section->entries) + 1 : 0;
    for (; section && next < section->entry_count; next++) {
        if (!has_key(&section->entries[next], AT)) {
            return &section->entries[next];
        }
    }
    return NULL;
}

Value section_value(const MapBuilder *builder, const Entry *entry, const char *key,
                    const char *example)
{
    return value_begin(builder, entry->value_place, key, entry->value, example);
}

int section_check_keys(const MapBuilder *builder, const Section *section, const char *const *keys)
{
    uint32_t lines[SECTION_MAX_KEYS] = {0};
    for (size_t i = 0; section && i < section->entry_count; i++) {
        const Entry *entry = &section->entries[i];
        int key = key_find(keys, entry->key);
        if (key < 0) {
            return builder_fail(builder, entry->key_place, HOIST_ERROR_FORMAT,
                                "unknown key '%.40s'%s", entry->key,
                                key_advice(keys, entry->key).text);
        }
        if (lines[key] && !has_key(entry, AT)) {
            return builder_fail(builder, entry->key_place, HOIST_ERROR_FORMAT,
                                "%s is given twice: it was already set on line %" PRIu32, keys[key],
                                lines[key]);
        }
        lines[key] = entry->key_place.line;
    }
    return HOIST_OK;
}

int section_find_only(const MapBuilder *builder, const Outline *outline, SectionKind kind,
                      const char *const *keys, const Section **found)
{
    *found = NULL;
    for (size_t i = 0; i < outline->section_count; i++) {
        const Section *section = &outline->sections[i];
        if (section->kind == (int)kind && *found) {
            return builder_fail(builder, section->place, HOIST_ERROR_FORMAT,
                                "this section is given twice: the first is on line %" PRIu32,
                                (*found)->place.line);
        }
        *found = section->kind == (int)kind ? section : *found;
    }
    return section_check_keys(builder, *found, keys);
}

int section_choice(const MapBuilder *builder, const Section *section, const char *key,
                   const char *const *words, int *choice)
{
    const Entry *entry = section_find(section, key);
    *choice = 0;
    if (!entry) {
        return HOIST_OK;
    }
    Value value = section_value(builder, entry, key, words[1]);
    *choice = value_choice(&value, words);
    return value_end(&value);
}

int section_box(const MapBuilder *builder, const Section *section, HoistBox *box)
{
    const Entry *entry = section_find(section, "size");
    *box = (HoistBox){0, 0, builder->map->grid.tile_w, builder->map->grid.tile_h};
    if (!entry) {
        return HOIST_OK;
    }
    Value value = section_value(builder, entry, "size", "2 2");
    Point size = value_size(&value, LIMIT_EXTENT);
    *box = (HoistBox){0, 0, size.x, size.y};
    return value_end(&value);
}

static int place_list(MapBuilder *builder, const Entry *entry, Placer *put, const void *subject)
{
    Value value = section_value(builder, entry, AT, "4 2, 9 2");
    do {
        Place place = value_place(&value);
        Point corner = value_position(&value);
        if (!value.status) {
            value.status = put(builder, subject, place, corner);
        }
    } while (value_next_item(&value));
    return value_end(&value);
}

int section_place_copies(MapBuilder *builder, const Section *section, Placer *put,
                         const void *subject)
{
    if (!section_find(section, AT)) {
        return builder_fail(builder, section->place, HOIST_ERROR_FORMAT,
                            "this section places nothing: give it a column and row, as in "
                            "'at = 4 2'");
    }
    int status = HOIST_OK;
    for (size_t i = 0; !status && i < section->entry_count; i++) {
        if (has_key(&section->entries[i], AT)) {
            status = place_list(builder, &section->entries[i], put, subject);
        }
    }
    return status;
}

#include "shared/maps/text/text_map.h"

#include "shared/base/buffer.h"
#include "shared/maps/level/level.h"
#include "shared/maps/text/placed.h"
#include "shared/maps/text/section.h"
#include "shared/maps/text/text_grid.h"
#include "shared/sim/limits.h"

enum { DEFAULT_TILE = 16 * HOIST_PIXEL };

typedef struct Reader {
    MapBuilder builder;
    Outline outline;
    Legend legend;
} Reader;

static int read_tile_size(const MapBuilder *builder, const Entry *entry, Point *tile)
{
    static const Quantity side = {HOIST_PIXEL, LIMIT_TILE_MIN, LIMIT_TILE_MAX, "pixels"};
    Value value = section_value(builder, entry, "tile", "16");
    tile->x = value_number(&value, side);
    tile->y = value_has_word(&value) ? value_number(&value, side) : tile->x;
    return value_end(&value);
}

static int read_legend(Reader *reader)
{
    return legend_read(&reader->legend, &reader->builder, &reader->outline);
}

static int read_map_section(Reader *reader)
{
    static const char *const keys[] = {"name", "tile", NULL};
    MapBuilder *builder = &reader->builder;
    Outline *outline = &reader->outline;
    const Section *section;
    int status = section_find_only(builder, outline, SECTION_MAP, keys, &section);
    const Entry *title = section_find(section, "name");
    const Entry *tile_size = section_find(section, "tile");
    Point tile = {DEFAULT_TILE, DEFAULT_TILE};
    size_t columns = 0;
    if (!status && title) {
        status = builder_set_title(builder, title->value);
    }
    if (!status && tile_size) {
        status = read_tile_size(builder, tile_size, &tile);
    }
    if (!status) {
        status = text_grid_measure(builder, outline, &reader->legend, &columns);
    }
    Place grid = outline->sections[outline->section_count - 1].place;
    return status ? status
                  : builder_set_grid(builder, grid, (int64_t)columns, (int64_t)outline->row_count,
                                     tile.x, tile.y);
}

static int read_physics(Reader *reader)
{
    MapBuilder *builder = &reader->builder;
    HoistTuning tuning = physics_defaults(builder->map->grid.tile_w, builder->map->grid.tile_h);
    const Section *section;
    int status =
        section_find_only(builder, &reader->outline, SECTION_PHYSICS, physics_keys, &section);
    for (const Entry *entry = NULL; !status && (entry = section_next(section, entry));) {
        status = physics_set(builder, &tuning, entry->value_place, entry->key, entry->value);
    }
    const Entry *body = section_find(section, "body");
    return status ? status
                  : builder_set_tuning(builder, body ? body->value_place : NOWHERE, &tuning);
}

static int read_section(Reader *reader, const Section *section)
{
    switch (section->kind) {
    case SECTION_PLATFORM:
        return placed_read_platform(&reader->builder, section);
    case SECTION_ZONE:
        return placed_read_zone(&reader->builder, section);
    case SECTION_SLOPE:
        return placed_read_slope(&reader->builder, section);
    case SECTION_GRID:
        return text_grid_read(&reader->builder, &reader->outline, &reader->legend);
    default:
        return HOIST_OK;
    }
}

static int read_contents(Reader *reader)
{
    int status = HOIST_OK;
    for (size_t i = 0; !status && i < reader->outline.section_count; i++) {
        status = read_section(reader, &reader->outline.sections[i]);
    }
    return status;
}

static int read_switches(Reader *reader)
{
    PlatformNames names;
    int status = platform_names_begin(&names, &reader->builder, NULL);
    for (size_t i = 0; !status && i < reader->outline.section_count; i++) {
        const Section *section = &reader->outline.sections[i];
        if (section->kind == SECTION_SWITCH) {
            status = placed_read_switch(&reader->builder, section, &names);
        }
    }
    platform_names_end(&names);
    return status;
}

/* Sections may come in any order, so each kind is read after those that it depends on. */
static int read_text(Reader *reader, Buffer *text)
{
    static int (*const phases[])(Reader *) = {read_legend, read_map_section, read_physics,
                                              read_contents, read_switches};
    char empty[] = "";
    if (text->failed) {
        return out_of_memory(reader->builder.error);
    }
    int status = outline_read(&reader->outline, &reader->builder,
                              text->data ? (char *)text->data : empty, text->size);
    for (size_t i = 0; !status && i < COUNT_OF(phases); i++) {
        status = phases[i](reader);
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
    HoistMap *map = status ? NULL : level_finish(&reader.builder, PLACED_AS_DRAWN, NULL);
    outline_free(&reader.outline);
    buffer_free(&text);
    builder_end(&reader.builder);
    return map;
}

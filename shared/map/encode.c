/* Writes a compiled map. Equal maps give equal bytes. */
#include <string.h>

#include "shared/map/format.h"
#include "shared/sim/bytes.h"
#include "shared/sim/map_data.h"

static void put_text(ByteWriter *writer, const char *text)
{
    size_t length = strlen(text);
    bytes_put_uint(writer, length);
    bytes_put(writer, text, length);
}

static void put_size(ByteWriter *writer, int32_t size)
{
    bytes_put_uint(writer, (uint64_t)size);
}

static void put_box(ByteWriter *writer, HoistBox box)
{
    bytes_put_int(writer, box.x);
    bytes_put_int(writer, box.y);
    put_size(writer, box.w);
    put_size(writer, box.h);
}

static void put_title(ByteWriter *writer, const void *subject)
{
    const HoistMap *map = subject;
    put_text(writer, map->title);
}

static void put_grid(ByteWriter *writer, const void *subject)
{
    const HoistGrid *grid = subject;
    put_size(writer, grid->columns);
    put_size(writer, grid->rows);
    put_size(writer, grid->tile_w);
    put_size(writer, grid->tile_h);
    size_t count = (size_t)grid->columns * (size_t)grid->rows;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && grid->tiles[end] == grid->tiles[start]) {
            end++;
        }
        bytes_put_uint(writer, end - start);
        bytes_put_uint(writer, grid->tiles[start]);
    }
}

static void put_tuning(ByteWriter *writer, const void *subject)
{
    const HoistTuning *tuning = subject;
    put_size(writer, tuning->body_w);
    put_size(writer, tuning->body_h);
    put_size(writer, tuning->run_speed);
    put_size(writer, tuning->jump_speed);
    put_size(writer, tuning->gravity);
    put_size(writer, tuning->max_fall);
}

static void put_rects(ByteWriter *writer, const void *subject)
{
    const HoistMap *map = subject;
    for (size_t i = 0; i < map->rect_count; i++) {
        put_box(writer, map->rects[i].box);
        bytes_put_uint(writer, map->rects[i].flags);
    }
}

static void put_platform(ByteWriter *writer, const PlatformData *platform)
{
    put_text(writer, platform->info.name);
    put_size(writer, platform->info.w);
    put_size(writer, platform->info.h);
    bytes_put_uint(writer, platform->info.color);
    bytes_put_uint(writer, (platform->info.solid ? MAP_PLATFORM_SOLID : 0U) |
                               (platform->info.crumbles ? MAP_PLATFORM_CRUMBLES : 0U) |
                               (platform->loop ? MAP_PLATFORM_LOOPS : 0U) |
                               (platform->eased ? MAP_PLATFORM_EASED : 0U));
    put_size(writer, platform->speed);
    put_size(writer, platform->head_start);
    bytes_put_uint(writer, platform->phase);
    bytes_put_uint(writer, platform->wait);
    if (platform->info.crumbles) {
        bytes_put_uint(writer, platform->crumble_after);
        bytes_put_uint(writer, platform->crumble_for);
    }
    bytes_put_uint(writer, platform->point_count);
    for (size_t i = 0; i < platform->point_count; i++) {
        bytes_put_int(writer, platform->points[i].x);
        bytes_put_int(writer, platform->points[i].y);
    }
}

static void put_platforms(ByteWriter *writer, const void *subject)
{
    const HoistMap *map = subject;
    for (size_t i = 0; i < map->platform_count; i++) {
        put_platform(writer, &map->platforms[i]);
    }
}

static void put_object(ByteWriter *writer, const ObjectData *object)
{
    bytes_put_uint(writer, object->info.role);
    put_box(writer, object->info.box);
    put_text(writer, object->info.class_name);
    put_text(writer, object->info.name);
    put_text(writer, object->info.to_map);
    put_text(writer, object->info.to_door);
    bytes_put_uint(writer, object->property_count);
    for (size_t i = 0; i < object->property_count; i++) {
        put_text(writer, object->properties[i].name);
        put_text(writer, object->properties[i].value);
    }
}

static void put_objects(ByteWriter *writer, const void *subject)
{
    const HoistMap *map = subject;
    for (size_t i = 0; i < map->object_count; i++) {
        put_object(writer, &map->objects[i]);
    }
}

static void put_map(ByteWriter *writer, const HoistMap *map)
{
    bytes_put(writer, MAP_MAGIC, MAP_MAGIC_SIZE);
    bytes_put_uint(writer, MAP_FORMAT_VERSION);
    bytes_put_section(writer, MAP_SECTION_TITLE, put_title, map);
    bytes_put_section(writer, MAP_SECTION_GRID, put_grid, &map->grid);
    bytes_put_section(writer, MAP_SECTION_TUNING, put_tuning, &map->tuning);
    bytes_put_section(writer, MAP_SECTION_RECTS, put_rects, map);
    bytes_put_section(writer, MAP_SECTION_PLATFORMS, put_platforms, map);
    bytes_put_section(writer, MAP_SECTION_OBJECTS, put_objects, map);
}

size_t hoist_map_encode(const HoistMap *map, void *data, size_t capacity)
{
    ByteWriter writer = {.data = data, .capacity = data ? capacity : 0};
    put_map(&writer, map);
    return writer.size;
}

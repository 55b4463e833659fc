#include "shared/map/builder.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/buffer.h"
#include "shared/base/sized.h"
#include "shared/base/text.h"
#include "shared/map/arena.h"
#include "shared/map/checks.h"
#include "shared/sim/map_index.h"

int builder_begin(MapBuilder *builder, const char *path, const HoistMapOptions *options,
                  HoistError *error)
{
    *builder = (MapBuilder){.path = path ? path : "map", .error = error};
    if (!sized_copy(&builder->options, sizeof builder->options, options)) {
        return failure(error, HOIST_ERROR_ARGUMENT, "HoistMapOptions.size is not set");
    }
    builder->map = calloc(1, sizeof *builder->map);
    if (!builder->map) {
        return out_of_memory(error);
    }
    builder->map->title = "";
    return HOIST_OK;
}

static void *copy_into(Arena **arena, const void *data, size_t size)
{
    void *copy = arena_take(arena, size);
    return copy ? memcpy(copy, data, size) : NULL;
}

/* Replaces a string of the caller's with the map's own copy. Names are made plain. */
static int keep_text(MapBuilder *builder, Place place, const char **text, bool is_name)
{
    size_t length = *text ? strlen(*text) : 0;
    if (is_name && length > MAP_MAX_NAME) {
        return builder_fail(builder, place, HOIST_ERROR_LIMIT,
                            "the name '%.20s...' is past the limit of %d bytes", *text,
                            MAP_MAX_NAME);
    }
    builder->text_size += length;
    if (builder->text_size > MAP_MAX_TEXT) {
        return builder_fail(builder, place, HOIST_ERROR_LIMIT,
                            "the map is past the limit of %d bytes of names and properties",
                            MAP_MAX_TEXT);
    }
    if (length == 0) {
        *text = "";
        return HOIST_OK;
    }
    char *copy = copy_into(&builder->map->arena, *text, length + 1);
    if (!copy) {
        return out_of_memory(builder->error);
    }
    if (is_name) {
        text_copy(copy, length + 1, copy);
    }
    *text = copy;
    return HOIST_OK;
}

/* Notes where the item at `index` came from. */
static bool keep_place(MapBuilder *builder, Origins *origins, size_t index, Place place)
{
    if (!array_reserve(&origins->places, &origins->place_capacity, index + 1, sizeof place)) {
        return false;
    }
    origins->places[index] = place;
    if (!place.label) {
        return true;
    }
    char label[MAP_MAX_NAME];
    text_copy(label, sizeof label, place.label);
    origins->places[index].label = copy_into(&builder->labels, label, strlen(label) + 1);
    return origins->places[index].label != NULL;
}

int builder_set_title(MapBuilder *builder, const char *title)
{
    char cut[MAP_MAX_NAME + 1];
    text_copy(cut, sizeof cut, title);
    title = cut;
    int status = keep_text(builder, NOWHERE, &title, true);
    builder->map->title = status ? "" : title;
    return status;
}

int builder_set_grid(MapBuilder *builder, Place place, int64_t columns, int64_t rows,
                     int64_t tile_w, int64_t tile_h)
{
    int status = check_grid_limits(builder, place, columns, rows, tile_w, tile_h);
    if (status) {
        return status;
    }
    size_t count = (size_t)(columns * rows);
    builder->tiles = arena_take(&builder->map->arena, count);
    if (!builder->tiles) {
        return out_of_memory(builder->error);
    }
    memset(builder->tiles, 0, count);
    builder->grid_place = (Place){place.line, place.column};
    builder->map->grid = (HoistGrid){(int32_t)columns, (int32_t)rows, (HoistUnits)tile_w,
                                     (HoistUnits)tile_h, builder->tiles};
    return HOIST_OK;
}

int builder_set_tuning(MapBuilder *builder, Place place, const HoistTuning *tuning)
{
    int status = check_tuning_limits(builder, place, tuning);
    if (!status) {
        builder->map->tuning = *tuning;
    }
    return status;
}

int builder_add_rect(MapBuilder *builder, Place place, HoistRect rect)
{
    HoistMap *map = builder->map;
    int status = check_rect_limits(builder, place, rect);
    if (status) {
        return status;
    }
    if (!array_reserve(&map->rects, &builder->rect_capacity, map->rect_count + 1, sizeof rect)) {
        return out_of_memory(builder->error);
    }
    map->rects[map->rect_count++] = rect;
    return HOIST_OK;
}

int builder_add_platform(MapBuilder *builder, Place place, const PlatformData *platform)
{
    HoistMap *map = builder->map;
    PlatformData copy = *platform;
    int status = check_platform_limits(builder, place, platform);
    if (!status) {
        status = keep_text(builder, place, &copy.info.name, true);
    }
    if (status) {
        return status;
    }
    copy.info.color &= 0xffffff;
    copy.points = copy_into(&map->arena, platform->points, copy.point_count * sizeof(Point));
    if (!copy.points || !keep_place(builder, &builder->platforms, map->platform_count, place) ||
        !array_reserve(&map->platforms, &builder->platforms.item_capacity, map->platform_count + 1,
                       sizeof copy)) {
        return out_of_memory(builder->error);
    }
    builder->point_count += copy.point_count;
    map->platforms[map->platform_count++] = copy;
    return HOIST_OK;
}

/* Puts a property in its place in a sorted list, and returns the new length. */
static uint32_t insert_property(Property *list, uint32_t count, Property property)
{
    uint32_t at = count;
    while (at > 0 && strcmp(list[at - 1].name, property.name) > 0) {
        at--;
    }
    if (at > 0 && strcmp(list[at - 1].name, property.name) == 0) {
        list[at - 1] = property;
        return count;
    }
    memmove(list + at + 1, list + at, (count - at) * sizeof *list);
    list[at] = property;
    return count + 1;
}

static int keep_properties(MapBuilder *builder, Place place, ObjectData *object)
{
    Property *list = arena_take(&builder->map->arena, object->property_count * sizeof *list);
    if (!list) {
        return out_of_memory(builder->error);
    }
    uint32_t count = 0;
    for (size_t i = 0; i < object->property_count; i++) {
        Property property = object->properties[i];
        int status = keep_text(builder, place, &property.name, true);
        if (!status) {
            status = keep_text(builder, place, &property.value, false);
        }
        if (status) {
            return status;
        }
        count = insert_property(list, count, property);
    }
    object->properties = list;
    object->property_count = count;
    return HOIST_OK;
}

int builder_add_object(MapBuilder *builder, Place place, const ObjectData *object)
{
    HoistMap *map = builder->map;
    ObjectData copy = *object;
    const char **names[] = {&copy.info.class_name, &copy.info.name, &copy.info.to_map,
                            &copy.info.to_door};
    int status = check_object_limits(builder, place, object);
    for (size_t i = 0; !status && i < COUNT_OF(names); i++) {
        status = keep_text(builder, place, names[i], true);
    }
    if (!status) {
        status = keep_properties(builder, place, &copy);
    }
    if (status) {
        return status;
    }
    if (!keep_place(builder, &builder->objects, map->object_count, place) ||
        !array_reserve(&map->objects, &builder->objects.item_capacity, map->object_count + 1,
                       sizeof copy)) {
        return out_of_memory(builder->error);
    }
    map->objects[map->object_count++] = copy;
    return HOIST_OK;
}

bool builder_has_spawn(const MapBuilder *builder)
{
    for (size_t i = 0; i < builder->map->object_count; i++) {
        if (builder->map->objects[i].info.role == HOIST_ROLE_SPAWN) {
            return true;
        }
    }
    return false;
}

HoistMap *builder_finish(MapBuilder *builder)
{
    HoistMap *map = builder->map;
    const char *missing = !builder->tiles               ? "grid"
                          : !map->tuning.body_w         ? "tuning"
                          : !builder_has_spawn(builder) ? "spawn"
                                                        : NULL;
    if (missing) {
        builder_store_error(builder, NOWHERE, HOIST_ERROR_FORMAT, "the map has no %s", missing);
        return NULL;
    }
    map->index = map_index_create(map);
    if (!map->index) {
        out_of_memory(builder->error);
        return NULL;
    }
    builder->map = NULL;
    return map;
}

void builder_end(MapBuilder *builder)
{
    hoist_map_destroy(builder->map);
    free(builder->platforms.places);
    free(builder->objects.places);
    arena_free(builder->labels);
    *builder = (MapBuilder){0};
}

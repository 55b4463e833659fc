#include "shared/map/keep.h"

#include <string.h>

#include "shared/base/buffer.h"
#include "shared/base/text.h"
#include "shared/map/messages.h"

void *keep_bytes(Arena **arena, const void *data, size_t size)
{
    void *copy = arena_take(arena, size);
    return copy && size > 0 ? memcpy(copy, data, size) : copy;
}

int keep_text(MapBuilder *builder, Place place, const char **text, bool is_name)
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
    char *copy = keep_bytes(&builder->map->arena, *text, length + 1);
    if (!copy) {
        return out_of_memory(builder->error);
    }
    if (is_name) {
        text_copy(copy, length + 1, copy);
    }
    *text = copy;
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

int keep_properties(MapBuilder *builder, Place place, ObjectData *object)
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

bool keep_place(MapBuilder *builder, Origins *origins, size_t index, Place place)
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
    origins->places[index].label = keep_bytes(&builder->labels, label, strlen(label) + 1);
    return origins->places[index].label != NULL;
}

/* The public face of a compiled map. */
#include <stdlib.h>
#include <string.h>

#include "shared/map/arena.h"
#include "shared/sim/map_index.h"

void hoist_map_destroy(HoistMap *map)
{
    if (!map) {
        return;
    }
    if (map->index) {
        map_index_destroy(map->index);
    }
    arena_free(map->arena);
    free(map->rects);
    free(map->platforms);
    free(map->objects);
    free(map);
}

const char *hoist_map_title(const HoistMap *map)
{
    return map->title;
}

const HoistGrid *hoist_map_grid(const HoistMap *map)
{
    return &map->grid;
}

const HoistTuning *hoist_map_tuning(const HoistMap *map)
{
    return &map->tuning;
}

const HoistRect *hoist_map_rect(const HoistMap *map, size_t index)
{
    return index < map->rect_count ? &map->rects[index] : NULL;
}

const HoistPlatform *hoist_map_platform(const HoistMap *map, size_t index)
{
    return index < map->platform_count ? &map->platforms[index].info : NULL;
}

const HoistObject *hoist_map_object(const HoistMap *map, size_t index)
{
    return index < map->object_count ? &map->objects[index].info : NULL;
}

const char *hoist_map_property(const HoistMap *map, size_t index, const char *name)
{
    if (index >= map->object_count || !name) {
        return NULL;
    }
    const ObjectData *object = &map->objects[index];
    for (size_t i = 0; i < object->property_count; i++) {
        if (strcmp(object->properties[i].name, name) == 0) {
            return object->properties[i].value;
        }
    }
    return NULL;
}

#include "shared/map/materials.h"

#include <string.h>

#include "shared/base/buffer.h"
#include "shared/map/arena.h"
#include "shared/map/checks.h"

int materials_add(MapBuilder *builder, Place place, HoistMaterial material)
{
    HoistMap *map = builder->map;
    int status = check_material_limits(builder, place, material);
    if (status) {
        return status;
    }
    if (!array_reserve(&map->materials, &builder->material_capacity, map->material_count + 1,
                       sizeof material)) {
        return out_of_memory(builder->error);
    }
    map->materials[map->material_count++] = material;
    return HOIST_OK;
}

int materials_use(MapBuilder *builder, Place place, HoistMaterial material, uint16_t *index)
{
    for (*index = 0; *index <= builder->map->material_count; ++*index) {
        if (materials_equal(*map_material(builder->map, *index), material)) {
            return HOIST_OK;
        }
    }
    return materials_add(builder, place, material);
}

int materials_set_tiles(MapBuilder *builder, size_t first, size_t count, uint16_t index)
{
    HoistMap *map = builder->map;
    int status = check_material_index(builder, NOWHERE, index);
    if (status || (index == 0 && !builder->tile_materials)) {
        return status;
    }
    if (!builder->tile_materials) {
        size_t area = (size_t)map->grid.columns * (size_t)map->grid.rows;
        builder->tile_materials = arena_take(&map->arena, area);
        if (!builder->tile_materials) {
            return out_of_memory(builder->error);
        }
        map->tile_materials = memset(builder->tile_materials, 0, area);
    }
    memset(builder->tile_materials + first, index, count);
    return HOIST_OK;
}

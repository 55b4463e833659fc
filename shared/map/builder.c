#include "shared/map/builder.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/buffer.h"
#include "shared/base/sized.h"
#include "shared/base/text.h"
#include "shared/map/checks.h"
#include "shared/map/keep.h"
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

int builder_set_title(MapBuilder *builder, const char *title)
{
    char cut[MAP_MAX_NAME + 1];
    text_copy(cut, sizeof cut, title);
    if (title && strlen(title) > MAP_MAX_NAME) {
        builder_warn(builder, NOWHERE, "the title is cut to the limit of %d bytes", MAP_MAX_NAME);
    }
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

int builder_add_slope(MapBuilder *builder, Place place, HoistSlope slope)
{
    HoistMap *map = builder->map;
    int status = check_slope_limits(builder, place, &slope);
    if (status) {
        return status;
    }
    if (!keep_place(builder, &builder->slopes, map->slope_count, place) ||
        !array_reserve(&map->slopes, &builder->slopes.item_capacity, map->slope_count + 1,
                       sizeof slope)) {
        return out_of_memory(builder->error);
    }
    map->slopes[map->slope_count++] = slope;
    return HOIST_OK;
}

int builder_add_ladder(MapBuilder *builder, Place place, HoistBox box)
{
    HoistMap *map = builder->map;
    int status = check_ladder_limits(builder, place, box);
    if (status) {
        return status;
    }
    if (!array_reserve(&map->ladders, &builder->ladder_capacity, map->ladder_count + 1,
                       sizeof box)) {
        return out_of_memory(builder->error);
    }
    map->ladders[map->ladder_count++] = box;
    return HOIST_OK;
}

int builder_add_crate(MapBuilder *builder, Place place, HoistBox box)
{
    HoistMap *map = builder->map;
    int status = check_crate_limits(builder, place, box);
    if (status) {
        return status;
    }
    if (!keep_place(builder, &builder->crates, map->crate_count, place) ||
        !array_reserve(&map->crates, &builder->crates.item_capacity, map->crate_count + 1,
                       sizeof box)) {
        return out_of_memory(builder->error);
    }
    map->crates[map->crate_count++] = box;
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
    copy.points = keep_bytes(&map->arena, platform->points, copy.point_count * sizeof(Point));
    if (!copy.points || !keep_place(builder, &builder->platforms, map->platform_count, place) ||
        !array_reserve(&map->platforms, &builder->platforms.item_capacity, map->platform_count + 1,
                       sizeof copy)) {
        return out_of_memory(builder->error);
    }
    builder->point_count += copy.point_count;
    map->platforms[map->platform_count++] = copy;
    return HOIST_OK;
}

int builder_add_switch(MapBuilder *builder, Place place, const HoistSwitch *item)
{
    HoistMap *map = builder->map;
    HoistSwitch copy = *item;
    int status = check_switch_limits(builder, place, item);
    if (!status) {
        status = keep_text(builder, place, &copy.name, true);
    }
    if (status) {
        return status;
    }
    copy.platforms =
        keep_bytes(&map->arena, item->platforms, item->platform_count * sizeof *item->platforms);
    if (!copy.platforms || !keep_place(builder, &builder->switches, map->switch_count, place) ||
        !array_reserve(&map->switches, &builder->switches.item_capacity, map->switch_count + 1,
                       sizeof copy)) {
        return out_of_memory(builder->error);
    }
    builder->link_count += copy.platform_count;
    map->switches[map->switch_count++] = copy;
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
    free(builder->slopes.places);
    free(builder->crates.places);
    free(builder->platforms.places);
    free(builder->switches.places);
    free(builder->objects.places);
    arena_free(builder->labels);
    *builder = (MapBuilder){0};
}

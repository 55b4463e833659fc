#include "tests/maps/map_exercise.h"

#include <stdlib.h>
#include <string.h>

#include <hoist/world.h>

#include "shared/base/random.h"
#include "shared/sim/slope.h"
#include "shared/sim/terrain.h"
#include "tests/fuzz/require.h"

enum { BODIES = 3, TICKS = 40, VISIT_TICKS = 8 };

/* What the simulation takes on trust from the builder. */
static void require_trusted(const HoistMap *map)
{
    const HoistGrid *grid = &map->grid;
    for (size_t i = 0; map->tile_materials && i < (size_t)grid->columns * (size_t)grid->rows; i++) {
        require(map->tile_materials[i] <= map->material_count);
    }
    for (size_t i = 0; i < map->rect_count; i++) {
        require(hoist_map_material(map, map->rects[i].material));
    }
    for (size_t i = 0; i < map->platform_count; i++) {
        require(hoist_map_material(map, map->platforms[i].info.material));
    }
    for (size_t i = 0; i < map->slope_count; i++) {
        require(slope_is_valid(&map->slopes[i]));
        require(hoist_map_material(map, map->slopes[i].material));
    }
    for (size_t i = 0; i < map->crate_count; i++) {
        require(terrain_allows_box(map, map->crates[i]));
    }
    for (size_t i = 0; i < map->switch_count; i++) {
        for (size_t j = 0; j < map->switches[i].platform_count; j++) {
            require(hoist_map_platform(map, map->switches[i].platforms[j]));
        }
    }
}

/* One of the map's slopes, ladders, crates or switches, or an empty box if it has none of the kind
 * that was drawn. */
static HoistBox random_feature(const HoistMap *map, Random *random)
{
    uint64_t pick = random_next(random);
    switch (random_between(random, 0, 3)) {
    case 0:
        return map->slope_count ? bounds_box(slope_bounds(&map->slopes[pick % map->slope_count]))
                                : (HoistBox){0};
    case 1:
        return map->ladder_count ? map->ladders[pick % map->ladder_count] : (HoistBox){0};
    case 2:
        return map->crate_count ? map->crates[pick % map->crate_count] : (HoistBox){0};
    default:
        return map->switch_count ? map->switches[pick % map->switch_count].box : (HoistBox){0};
    }
}

/* The first body starts at a spawn, and the others at the first objects. They then hold buttons,
 * and now and then one is put on top of something that it might not reach in the time. */
static HoistCommand command_for(const HoistMap *map, int tick, Random *random)
{
    uint16_t body = (uint16_t)(tick % BODIES);
    if (tick < BODIES) {
        return (HoistCommand){HOIST_COMMAND_ADD_BODY, body, 0, tick - 1};
    }
    HoistBox box = tick % VISIT_TICKS == 0 ? random_feature(map, random) : (HoistBox){0};
    if (box.w > 0) {
        return (HoistCommand){HOIST_COMMAND_TELEPORT, body, box.x, box.y - map->tuning.body_h};
    }
    return (HoistCommand){HOIST_COMMAND_BUTTONS, body,
                          (int32_t)random_between(random, 0, HOIST_BUTTONS_ALL)};
}

static uint64_t play(const HoistMap *map)
{
    HoistWorld *world = hoist_world_create(map, NULL);
    Random random = {1};
    for (int tick = 0; tick < TICKS; tick++) {
        HoistCommand command = command_for(map, tick, &random);
        hoist_world_step(world, &command, 1, NULL, NULL);
    }
    uint64_t hash = hoist_world_hash(world);
    hoist_world_destroy(world);
    return hash;
}

void map_exercise(const HoistMap *map)
{
    require_trusted(map);
    size_t size = hoist_map_encode(map, NULL, 0);
    uint8_t *bytes = malloc(2 * size);
    if (!bytes) {
        abort();
    }
    hoist_map_encode(map, bytes, size);
    HoistMap *copy = hoist_map_decode(bytes, size, NULL);
    if (!copy || hoist_map_encode(copy, bytes + size, size) != size ||
        memcmp(bytes, bytes + size, size) != 0 || play(map) != play(copy)) {
        abort();
    }
    hoist_map_destroy(copy);
    free(bytes);
}

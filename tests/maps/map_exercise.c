#include "tests/maps/map_exercise.h"

#include <stdlib.h>
#include <string.h>

#include <hoist/world.h>

#include "shared/base/random.h"

enum { BODIES = 3, TICKS = 40 };

static uint64_t play(const HoistMap *map)
{
    HoistWorld *world = hoist_world_create(map, NULL);
    Random random = {1};
    for (int tick = 0; tick < TICKS; tick++) {
        /* The first body starts at a spawn, and the others at the first objects. */
        HoistCommand add = {HOIST_COMMAND_ADD_BODY, (uint16_t)tick, 0, tick - 1};
        HoistCommand press = {HOIST_COMMAND_BUTTONS, (uint16_t)(tick % BODIES),
                              (int32_t)random_between(&random, 0, 15)};
        hoist_world_step(world, tick < BODIES ? &add : &press, 1, NULL, NULL);
    }
    uint64_t hash = hoist_world_hash(world);
    hoist_world_destroy(world);
    return hash;
}

void map_exercise(const HoistMap *map)
{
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

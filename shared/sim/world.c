/* Makes, copies and reads worlds. */
#include "shared/sim/world.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/sized.h"
#include "shared/sim/body.h"
#include "shared/sim/body_kind.h"
#include "shared/sim/group.h"
#include "shared/sim/platform_set.h"
#include "shared/sim/platforms.h"
#include "shared/sim/switches.h"

static void add_crates(HoistWorld *world)
{
    const HoistMap *map = world->map;
    for (uint32_t i = map->crate_count; i-- > 0;) {
        Body *body = &world->bodies[world->body_count++];
        *body =
            (Body){.info = {.id = (uint16_t)(HOIST_MAX_BODIES - 1 - i), .facing = 1, .crate = true},
                   .checkpoint = map->crates[i]};
        body_reset(world, body);
    }
    bodies_drop_loads(world);
}

void world_clear(HoistWorld *world)
{
    world->tick = 0;
    world->next_spawn = 0;
    memset(world->vars, 0, sizeof world->vars);
    world->platform_state_count = 0;
    world->body_count = 0;
    switches_clear(world);
    add_crates(world);
}

HoistWorld *hoist_world_create(const HoistMap *map, const HoistRules *rules)
{
    /* Not calloc: pages that a small room never uses should never become resident. */
    HoistWorld *world = map ? malloc(sizeof *world) : NULL;
    if (!world) {
        return NULL;
    }
    size_t platforms = MAX(map->platform_count, 1);
    world->map = map;
    world->motions = calloc(platforms, sizeof *world->motions);
    world->nearby = malloc((platforms + 1) * sizeof(const PlatformMotion *));
    world->colliders = map_has_colliders(map) ? group_create() : NULL;
    world->platform_states = malloc(platforms * sizeof *world->platform_states);
    world->switches = malloc(MAX(map->switch_count, 1));
    if (!world->motions || !world->nearby || !world->platform_states || !world->switches ||
        (map_has_colliders(map) && !world->colliders) ||
        !sized_copy(&world->rules, sizeof world->rules, rules)) {
        hoist_world_destroy(world);
        return NULL;
    }
    world_clear(world);
    return world;
}

void hoist_world_destroy(HoistWorld *world)
{
    if (world) {
        free(world->motions);
        free(world->nearby);
        free(world->platform_states);
        free(world->switches);
        group_destroy(world->colliders);
        free(world);
    }
}

void hoist_world_copy(HoistWorld *to, const HoistWorld *from)
{
    /* A world of another map is the caller's mistake, but must not overrun this one. */
    if (to == from || to->map->platform_count != from->map->platform_count ||
        to->map->switch_count != from->map->switch_count) {
        return;
    }
    to->tick = from->tick;
    to->next_spawn = from->next_spawn;
    to->platform_state_count = from->platform_state_count;
    to->body_count = from->body_count;
    memcpy(to->vars, from->vars, sizeof to->vars);
    memcpy(to->platform_states, from->platform_states,
           from->platform_state_count * sizeof(PlatformState));
    memcpy(to->switches, from->switches, from->map->switch_count);
    memcpy(to->bodies, from->bodies, from->body_count * sizeof(Body));
}

const HoistMap *hoist_world_map(const HoistWorld *world)
{
    return world->map;
}

HoistTick hoist_world_tick(const HoistWorld *world)
{
    return world->tick;
}

int32_t hoist_world_var(const HoistWorld *world, size_t index)
{
    return index < HOIST_WORLD_VARS ? world->vars[index] : 0;
}

unsigned hoist_world_switch(const HoistWorld *world, size_t index)
{
    return index < world->map->switch_count ? world->switches[index] : 0;
}

size_t world_body_slot(const HoistWorld *world, unsigned id)
{
    /* Seats fill from 0, so that most bodies are at their id. */
    if (id < world->body_count && world->bodies[id].info.id == id) {
        return id;
    }
    size_t low = 0;
    size_t high = world->body_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (world->bodies[middle].info.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const HoistBody *hoist_world_body_at(const HoistWorld *world, size_t index)
{
    return index < world->body_count ? &world->bodies[index].info : NULL;
}

const HoistBody *hoist_world_body(const HoistWorld *world, int id)
{
    const HoistBody *body = hoist_world_body_at(world, world_body_slot(world, (unsigned)id));
    return body && body->id == id ? body : NULL;
}

size_t hoist_world_bodies_in(const HoistWorld *world, HoistBox area, uint16_t *ids, size_t capacity)
{
    size_t count = 0;
    if (area.w <= 0 || area.h <= 0) {
        return 0;
    }
    for (size_t i = 0; i < world->body_count && count < capacity; i++) {
        const HoistBody *body = &world->bodies[i].info;
        if (bounds_overlap(bounds_of(body->box), bounds_of_any(area))) {
            ids[count++] = body->id;
        }
    }
    return count;
}

bool hoist_world_platform(const HoistWorld *world, size_t index, HoistBox *box)
{
    Bounds at;
    if (index >= world->map->platform_count || !platform_box(world, (uint32_t)index, &at)) {
        return false;
    }
    *box = bounds_box(at);
    return true;
}

size_t hoist_world_platforms_in(const HoistWorld *world, HoistBox area, uint16_t *indexes,
                                size_t capacity)
{
    size_t count = 0;
    if (area.w <= 0 || area.h <= 0) {
        return 0;
    }
    Bounds bounds = bounds_of_any(area);
    PlatformSet candidates;
    platform_set_find(&candidates, world->map, bounds);
    for (uint16_t index; count < capacity && platform_set_take(&candidates, &index);) {
        Bounds box;
        if (platform_box(world, index, &box) && bounds_overlap(box, bounds)) {
            indexes[count++] = index;
        }
    }
    return count;
}

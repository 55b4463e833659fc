#include "shared/sim/platforms.h"

#include <string.h>

/* Where a platform is among the disturbances, or would go. */
static size_t slot_of(const HoistWorld *world, uint32_t index)
{
    size_t low = 0;
    size_t high = world->disturbance_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (world->disturbances[middle].platform < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool slot_holds(const HoistWorld *world, size_t slot, uint32_t index)
{
    return slot < world->disturbance_count && world->disturbances[slot].platform == index;
}

static inline Disturbance state_of(const HoistWorld *world, uint32_t index)
{
    size_t slot = slot_of(world, index);
    return slot_holds(world, slot, index) ? world->disturbances[slot]
                                          : (Disturbance){.platform = (uint16_t)index};
}

bool disturbance_is_none(const Disturbance *disturbance)
{
    return !disturbance->paused && !disturbance->removed && disturbance->clock == 0 &&
           disturbance->crumble == 0;
}

/* Only real disturbances are listed, so that worlds which are alike also hash alike. */
static void set_state(HoistWorld *world, Disturbance state)
{
    size_t slot = slot_of(world, state.platform);
    size_t old_end = slot + slot_holds(world, slot, state.platform);
    size_t new_end = slot + !disturbance_is_none(&state);
    size_t after = world->disturbance_count - old_end;
    memmove(world->disturbances + new_end, world->disturbances + old_end, after * sizeof state);
    world->disturbance_count = (uint32_t)(new_end + after);
    if (new_end > slot) {
        world->disturbances[slot] = state;
    }
}

static HoistTick clock_at(const Disturbance *state, HoistTick tick)
{
    return state->paused ? state->clock : tick - state->clock;
}

/* A platform lasts out the tick on which it is stood on, so that the order of bodies is moot. */
static uint32_t crumble_goes(const PlatformData *platform)
{
    return 1 + MAX(platform->crumble_after, 1);
}

uint32_t platform_crumble_end(const PlatformData *platform)
{
    return crumble_goes(platform) + MAX(platform->crumble_for, 1);
}

static bool is_gone(const PlatformData *platform, const Disturbance *state)
{
    return state->removed || state->crumble >= crumble_goes(platform);
}

bool platform_box(const HoistWorld *world, uint32_t index, Bounds *box)
{
    const Route *route = &world->map->index->routes[index];
    Disturbance state = state_of(world, index);
    if (is_gone(route->platform, &state)) {
        return false;
    }
    *box = route_box(route, clock_at(&state, world->tick));
    return true;
}

HoistUnits platform_descent(const HoistWorld *world, uint32_t index, HoistTick ticks_ago)
{
    const Route *route = &world->map->index->routes[index];
    Disturbance state = state_of(world, index);
    uint64_t clock = clock_at(&state, world->tick - ticks_ago);
    HoistUnits descent =
        route_box(route, clock + !state.paused).min[AXIS_Y] - route_box(route, clock).min[AXIS_Y];
    return MAX(descent, 0);
}

static void work_out_stride(const Route *route, uint64_t start, bool paused, Stride *stride)
{
    bool follows = stride->clock == start && start > 0;
    stride->from = follows ? stride->to : route_box(route, start);
    stride->to = paused ? stride->from : route_box(route, start + 1);
    stride->swept = bounds_hull(stride->from, stride->to);
    stride->clock = start + !paused;
    stride->paused = paused;
    stride->solid = route->platform->info.solid;
}

/* What a platform did in the tick up to now, or NULL if it is gone. */
static const Stride *last_stride(HoistWorld *world, uint32_t index)
{
    /* In 64 bits, so that the tick on which a clock wraps is as short a stride as any other. */
    uint64_t start = (HoistTick)(world->tick - 1);
    bool paused = false;
    if (world->disturbance_count > 0) {
        Disturbance state = state_of(world, index);
        if (is_gone(&world->map->platforms[index], &state)) {
            return NULL;
        }
        start = clock_at(&state, world->tick - 1);
        paused = state.paused;
    }
    Stride *stride = &world->strides[index];
    if (stride->clock != start + !paused || stride->paused != paused) {
        work_out_stride(&world->map->index->routes[index], start, paused, stride);
        stride->index = (int32_t)index;
    }
    return stride;
}

void platform_add_if_near(HoistWorld *world, uint32_t index, const Bounds *area, Nearby *nearby)
{
    const Stride *stride = last_stride(world, index);
    if (stride && bounds_overlap(stride->swept, *area)) {
        nearby->items[nearby->count++] = stride;
        nearby->any_solid |= stride->solid;
    }
}

void platforms_age(HoistWorld *world)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->disturbance_count; i++) {
        Disturbance state = world->disturbances[i];
        if (state.crumble > 0 &&
            ++state.crumble >= platform_crumble_end(&world->map->platforms[state.platform])) {
            state.crumble = 0;
        }
        if (!disturbance_is_none(&state)) {
            world->disturbances[kept++] = state;
        }
    }
    world->disturbance_count = kept;
}

void platform_tread(HoistWorld *world, uint32_t index)
{
    if (!world->map->platforms[index].info.crumbles) {
        return;
    }
    Disturbance state = state_of(world, index);
    if (state.crumble == 0) {
        state.crumble = 1;
        set_state(world, state);
    }
}

void platform_pause(HoistWorld *world, uint32_t index, bool paused)
{
    Disturbance state = state_of(world, index);
    if (state.paused != paused) {
        /* The same subtraction turns either meaning of `clock` into the other. */
        state.clock = world->tick - state.clock;
        state.paused = paused;
        set_state(world, state);
    }
}

void platform_restart(HoistWorld *world, uint32_t index)
{
    set_state(world, (Disturbance){.platform = (uint16_t)index, .clock = world->tick});
}

void platform_remove(HoistWorld *world, uint32_t index)
{
    Disturbance state = state_of(world, index);
    state.removed = true;
    set_state(world, state);
}

void platform_restore(HoistWorld *world, uint32_t index)
{
    Disturbance state = state_of(world, index);
    state.removed = false;
    state.crumble = 0;
    set_state(world, state);
}

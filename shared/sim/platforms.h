/* The platforms of a world: their clocks, their crumbling, and which of them are near a body. */
#ifndef SHARED_SIM_PLATFORMS_H
#define SHARED_SIM_PLATFORMS_H

#include "shared/sim/world_data.h"

/* The platforms that pass through an area in this tick. */
typedef struct Nearby {
    const PlatformMotion **items;
    size_t count;
    bool any_solid;
} Nearby;

static inline HoistUnits motion_along(const PlatformMotion *motion, Axis axis)
{
    return motion->to.min[axis] - motion->from.min[axis];
}

/* Where a platform is now. Returns false if it is gone. */
bool platform_box(const HoistWorld *world, uint32_t index, Bounds *box);

/* How far a platform's clock moves it down from `ticks_ago` to a tick later, gone or not. */
HoistUnits platform_descent(const HoistWorld *world, uint32_t index, HoistTick ticks_ago);

/* How a platform moved in the tick up to now, or NULL if it is gone. */
const PlatformMotion *platform_last_motion(HoistWorld *world, uint32_t index);

/* Fills the list anew with the platforms that crossed `area` in the tick up to now. Its `items`
 * must have space for every platform. */
static inline void platforms_near(HoistWorld *world, Bounds area, Nearby *nearby)
{
    nearby->count = 0;
    nearby->any_solid = false;
    AreaSearch search = area_search(&world->map->index->platforms, area);
    for (const AreaItem *item; (item = area_next(&search));) {
        const PlatformMotion *motion = platform_last_motion(world, item->id);
        if (motion && bounds_overlap(motion->swept, area)) {
            nearby->items[nearby->count++] = motion;
            nearby->any_solid |= motion->solid;
        }
    }
}

/* Counts a tick for those that are crumbling. */
void platforms_advance_crumbling(HoistWorld *world);

/* Starts a platform crumbling, if it is of that kind and has not started. */
void platform_start_crumbling(HoistWorld *world, uint32_t index);

/* The value of a PlatformState's `crumble` at which the platform is back. */
uint32_t platform_crumble_end(const PlatformData *platform);

bool platform_state_is_default(const PlatformState *state);

void platform_pause(HoistWorld *world, uint32_t index, bool paused);
void platform_restart(HoistWorld *world, uint32_t index);
void platform_remove(HoistWorld *world, uint32_t index);
void platform_restore(HoistWorld *world, uint32_t index);

#endif

#include "shared/sim/touch.h"

#include <stdlib.h>

#include "shared/sim/body.h"
#include "shared/sim/body_kind.h"
#include "shared/sim/events.h"
#include "shared/sim/path.h"
#include "shared/sim/terrain.h"

typedef struct Touch {
    HoistUnits distance; /* along the path */
    uint32_t object;
} Touch;

/* The first touches of a path, in order. */
typedef struct Touches {
    size_t count;
    Touch items[HOIST_MAX_TOUCHES + 1];
} Touches;

/* How far the body can go along a stride before it dies, or -1 if it lives through it. */
static HoistUnits distance_to_death(const HoistMap *map, const Stride *stride, unsigned hazards,
                                    HoistDeath *death)
{
    HoistUnits safe = terrain_sweep(map, &stride->from, stride->axis, stride->delta, hazards);
    HoistUnits to_void = map->index->height - stride->from.min[AXIS_Y];
    bool falls = stride->axis == AXIS_Y && safe >= to_void;
    *death = falls ? HOIST_DEATH_FELL : HOIST_DEATH_HAZARD;
    return falls ? to_void : safe != stride->delta ? abs(safe) : -1;
}

/* Notes the body's death on the path, if it dies there, and returns how far along it lives. */
static HoistUnits find_death(Movement *movement, Path path, unsigned hazards)
{
    bool in_void = path.box.min[AXIS_Y] >= movement->map->index->height;
    if (in_void || (terrain_flags(movement->map, &path.box) & hazards)) {
        movement_die(movement, in_void ? HOIST_DEATH_FELL : HOIST_DEATH_HAZARD);
        return 0;
    }
    /* A path over slopes has many strides, so first see whether any of them could matter. */
    bool may_die = movement->map->slope_count == 0 ||
                   movement->hull.max[AXIS_Y] > movement->map->index->height ||
                   (terrain_flags(movement->map, &movement->hull) & hazards);
    for (Stride stride; may_die && path_next_stride(&path, &stride);) {
        HoistDeath death;
        HoistUnits distance = distance_to_death(movement->map, &stride, hazards, &death);
        if (distance >= 0) {
            movement_die(movement, death);
            return stride.distance + distance;
        }
    }
    return INT32_MAX;
}

/* How far along the path the body enters a trigger, or INT32_MAX if it does not. */
static HoistUnits distance_into(Path path, Bounds trigger)
{
    for (Stride stride; path_next_stride(&path, &stride);) {
        HoistUnits clear = bounds_sweep(stride.from, stride.axis, stride.delta, trigger);
        if (clear != stride.delta) {
            return stride.distance + abs(clear);
        }
    }
    return INT32_MAX;
}

static bool comes_before(Touch a, Touch b)
{
    return a.distance != b.distance ? a.distance < b.distance : a.object < b.object;
}

static void add_touch(Touches *touches, Touch touch)
{
    size_t at = touches->count;
    for (; at > 0 && comes_before(touch, touches->items[at - 1]); at--) {
        touches->items[at] = touches->items[at - 1];
    }
    touches->items[at] = touch;
    touches->count = MIN(touches->count + 1, HOIST_MAX_TOUCHES);
}

static HoistEventType event_of(HoistRole role)
{
    switch (role) {
    case HOIST_ROLE_CHECKPOINT:
        return HOIST_EVENT_CHECKPOINT;
    case HOIST_ROLE_GOAL:
        return HOIST_EVENT_GOAL;
    case HOIST_ROLE_DOOR:
        return HOIST_EVENT_DOOR;
    default:
        return HOIST_EVENT_ZONE;
    }
}

static void find_touches(const Movement *movement, Path path, HoistUnits length, Touches *touches)
{
    touches->count = 0;
    AreaSearch search = area_search(&movement->map->index->touchables, movement->hull);
    for (const AreaItem *trigger; (trigger = area_next(&search));) {
        if (trigger->id == TOUCHABLE_HAZARD || bounds_overlap(movement->start, trigger->box) ||
            bounds_overlap(path.box, trigger->box)) {
            continue;
        }
        HoistUnits distance = distance_into(path, trigger->box);
        if (distance < length) {
            add_touch(touches, (Touch){distance, trigger->id});
        }
    }
}

static void touch_triggers(Movement *movement, Path path, HoistUnits length)
{
    Touches touches;
    find_touches(movement, path, length, &touches);
    for (size_t i = 0; i < touches.count && movement->touch_count < HOIST_MAX_TOUCHES; i++) {
        uint32_t object = touches.items[i].object;
        HoistEventType type = event_of(movement->map->objects[object].info.role);
        if (type == HOIST_EVENT_CHECKPOINT) {
            body_reach_checkpoint(movement->map, movement->body, object);
        }
        step_queue_event(movement->step, type, movement->body, (int32_t)object);
        movement->touch_count++;
    }
}

static bool is_near_touchable(const Movement *movement)
{
    const MapIndex *index = movement->map->index;
    AreaSearch search = area_search(&index->touchables, movement->hull);
    return movement->hull.max[AXIS_Y] > index->height || area_next(&search);
}

void movement_touch(Movement *movement)
{
    if (!movement->dies && is_near_touchable(movement)) {
        Path path = path_begin(movement_path_start(movement), movement->path, movement->move_count);
        bool touches = body_kind(movement->map, &movement->body->info)->touches;
        HoistUnits length = find_death(movement, path, touches ? HOIST_TILE_HAZARD : 0);
        if (touches) {
            touch_triggers(movement, path, length);
        }
    }
    movement->path = movement->short_path;
    movement->move_count = 0;
}

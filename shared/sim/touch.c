#include "shared/sim/touch.h"

#include <stdlib.h>

#include "shared/sim/body.h"
#include "shared/sim/events.h"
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

/* Shortens a move to the point where it kills, if it does. */
static bool move_kills(const HoistMap *map, const Bounds *box, Move *move, HoistDeath *death)
{
    HoistUnits safe = terrain_sweep(map, box, move->axis, move->delta, HOIST_TILE_HAZARD);
    HoistUnits to_void = map->index->height - box->min[AXIS_Y];
    bool falls = move->axis == AXIS_Y && safe >= to_void;
    if (!falls && safe == move->delta) {
        return false;
    }
    move->delta = falls ? to_void : safe;
    *death = falls ? HOIST_DEATH_FELL : HOIST_DEATH_HAZARD;
    return true;
}

/* Ends the path where the body would die on it, if it does. */
static bool find_death(Movement *movement, HoistDeath *death)
{
    Bounds box = movement->start;
    bool in_void = box.min[AXIS_Y] >= movement->map->index->height;
    if (in_void || (terrain_flags(movement->map, &box) & HOIST_TILE_HAZARD)) {
        *death = in_void ? HOIST_DEATH_FELL : HOIST_DEATH_HAZARD;
        movement->move_count = 0;
        return true;
    }
    for (size_t i = 0; i < movement->move_count; i++) {
        Move *move = &movement->path[i];
        if (move_kills(movement->map, &box, move, death)) {
            movement->move_count = i + 1;
            return true;
        }
        box = bounds_moved(box, move->axis, move->delta);
    }
    return false;
}

/* How far along the path the body enters a trigger, or -1 if it does not or began inside. */
static HoistUnits distance_into(const Movement *movement, Bounds trigger)
{
    Bounds box = movement->start;
    HoistUnits distance = 0;
    if (bounds_overlap(box, trigger)) {
        return -1;
    }
    for (size_t i = 0; i < movement->move_count; i++) {
        Move move = movement->path[i];
        HoistUnits clear = bounds_sweep(box, move.axis, move.delta, trigger);
        distance += abs(clear);
        if (clear != move.delta) {
            return distance;
        }
        box = bounds_moved(box, move.axis, move.delta);
    }
    return -1;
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

static void touch_triggers(const Movement *movement, HoistStep *step)
{
    Touches touches;
    touches.count = 0;
    AreaSearch search = area_search(&movement->map->index->touchables, movement->hull);
    for (const AreaItem *trigger; (trigger = area_next(&search));) {
        HoistUnits distance =
            trigger->id == TOUCHABLE_HAZARD ? -1 : distance_into(movement, trigger->box);
        if (distance >= 0) {
            add_touch(&touches, (Touch){distance, trigger->id});
        }
    }
    for (size_t i = 0; i < touches.count; i++) {
        uint32_t object = touches.items[i].object;
        HoistEventType type = event_of(movement->map->objects[object].info.role);
        if (type == HOIST_EVENT_CHECKPOINT) {
            body_reach_checkpoint(movement->map, movement->body, object);
        }
        step_queue_event(step, type, movement->body, (int32_t)object);
    }
}

bool movement_touch(Movement *movement, HoistStep *step, HoistDeath *death)
{
    const MapIndex *index = movement->map->index;
    AreaSearch search = area_search(&index->touchables, movement->hull);
    if (movement->hull.max[AXIS_Y] <= index->height && !area_next(&search)) {
        return false;
    }
    bool dies = find_death(movement, death);
    touch_triggers(movement, step);
    return dies;
}

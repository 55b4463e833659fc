/* What a body touches along the whole path of a tick: hazards, the void below, and triggers. */
#include <stdlib.h>

#include "shared/sim/step.h"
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
static bool find_death(Mover *mover, HoistDeath *death)
{
    Bounds box = mover->start;
    bool in_void = box.min[AXIS_Y] >= mover->map->index->height;
    if (in_void || (terrain_flags(mover->map, &box) & HOIST_TILE_HAZARD)) {
        *death = in_void ? HOIST_DEATH_FELL : HOIST_DEATH_HAZARD;
        mover->move_count = 0;
        return true;
    }
    for (size_t i = 0; i < mover->move_count; i++) {
        Move *move = &mover->path[i];
        if (move_kills(mover->map, &box, move, death)) {
            mover->move_count = i + 1;
            return true;
        }
        box = bounds_moved(box, move->axis, move->delta);
    }
    return false;
}

/* How far along the path the body enters a trigger, or -1 if it does not or began inside. */
static HoistUnits distance_into(const Mover *mover, Bounds trigger)
{
    Bounds box = mover->start;
    HoistUnits distance = 0;
    if (bounds_overlap(box, trigger)) {
        return -1;
    }
    for (size_t i = 0; i < mover->move_count; i++) {
        Move move = mover->path[i];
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

static void touch_triggers(const Mover *mover, HoistStep *step)
{
    Touches touches;
    touches.count = 0;
    AreaSearch search = area_search(&mover->map->index->touchables, mover->hull);
    for (const AreaItem *trigger; (trigger = area_next(&search));) {
        HoistUnits distance =
            trigger->id == TOUCHABLE_HAZARD ? -1 : distance_into(mover, trigger->box);
        if (distance >= 0) {
            add_touch(&touches, (Touch){distance, trigger->id});
        }
    }
    for (size_t i = 0; i < touches.count; i++) {
        uint32_t object = touches.items[i].object;
        HoistEventType type = event_of(mover->map->objects[object].info.role);
        if (type == HOIST_EVENT_CHECKPOINT) {
            body_reach_checkpoint(mover->map, mover->body, object);
        }
        step_report(step, type, mover->body, (int32_t)object);
    }
}

bool mover_touch(Mover *mover, HoistStep *step, HoistDeath *death)
{
    const MapIndex *index = mover->map->index;
    AreaSearch search = area_search(&index->touchables, mover->hull);
    if (mover->hull.max[AXIS_Y] <= index->height && !area_next(&search)) {
        return false;
    }
    bool dies = find_death(mover, death);
    touch_triggers(mover, step);
    return dies;
}

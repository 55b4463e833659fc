/* Terrain by brute force, and a slow second opinion on crushes. It moves things a step at a time
 * and looks for overlaps, where the simulation sweeps. */
#include <stdlib.h>

#include "shared/sim/limits.h"
#include "tests/physics/oracle.h"

/* Finer than any slicing of the simulation's, and in step with none. */
enum { MOST_STEPS = 1001 };

bool oracle_finds(const HoistMap *map, HoistBox area, unsigned flags, PieceTest *test,
                  const void *subject)
{
    const HoistGrid *grid = &map->grid;
    int32_t last_row = MIN((area.y + area.h) / grid->tile_h, grid->rows - 1);
    int32_t last_column = MIN((area.x + area.w) / grid->tile_w, grid->columns - 1);
    for (int32_t row = MAX(area.y / grid->tile_h, 0); row <= last_row; row++) {
        for (int32_t column = MAX(area.x / grid->tile_w, 0); column <= last_column; column++) {
            HoistBox tile = {column * grid->tile_w, row * grid->tile_h, grid->tile_w, grid->tile_h};
            if ((grid->tiles[row * grid->columns + column] & flags) && boxes_meet(area, tile) &&
                (!test || test(subject, tile))) {
                return true;
            }
        }
    }
    for (size_t i = 0; i < map->rect_count; i++) {
        HoistRect rect = map->rects[i];
        if ((rect.flags & flags) && boxes_meet(area, rect.box) &&
            (!test || test(subject, rect.box))) {
            return true;
        }
    }
    return false;
}

bool oracle_is_in_solid(const HoistMap *map, HoistBox box)
{
    for (size_t i = 0; i < map->slope_count; i++) {
        if ((map->slopes[i].flags & HOIST_TILE_SOLID) && oracle_is_in_slope(&map->slopes[i], box)) {
            return true;
        }
    }
    return box.x < 0 || box.x + box.w > map->grid.columns * map->grid.tile_w ||
           box.y < -LIMIT_EXTENT || oracle_finds(map, box, HOIST_TILE_SOLID, NULL, NULL);
}

static bool is_under_feet(const void *body, HoistBox piece)
{
    return box_stands_on(*(const HoistBox *)body, piece);
}

bool oracle_is_on_terrain(const HoistMap *map, HoistBox box)
{
    for (size_t i = 0; i < map->slope_count; i++) {
        if ((map->slopes[i].flags & (HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY)) &&
            oracle_slope_top(&map->slopes[i], box) == box.y + box.h) {
            return true;
        }
    }
    for (size_t i = 0; i < map->ladder_count; i++) {
        if (box_stands_on(box, map->ladders[i])) {
            return true;
        }
    }
    return oracle_finds(map, box_shifted(box, 0, 1), HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY,
                        is_under_feet, &box);
}

/* The body and the platforms that can move or stop it, part of the way through the tick. */
typedef struct SlowMotion {
    const BodyTick *body_tick;
    int64_t steps;
    size_t count;
    const PlatformTick *seen[SCENARIO_PLATFORMS];
    HoistBox body;
} SlowMotion;

/* How many steps the platforms have taken along each axis. */
typedef struct Progress {
    int64_t x, y;
} Progress;

static bool can_push(const BodyTick *body_tick, const PlatformTick *seen)
{
    return seen->solid && !boxes_meet(seen->before, body_tick->before.box);
}

static bool is_support(const BodyTick *body_tick, const PlatformTick *seen)
{
    return seen - body_tick->platforms == body_tick->before.platform;
}

static HoistBox box_at(const SlowMotion *slow, size_t index, Progress done)
{
    const PlatformTick *seen = slow->seen[index];
    return box_shifted(seen->before, (seen->after.x - seen->before.x) * done.x / slow->steps,
                       (seen->after.y - seen->before.y) * done.y / slow->steps);
}

/* Whether the body is clear of walls and solids if it moves to `box`. */
static bool is_clear(const SlowMotion *slow, HoistBox box, Progress before, Progress after)
{
    for (size_t i = 0; i < slow->count; i++) {
        HoistBox old = box_at(slow, i, before);
        HoistBox now = box_at(slow, i, after);
        /* Thin things could swap places, and never overlap. */
        bool swapped = after.y > before.y ? spans_meet(box.x, box.w, now.x, now.w) &&
                                                (slow->body.y < old.y) != (box.y < now.y)
                                          : spans_meet(box.y, box.h, now.y, now.h) &&
                                                (slow->body.x < old.x) != (box.x < now.x);
        if (can_push(slow->body_tick, slow->seen[i]) && (swapped || boxes_meet(box, now))) {
            return false;
        }
    }
    return (box.x == slow->body.x && box.y == slow->body.y) ||
           !oracle_is_in_solid(slow->body_tick->map, box_around(slow->body, box));
}

static HoistBox body_moved(const SlowMotion *slow, bool vertical, int delta)
{
    return box_shifted(slow->body, vertical ? 0 : delta, vertical ? delta : 0);
}

/* How much of a carry the terrain lets through, found a unit at a time. */
static int carry_allowed(const SlowMotion *slow, bool vertical, int carry)
{
    const HoistMap *map = slow->body_tick->map;
    bool floors_hold = vertical && carry > 0 && !(slow->body_tick->before.held & HOIST_BUTTON_DOWN);
    int unit = carry < 0 ? -1 : 1;
    int done = 0;
    while (done != carry && !oracle_is_in_solid(map, body_moved(slow, vertical, done + unit)) &&
           !(floors_hold && oracle_is_on_terrain(map, body_moved(slow, vertical, done)))) {
        done += unit;
    }
    return done;
}

/* How much of a carry down is left once the clouds under the body have had their say. */
static int carry_above_clouds(const SlowMotion *slow, int carry, Progress before, Progress after)
{
    HoistBox body = slow->body;
    for (size_t i = 0; !(slow->body_tick->before.held & HOIST_BUTTON_DOWN) && i < slow->count;
         i++) {
        HoistBox old = box_at(slow, i, before);
        if (!slow->seen[i]->solid && body.y + body.h <= old.y &&
            spans_meet(body.x, body.w, old.x, old.w)) {
            int gap = box_at(slow, i, after).y - body.y - body.h;
            carry = MIN(carry, MAX(gap, 0));
        }
    }
    return carry;
}

/* One step along one axis. Of the places that are clear, the body takes the nearest to its carry.
 */
static bool step_axis(SlowMotion *slow, Progress before, Progress after)
{
    bool vertical = after.y > before.y;
    HoistBox body = slow->body;
    int choices[1 + 2 * SCENARIO_PLATFORMS] = {0};
    for (size_t i = 0; i < slow->count; i++) {
        HoistBox old = box_at(slow, i, before);
        HoistBox now = box_at(slow, i, after);
        if (is_support(slow->body_tick, slow->seen[i]) && box_stands_on(body, old)) {
            choices[0] = carry_allowed(slow, vertical, now.x - old.x + now.y - old.y);
        }
        choices[1 + 2 * i] = vertical ? now.y - body.h - body.y : now.x - body.w - body.x;
        choices[2 + 2 * i] = vertical ? now.y + now.h - body.y : now.x + now.w - body.x;
    }
    if (vertical) {
        choices[0] = carry_above_clouds(slow, choices[0], before, after);
    }
    int best = 0;
    bool found = false;
    for (size_t i = 0; i <= 2 * slow->count; i++) {
        if ((!found || abs(choices[i] - choices[0]) < abs(best - choices[0])) &&
            is_clear(slow, body_moved(slow, vertical, choices[i]), before, after)) {
            best = choices[i];
            found = true;
        }
    }
    slow->body = body_moved(slow, vertical, best);
    return found;
}

static bool step_by_way_of(SlowMotion *slow, int64_t done, Progress halfway)
{
    HoistBox body = slow->body;
    if (step_axis(slow, (Progress){done, done}, halfway) &&
        step_axis(slow, halfway, (Progress){done + 1, done + 1})) {
        return true;
    }
    slow->body = body;
    return false;
}

bool oracle_crushes(const BodyTick *body_tick, HoistBox area)
{
    SlowMotion slow = {body_tick, 1, .body = body_tick->before.box};
    for (size_t i = 0; i < body_tick->map->platform_count; i++) {
        const PlatformTick *seen = &body_tick->platforms[i];
        if (seen->is_there &&
            (!seen->solid || can_push(body_tick, seen) || is_support(body_tick, seen)) &&
            boxes_meet(area, box_around(seen->before, seen->after))) {
            slow.seen[slow.count++] = seen;
            slow.steps = MAX(slow.steps, abs(seen->after.x - seen->before.x));
            slow.steps = MAX(slow.steps, abs(seen->after.y - seen->before.y));
        }
    }
    slow.steps = MIN(slow.steps, MOST_STEPS);
    for (int64_t done = 0; done < slow.steps; done++) {
        if (!step_by_way_of(&slow, done, (Progress){done + 1, done}) &&
            !step_by_way_of(&slow, done, (Progress){done, done + 1})) {
            return true;
        }
    }
    return false;
}

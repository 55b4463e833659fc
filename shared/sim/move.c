#include "shared/sim/move.h"

#include <stdlib.h>

#include "shared/sim/body.h"
#include "shared/sim/steer.h"
#include "shared/sim/terrain.h"

/* Something to land on. */
typedef struct Surface {
    HoistSupport kind; /* HOIST_SUPPORT_AIR for none */
    int32_t platform;
    HoistUnits top;
    HoistUnits descent; /* in this tick; negative if it rose */
} Surface;

static const Surface no_surface = {HOIST_SUPPORT_AIR, -1, INT32_MAX, 0};

/* How far a speed goes in this tick. The fraction is kept for the next, so that none is lost. X
 * rounds toward 0, which keeps left and right alike. Y rounds up the map, which keeps a jump the
 * same whatever steady rise is added to it. */
static HoistUnits travel(Body *body, Axis axis, HoistUnits speed)
{
    if (speed == 0) {
        return 0;
    }
    HoistUnits total = speed + body->spare[axis];
    bool away_from_0 = axis == AXIS_Y && total < 0;
    HoistUnits whole = (away_from_0 ? total - (HOIST_TICK_RATE - 1) : total) / HOIST_TICK_RATE;
    body->spare[axis] = (int8_t)(total - whole * HOIST_TICK_RATE);
    return whole;
}

/* Sweeps the body against solid terrain and solid platforms. */
static inline HoistUnits sweep_solids(const Movement *movement, Axis axis, HoistUnits delta)
{
    delta = terrain_sweep(movement->map, &movement->box, axis, delta, HOIST_TILE_SOLID);
    for (size_t i = 0; movement->nearby.any_solid && i < movement->nearby.count; i++) {
        const PlatformMotion *platform = movement->nearby.items[i];
        if (platform->solid) {
            delta = bounds_sweep(movement->box, axis, delta, platform->to);
        }
    }
    return delta;
}

/* The speed that a body keeps on running into something: none, unless that is a solid which moves
 * away. It then follows smoothly, where it would otherwise stop and start. */
static HoistUnits speed_when_blocked(const Movement *movement, HoistUnits direction)
{
    if (!movement->nearby.any_solid ||
        terrain_sweep(movement->map, &movement->box, AXIS_X, direction, HOIST_TILE_SOLID) == 0) {
        return 0;
    }
    HoistUnits speed = direction * movement->body->info.vx;
    for (size_t i = 0; i < movement->nearby.count; i++) {
        const PlatformMotion *platform = movement->nearby.items[i];
        if (platform->solid && bounds_sweep(movement->box, AXIS_X, direction, platform->to) == 0) {
            HoistUnits away = motion_along(platform, AXIS_X) - movement->carried;
            speed = MIN(speed, direction * away * HOIST_TICK_RATE);
        }
    }
    return direction * MAX(speed, 0);
}

static void move_sideways(Movement *movement, HoistUnits dx)
{
    HoistUnits moved = sweep_solids(movement, AXIS_X, dx);
    movement_go(movement, AXIS_X, moved);
    if (moved != dx) {
        movement->body->info.vx = speed_when_blocked(movement, dx < 0 ? -1 : 1);
        movement->body->spare[AXIS_X] = 0;
    }
}

static void stop_vertically(Body *body)
{
    body->info.vy = 0;
    body->spare[AXIS_Y] = 0;
    body_end_jump(body);
}

/* Whether the feet were at or above a platform's top, so that it can catch them. */
static bool was_above(const Movement *movement, const PlatformMotion *platform)
{
    if (movement->box.max[AXIS_Y] <= platform->to.min[AXIS_Y]) {
        return true;
    }
    /* A solid that rose under the body has pushed it already. Any other rose beside it. */
    return !platform->solid && movement->start.max[AXIS_Y] <= platform->from.min[AXIS_Y];
}

static bool is_present_support(const HoistBody *body, Surface surface)
{
    return surface.kind == body->support && surface.platform == body->platform;
}

/* The highest wins, then the one that rises fastest, the present support, tiles, and the first. */
static bool outranks(const HoistBody *body, Surface a, Surface b)
{
    if (a.top != b.top) {
        return a.top < b.top;
    }
    if (a.descent != b.descent) {
        return a.descent < b.descent;
    }
    if (is_present_support(body, a) || is_present_support(body, b)) {
        return is_present_support(body, a);
    }
    return a.platform < b.platform;
}

/* The best of `floor` and the platforms, of those whose tops are from `highest` to `lowest`. */
static inline Surface best_surface(const Movement *movement, Surface floor, HoistUnits highest,
                                   HoistUnits lowest)
{
    Surface best = floor.top <= lowest ? floor : no_surface;
    for (size_t i = 0; i < movement->nearby.count; i++) {
        const PlatformMotion *platform = movement->nearby.items[i];
        Surface surface = {HOIST_SUPPORT_PLATFORM, platform->index, platform->to.min[AXIS_Y],
                           motion_along(platform, AXIS_Y)};
        if (surface.top >= highest && surface.top <= lowest &&
            (platform->solid || !movement->drops) &&
            bounds_overlap_on(movement->box, platform->to, AXIS_X) &&
            was_above(movement, platform) && outranks(&movement->body->info, surface, best)) {
            best = surface;
        }
    }
    return best;
}

bool movement_change_platform(Movement *movement)
{
    HoistUnits feet = movement->box.max[AXIS_Y];
    Surface surface = best_surface(movement, no_surface, feet, feet);
    if (surface.kind == HOIST_SUPPORT_AIR) {
        return false;
    }
    body_set_support(&movement->body->info, surface.kind, surface.platform);
    movement->descent = MAX(surface.descent, 0);
    return true;
}

/* The tile or rectangle that the feet reach by falling `dy`, even if only just. */
static Surface floor_within(const Movement *movement, HoistUnits dy)
{
    if (dy < 0) {
        return no_surface;
    }
    unsigned floors = grid_floor_flags(movement->drops);
    HoistUnits gap = terrain_sweep(movement->map, &movement->box, AXIS_Y, dy + 1, floors);
    return gap > dy ? no_surface
                    : (Surface){HOIST_SUPPORT_TILE, -1, movement->box.max[AXIS_Y] + gap, 0};
}

/* Shortens an upward move to what there is space for. */
static HoistUnits rise_until_blocked(Movement *movement, HoistUnits dy)
{
    HoistUnits clear = sweep_solids(movement, AXIS_Y, dy);
    if (clear != dy) {
        stop_vertically(movement->body);
    }
    return clear;
}

static void move_and_land(Movement *movement, HoistUnits dy)
{
    Body *body = movement->body;
    HoistUnits feet = movement->box.max[AXIS_Y];
    if (dy < 0) {
        dy = rise_until_blocked(movement, dy);
    }
    Surface floor = floor_within(movement, dy);
    Surface surface = best_surface(movement, floor, INT32_MIN, feet + dy);
    if (surface.top < feet) {
        HoistUnits lift = surface.top - feet;
        if (movement->jumped && body->info.vy < 0) {
            /* Landing would undo the jump, so it starts from the cloud's top instead. */
            movement_boost_jump(movement, -surface.descent);
            lift += dy;
        }
        dy = rise_until_blocked(movement, lift);
        surface = best_surface(movement, floor, feet + dy, feet + dy);
    }
    if (surface.kind == HOIST_SUPPORT_AIR) {
        movement_go(movement, AXIS_Y, dy);
        body_lose_support(body, movement->descent);
    } else {
        movement_go(movement, AXIS_Y, surface.top - feet);
        body_set_support(&body->info, surface.kind, surface.platform);
        stop_vertically(body);
    }
}

/* Looks for platforms again for a body that is too fast for the usual margin. It has been moved by
 * up to max_carry, and a cloud may yet lift it by twice that. */
SELDOM static void look_ahead(Movement *movement, HoistUnits distance)
{
    HoistUnits margin = distance + movement->map->index->search_margin;
    platforms_near(movement->world, bounds_grown(movement->box, margin, margin), &movement->nearby);
}

void movement_move(Movement *movement)
{
    Body *body = movement->body;
    HoistUnits dx = travel(body, AXIS_X, body->info.vx);
    HoistUnits dy = travel(body, AXIS_Y, body->info.vy);
    if (dy < 0) {
        /* No rise counts twice: what platforms gave in this tick is part of it. */
        dy = MIN(dy + movement->risen, 0);
    }
    HoistUnits distance = MAX(abs(dx), abs(dy));
    if (distance + movement->map->index->max_carry >= movement->map->index->search_margin) {
        look_ahead(movement, distance);
    }
    if (dx != 0) {
        move_sideways(movement, dx);
    }
    move_and_land(movement, dy);
}

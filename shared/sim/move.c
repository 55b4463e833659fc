/* A body's own motion, X then Y, and its landing. */
#include <stdlib.h>

#include "shared/sim/step.h"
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
static inline HoistUnits sweep_solids(const Mover *mover, Axis axis, HoistUnits delta)
{
    delta = terrain_sweep(mover->map, &mover->box, axis, delta, HOIST_TILE_SOLID);
    for (size_t i = 0; mover->nearby.any_solid && i < mover->nearby.count; i++) {
        const Stride *platform = mover->nearby.items[i];
        if (platform->solid) {
            delta = bounds_sweep(mover->box, axis, delta, platform->to);
        }
    }
    return delta;
}

/* The speed that a body keeps on running into something: none, unless that is a solid which moves
 * away. It then follows smoothly, where it would otherwise stop and start. */
static HoistUnits speed_when_blocked(const Mover *mover, HoistUnits direction)
{
    if (!mover->nearby.any_solid ||
        terrain_sweep(mover->map, &mover->box, AXIS_X, direction, HOIST_TILE_SOLID) == 0) {
        return 0;
    }
    HoistUnits speed = direction * mover->body->shown.vx;
    for (size_t i = 0; i < mover->nearby.count; i++) {
        const Stride *platform = mover->nearby.items[i];
        if (platform->solid && bounds_sweep(mover->box, AXIS_X, direction, platform->to) == 0) {
            HoistUnits away = stride_along(platform, AXIS_X) - mover->carried;
            speed = MIN(speed, direction * away * HOIST_TICK_RATE);
        }
    }
    return direction * MAX(speed, 0);
}

static void move_sideways(Mover *mover, HoistUnits dx)
{
    HoistUnits moved = sweep_solids(mover, AXIS_X, dx);
    mover_go(mover, AXIS_X, moved);
    if (moved != dx) {
        mover->body->shown.vx = speed_when_blocked(mover, dx < 0 ? -1 : 1);
        mover->body->spare[AXIS_X] = 0;
    }
}

static void stop_vertically(Body *body)
{
    body->shown.vy = 0;
    body->spare[AXIS_Y] = 0;
    body_end_jump(body);
}

/* Whether the feet were at or above a platform's top, so that it can catch them. */
static bool was_above(const Mover *mover, const Stride *platform)
{
    if (mover->box.max[AXIS_Y] <= platform->to.min[AXIS_Y]) {
        return true;
    }
    /* A solid that rose under the body has pushed it already. Any other rose beside it. */
    return !platform->solid && mover->start.max[AXIS_Y] <= platform->from.min[AXIS_Y];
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
static inline Surface best_surface(const Mover *mover, Surface floor, HoistUnits highest,
                                   HoistUnits lowest)
{
    Surface best = floor.top <= lowest ? floor : no_surface;
    for (size_t i = 0; i < mover->nearby.count; i++) {
        const Stride *platform = mover->nearby.items[i];
        Surface surface = {HOIST_SUPPORT_PLATFORM, platform->index, platform->to.min[AXIS_Y],
                           stride_along(platform, AXIS_Y)};
        if (surface.top >= highest && surface.top <= lowest && (platform->solid || !mover->drops) &&
            bounds_overlap_on(mover->box, platform->to, AXIS_X) && was_above(mover, platform) &&
            outranks(&mover->body->shown, surface, best)) {
            best = surface;
        }
    }
    return best;
}

bool mover_change_platform(Mover *mover)
{
    HoistUnits feet = mover->box.max[AXIS_Y];
    Surface surface = best_surface(mover, no_surface, feet, feet);
    if (surface.kind == HOIST_SUPPORT_AIR) {
        return false;
    }
    body_set_support(&mover->body->shown, surface.kind, surface.platform);
    mover->descent = MAX(surface.descent, 0);
    return true;
}

/* The tile or rectangle that the feet reach by falling `dy`, even if only just. */
static Surface floor_within(const Mover *mover, HoistUnits dy)
{
    if (dy < 0) {
        return no_surface;
    }
    unsigned floors = grid_floor_flags(mover->drops);
    HoistUnits gap = terrain_sweep(mover->map, &mover->box, AXIS_Y, dy + 1, floors);
    return gap > dy ? no_surface
                    : (Surface){HOIST_SUPPORT_TILE, -1, mover->box.max[AXIS_Y] + gap, 0};
}

/* Shortens an upward move to what there is room for. */
static HoistUnits rise_within_room(Mover *mover, HoistUnits dy)
{
    HoistUnits room = sweep_solids(mover, AXIS_Y, dy);
    if (room != dy) {
        stop_vertically(mover->body);
    }
    return room;
}

static void move_and_land(Mover *mover, HoistUnits dy)
{
    Body *body = mover->body;
    HoistUnits feet = mover->box.max[AXIS_Y];
    if (dy < 0) {
        dy = rise_within_room(mover, dy);
    }
    Surface floor = floor_within(mover, dy);
    Surface surface = best_surface(mover, floor, INT32_MIN, feet + dy);
    if (surface.top < feet) {
        HoistUnits lift = surface.top - feet;
        if (mover->jumped && body->shown.vy < 0) {
            /* Landing would undo the jump, so it starts from the cloud's top instead. */
            mover_boost_jump(mover, -surface.descent);
            lift += dy;
        }
        dy = rise_within_room(mover, lift);
        surface = best_surface(mover, floor, feet + dy, feet + dy);
    }
    if (surface.kind == HOIST_SUPPORT_AIR) {
        mover_go(mover, AXIS_Y, dy);
        body_lose_support(body, mover->descent);
    } else {
        mover_go(mover, AXIS_Y, surface.top - feet);
        body_set_support(&body->shown, surface.kind, surface.platform);
        stop_vertically(body);
    }
}

/* Looks for platforms again for a body that is too fast for the usual sight. It has been moved by
 * up to one reach, and a cloud may yet lift it by two. */
SELDOM static void look_ahead(Mover *mover, HoistUnits distance)
{
    HoistUnits sight = distance + mover->map->index->sight;
    platforms_near(mover->world, bounds_grown(mover->box, sight, sight), &mover->nearby);
}

void mover_move(Mover *mover)
{
    Body *body = mover->body;
    HoistUnits dx = travel(body, AXIS_X, body->shown.vx);
    HoistUnits dy = travel(body, AXIS_Y, body->shown.vy);
    if (dy < 0) {
        /* No rise counts twice: what platforms gave in this tick is part of it. */
        dy = MIN(dy + mover->risen, 0);
    }
    HoistUnits distance = MAX(abs(dx), abs(dy));
    if (distance + mover->map->index->reach >= mover->map->index->sight) {
        look_ahead(mover, distance);
    }
    if (dx != 0) {
        move_sideways(mover, dx);
    }
    move_and_land(mover, dy);
}

/* Carry and push: what the platforms' motion does to a body. */
#include "shared/sim/step.h"
#include "shared/sim/terrain.h"

enum {
    SLICING_FACTOR = 4,
    SLICING_BUDGET = 1 << 14 /* slices times platforms, which bounds the time that a crush takes */
};

/* A moment within the tick: how many of its slices the platforms have moved along each axis. */
typedef struct Moment {
    int32_t done[2];
    int32_t slices;
} Moment;

/* A move that the platforms ask of the body along one axis. */
typedef struct Demand {
    HoistUnits carry;       /* what its support would give it */
    HoistUnits least, most; /* what keeps it ahead of the solids on either side */
} Demand;

static HoistUnits moved_by(const Stride *platform, Axis axis, int32_t done, int32_t slices)
{
    HoistUnits whole = stride_along(platform, axis);
    return slices == 1 ? whole * done : whole * done / slices;
}

static Bounds place_at(const Stride *platform, Moment now)
{
    return bounds_offset(platform->from, moved_by(platform, AXIS_X, now.done[AXIS_X], now.slices),
                         moved_by(platform, AXIS_Y, now.done[AXIS_Y], now.slices));
}

static Demand demand_of(const Mover *mover, Moment now, Axis axis)
{
    Demand demand = {0, INT32_MIN, INT32_MAX};
    Bounds box = mover->box;
    for (size_t i = 0; i < mover->nearby.count; i++) {
        const Stride *platform = mover->nearby.items[i];
        bool supports = platform->index == mover->body->shown.platform;
        bool pushes = platform->solid && !bounds_overlap(platform->from, mover->start);
        if (!supports && !pushes) {
            continue;
        }
        HoistUnits moved[2] = {moved_by(platform, AXIS_X, now.done[AXIS_X], now.slices),
                               moved_by(platform, AXIS_Y, now.done[AXIS_Y], now.slices)};
        HoistUnits delta = moved_by(platform, axis, now.done[axis] + 1, now.slices) - moved[axis];
        Bounds at = bounds_offset(platform->from, moved[AXIS_X], moved[AXIS_Y]);
        if (supports && bounds_stand_on(box, at)) {
            demand.carry = delta;
        }
        if (!pushes || !bounds_overlap_on(box, at, axis_across(axis))) {
            continue;
        }
        if (at.max[axis] <= box.min[axis]) {
            demand.least = MAX(demand.least, at.max[axis] + delta - box.min[axis]);
        } else {
            demand.most = MIN(demand.most, at.min[axis] + delta - box.max[axis]);
        }
    }
    return demand;
}

/* How much of a move down in this slice the clouds under the body allow. That is less than none if
 * one rises past its feet. */
static HoistUnits sweep_clouds(const Mover *mover, Moment now, HoistUnits delta)
{
    HoistUnits feet = mover->box.max[AXIS_Y];
    Moment next = now;
    next.done[AXIS_Y]++;
    for (size_t i = 0; i < mover->nearby.count; i++) {
        const Stride *platform = mover->nearby.items[i];
        if (platform->solid || platform->index == mover->body->shown.platform) {
            continue;
        }
        Bounds at = place_at(platform, now);
        if (feet <= at.min[AXIS_Y] && bounds_overlap_on(mover->box, at, AXIS_X)) {
            delta = MIN(delta, place_at(platform, next).min[AXIS_Y] - feet);
        }
    }
    return delta;
}

/* One-way tiles and clouds stop a body that is carried down, but not as far as it is `pushed`. */
static inline HoistUnits sweep_one_ways(const Mover *mover, Moment now, HoistUnits delta,
                                        HoistUnits pushed)
{
    if (delta <= 0 || mover->drops) {
        return delta;
    }
    HoistUnits clear = sweep_clouds(mover, now, delta);
    HoistUnits carried = MAX(clear, pushed) - pushed;
    Bounds box = bounds_moved(mover->box, AXIS_Y, pushed);
    return pushed + terrain_sweep(mover->map, &box, AXIS_Y, carried, HOIST_TILE_ONE_WAY);
}

/* Moves the platforms by one slice along one axis. Returns false if the body has no room. */
static bool shift(Mover *mover, Moment now, Axis axis)
{
    Demand demand = demand_of(mover, now, axis);
    HoistUnits wanted = CLAMP(demand.carry, demand.least, demand.most);
    HoistUnits delta = terrain_sweep(mover->map, &mover->box, axis, wanted, HOIST_TILE_SOLID);
    if (delta < demand.least || delta > demand.most) {
        return false;
    }
    if (axis == AXIS_Y) {
        delta = sweep_one_ways(mover, now, delta, MAX(demand.least, 0));
    }
    mover_go(mover, axis, delta);
    return true;
}

/* Moves the platforms by one slice along both axes. If that fails, the body is as it was. */
static bool shift_both(Mover *mover, Moment now, Axis first)
{
    Bounds box = mover->box;
    size_t move_count = mover->move_count;
    Moment halfway = now;
    halfway.done[first]++;
    if (shift(mover, now, first) && shift(mover, halfway, axis_across(first))) {
        return true;
    }
    mover->box = box;
    mover->move_count = move_count;
    return false;
}

static bool ride_in_slices(Mover *mover, int32_t slices)
{
    mover->box = mover->start;
    mover->move_count = 0;
    for (int32_t i = 0; i < slices; i++) {
        Moment now = {{i, i}, slices};
        if (!shift_both(mover, now, AXIS_X) && !shift_both(mover, now, AXIS_Y)) {
            return false;
        }
    }
    return true;
}

/* Whole ticks can make a crush out of a near miss, so one stands only if finer steps agree. */
OUT_OF_LINE static bool survive_ride(Mover *mover)
{
    for (int32_t slices = 1; slices <= FINEST_SLICES; slices *= SLICING_FACTOR) {
        if ((size_t)slices * mover->nearby.count > SLICING_BUDGET) {
            break;
        }
        if (ride_in_slices(mover, slices)) {
            return true;
        }
    }
    return false;
}

/* The whole of a ride with no solid platform near, in which nothing can push or crush the body. */
static void ride_cloud(Mover *mover, const Stride *cloud)
{
    if (bounds_stand_on(mover->box, cloud->from)) {
        HoistUnits dx = stride_along(cloud, AXIS_X);
        mover_go(mover, AXIS_X,
                 terrain_sweep(mover->map, &mover->box, AXIS_X, dx, HOIST_TILE_SOLID));
    }
    HoistUnits dy = stride_along(cloud, AXIS_Y);
    if (dy != 0 && bounds_stand_on(mover->box, bounds_moved(cloud->to, AXIS_Y, -dy))) {
        Moment halfway = {{1, 0}, 1};
        dy = terrain_sweep(mover->map, &mover->box, AXIS_Y, dy, HOIST_TILE_SOLID);
        mover_go(mover, AXIS_Y, sweep_one_ways(mover, halfway, dy, 0));
    }
}

static const Stride *supporting_platform(const Mover *mover)
{
    for (size_t i = 0; i < mover->nearby.count; i++) {
        if (mover->nearby.items[i]->index == mover->body->shown.platform) {
            return mover->nearby.items[i];
        }
    }
    return NULL;
}

/* The body keeps the platform's downward speed: from now, unless it has gone down already. */
static void part_from_platform(Mover *mover)
{
    HoistUnits descent = platform_descent(mover->world, (uint32_t)mover->body->shown.platform, 1);
    mover->descent = mover->box.min[AXIS_Y] > mover->start.min[AXIS_Y] ? descent : 0;
    body_lose_support(mover->body, descent - mover->descent);
}

/* Settles what a body that had a support stands on, now that the platforms have moved. */
static void review_support(Mover *mover, const Stride *platform)
{
    Body *body = mover->body;
    unsigned floors = grid_floor_flags(mover->drops);
    if (platform && bounds_stand_on(mover->box, platform->to) &&
        (stride_along(platform, AXIS_Y) <= 0 ||
         terrain_sweep(mover->map, &mover->box, AXIS_Y, 1, floors) > 0)) {
        mover->carried = stride_along(platform, AXIS_X);
        mover->descent = MAX(stride_along(platform, AXIS_Y), 0);
    } else if (terrain_sweep(mover->map, &mover->box, AXIS_Y, 1, floors) == 0) {
        body_set_support(&body->shown, HOIST_SUPPORT_TILE, -1);
    } else if (body->shown.support != HOIST_SUPPORT_PLATFORM) {
        body_lose_support(body, 0);
    } else if (!mover_change_platform(mover)) {
        part_from_platform(mover);
    }
}

bool mover_ride(Mover *mover)
{
    bool rides = mover->body->shown.support == HOIST_SUPPORT_PLATFORM;
    const Stride *platform = supporting_platform(mover);

    if (platform && !mover->nearby.any_solid) {
        ride_cloud(mover, platform);
    } else if (!survive_ride(mover)) {
        return false;
    }
    mover->risen = MAX(mover->start.min[AXIS_Y] - mover->box.min[AXIS_Y], 0);
    if (rides || (mover->stood && mover->move_count > 0)) {
        review_support(mover, platform);
    }
    return true;
}

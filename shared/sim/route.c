#include "shared/sim/route.h"

#include "shared/sim/integer_math.h"
#include "shared/sim/limits.h"

static HoistUnits distance_between(Point a, Point b)
{
    int64_t dx = (int64_t)b.x - a.x;
    int64_t dy = (int64_t)b.y - a.y;
    return (HoistUnits)square_root((uint64_t)(dx * dx + dy * dy));
}

/* How far along a leg an eased platform is, while `progress` is short of the leg's end. */
static HoistUnits eased_distance(uint64_t progress, HoistUnits length)
{
    /* The fraction progress / 60 / length, in an order that fits in 64 bits. */
    uint64_t share = progress * (FRACTION_ONE / 16) / (HOIST_TICK_RATE / 4) * 4 / (uint64_t)length;
    uint64_t doubled = 2 * share < FRACTION_ONE
                           ? FRACTION_ONE - quarter_sine(FRACTION_ONE - 2 * share)
                           : FRACTION_ONE + quarter_sine(2 * share - FRACTION_ONE);
    return (HoistUnits)((doubled * (uint64_t)length + FRACTION_ONE) >> (FRACTION_BITS + 1));
}

static uint64_t progress_of(HoistUnits distance)
{
    return (uint64_t)distance * HOIST_TICK_RATE;
}

/* The least progress at which an eased platform has come this far along a leg. */
static uint64_t eased_progress(HoistUnits distance, HoistUnits length)
{
    uint64_t low = 0;
    uint64_t high = progress_of(length);
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if (eased_distance(middle, length) < distance) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The progress at which the platform is at its head start. If it eases, it lingers on each unit,
 * and the middle of that time is the nearest to the true curve. */
static uint64_t head_start_progress(const PlatformData *platform, HoistUnits length)
{
    HoistUnits distance = MIN(platform->head_start, length);
    if (!platform->eased || distance == 0 || distance == length) {
        return progress_of(distance);
    }
    return (eased_progress(distance, length) + eased_progress(distance + 1, length)) / 2;
}

size_t route_leg_count(const PlatformData *platform)
{
    size_t last = platform->point_count - 1;
    if (platform->speed == 0) {
        return 0;
    }
    if (!platform->loop) {
        return 2 * last;
    }
    /* A loop that is drawn closed does not wait twice at its first point. */
    return distance_between(platform->points[last], platform->points[0]) == 0 ? last : last + 1;
}

/* The point that a platform has reached after so many legs, up to a whole round. */
static Point point_after(const PlatformData *platform, size_t legs)
{
    size_t last = platform->point_count - 1;
    if (legs <= last) {
        return platform->points[legs];
    }
    return platform->points[platform->loop ? 0 : 2 * last - legs];
}

Route route_plan(const PlatformData *platform, Leg *legs)
{
    Route route = {platform, legs, (uint32_t)route_leg_count(platform)};
    for (size_t i = 0; i < route.leg_count; i++) {
        Point from = point_after(platform, i);
        Point to = point_after(platform, i + 1);
        legs[i] = (Leg){route.cycle, from, to, distance_between(from, to)};
        route.cycle +=
            progress_of(legs[i].length) + (uint64_t)platform->wait * (uint64_t)platform->speed;
    }
    if (route.cycle > 0) {
        route.origin = head_start_progress(platform, legs[0].length) +
                       route.cycle / PHASE_WHOLE * platform->phase +
                       route.cycle % PHASE_WHOLE * platform->phase / PHASE_WHOLE;
    }
    return route;
}

/* The last leg that has set off by this progress. */
static const Leg *leg_at(const Route *route, uint64_t progress)
{
    const Leg *leg = route->legs;
    for (uint32_t count = route->leg_count; count > 1; count -= count / 2) {
        if (leg[count / 2].start <= progress) {
            leg += count / 2;
        }
    }
    return leg;
}

static HoistUnits between(HoistUnits from, HoistUnits to, HoistUnits distance, HoistUnits length)
{
    /* A leg along one axis, as most are, needs no division. */
    int64_t span = (int64_t)to - from;
    if (span == 0 || span == length || span == -length) {
        return from + distance * ((span > 0) - (span < 0));
    }
    return from + (HoistUnits)(span * distance / length);
}

static Point position_at(const Route *route, uint64_t clock)
{
    const PlatformData *platform = route->platform;
    if (route->cycle == 0) {
        return platform->points[0];
    }
    uint64_t progress = (route->origin + clock * (uint64_t)platform->speed) % route->cycle;
    const Leg *leg = leg_at(route, progress);
    progress -= leg->start;
    if (progress >= progress_of(leg->length)) {
        return leg->to;
    }
    HoistUnits distance = platform->eased ? eased_distance(progress, leg->length)
                                          : (HoistUnits)(progress / HOIST_TICK_RATE);
    return (Point){between(leg->from.x, leg->to.x, distance, leg->length),
                   between(leg->from.y, leg->to.y, distance, leg->length)};
}

static Bounds box_at(const PlatformData *platform, Point corner)
{
    return bounds_of((HoistBox){corner.x, corner.y, platform->info.w, platform->info.h});
}

Bounds route_box(const Route *route, uint64_t clock)
{
    return box_at(route->platform, position_at(route, clock));
}

Bounds route_area(const Route *route)
{
    Bounds area = box_at(route->platform, route->platform->points[0]);
    for (uint32_t i = 0; i < route->leg_count; i++) {
        area = bounds_hull(area, box_at(route->platform, route->legs[i].to));
    }
    return area;
}

HoistUnits route_reach(const Route *route)
{
    enum { ROUNDING = 16 }; /* of the sine on the longest leg, and more */
    if (route->cycle == 0) {
        return 0;
    }
    HoistUnits average = route->platform->speed / HOIST_TICK_RATE;
    /* A sine peaks at pi / 2 times its average speed, which is just under 8 / 5. */
    return (route->platform->eased ? average * 8 / 5 : average) + ROUNDING;
}

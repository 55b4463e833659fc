/* Where a platform is, as a pure function of its clock.
 *
 * Progress along a route is counted in 60ths of a unit, so a tick adds exactly `speed` to it and
 * nothing is ever rounded into a sum. A wait counts as the distance that could be run in it. */
#ifndef SHARED_SIM_ROUTE_H
#define SHARED_SIM_ROUTE_H

#include "shared/sim/bounds.h"
#include "shared/sim/map_data.h"

/* The run from one point to the next, and the wait after it. */
typedef struct Leg {
    uint64_t start; /* the progress at which it sets off */
    Point from, to;
    HoistUnits length;
} Leg;

typedef struct Route {
    const PlatformData *platform;
    const Leg *legs;
    uint32_t leg_count;
    uint64_t cycle;  /* the progress of a whole round, or 0 if it stands still */
    uint64_t origin; /* the progress at clock 0 */
} Route;

size_t route_leg_count(const PlatformData *platform);

/* Plans a route into `legs`, which has space for route_leg_count of them. */
Route route_plan(const PlatformData *platform, Leg *legs);

/* The platform's box once its clock has run for this many ticks, up to 2^32. */
Bounds route_box(const Route *route, uint64_t clock);

/* The box that holds the platform wherever it goes. */
Bounds route_area(const Route *route);

/* No tick moves the platform farther than this along either axis. */
HoistUnits route_reach(const Route *route);

#endif

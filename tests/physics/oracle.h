/* Judges what a tick did to a body, by brute force and with none of the simulation's code. */
#ifndef TESTS_PHYSICS_ORACLE_H
#define TESTS_PHYSICS_ORACLE_H

#include "tests/physics/scenario.h"

/* A platform as a world shows it before a tick, and after. */
typedef struct PlatformTick {
    HoistBox before, after;
    bool was_there, is_there, solid;
} PlatformTick;

/* One body's tick, as seen from outside. `before` is after the frame's commands. */
typedef struct BodyTick {
    const HoistMap *map;
    const PlatformTick *platforms;
    HoistBody before, after;
    const HoistEvent *events; /* of all bodies */
    size_t event_count;
    bool has_grace;  /* it stood on something lately, so that it may still jump */
    bool wants_jump; /* jump was pressed lately */
    const HoistBody *all_before, *all_after; /* every body, this one too */
    size_t body_count;
} BodyTick;

/* The name of the first invariant that the tick broke, or NULL. */
const char *oracle_check(const BodyTick *body_tick);

/* The same for a map with slopes, ladders, materials, switches or bodies that collide. */
const char *oracle_check_features(const BodyTick *body_tick);

/* Whether a walker with nothing but terrain near it did as it does when taken a unit at a time. */
bool oracle_walks_alike(const BodyTick *body_tick);

/* The lowest that the feet of a box can be above a slope, or INT32_MAX if it is not over that. */
HoistUnits oracle_slope_top(const HoistSlope *slope, HoistBox box);

/* Whether a box overlaps a slope. */
bool oracle_is_in_slope(const HoistSlope *slope, HoistBox box);

/* Whether a box that is on a slope rests on a part of it which is too steep to walk. */
bool oracle_is_on_steep_part(const HoistMap *map, const HoistSlope *slope, HoistBox box);

static inline HoistBox box_of_slope(const HoistSlope *slope)
{
    HoistUnits top = MIN(slope->top[0], slope->top[1]);
    return (HoistBox){slope->left, top, slope->right - slope->left,
                      MAX(slope->bottom[0], slope->bottom[1]) - top};
}

static inline bool oracle_has_event(const BodyTick *body_tick, HoistEventType type, int32_t index)
{
    for (size_t i = 0; i < body_tick->event_count; i++) {
        const HoistEvent *event = &body_tick->events[i];
        if (event->body == body_tick->before.id && event->type == type && event->index == index) {
            return true;
        }
    }
    return false;
}

/* Whether the body is crushed if the platforms that cross `area` move in very fine steps. */
bool oracle_crushes(const BodyTick *body_tick, HoistBox area);

/* Receives a tile or an off-grid rectangle, and returns true to end the search. */
typedef bool PieceTest(const void *subject, HoistBox piece);

/* Whether any piece of terrain with one of `flags` overlaps `area`, and passes `test` if given. */
bool oracle_finds(const HoistMap *map, HoistBox area, unsigned flags, PieceTest *test,
                  const void *subject);

/* Whether the box is in solid terrain, or past the map's edges. */
bool oracle_is_in_solid(const HoistMap *map, HoistBox box);

/* Whether its feet are exactly on terrain. */
bool oracle_is_on_terrain(const HoistMap *map, HoistBox box);

static inline bool spans_meet(int64_t a, int64_t a_size, int64_t b, int64_t b_size)
{
    return a < b + b_size && b < a + a_size;
}

static inline bool boxes_meet(HoistBox a, HoistBox b)
{
    return spans_meet(a.x, a.w, b.x, b.w) && spans_meet(a.y, a.h, b.y, b.h);
}

static inline bool box_stands_on(HoistBox box, HoistBox ground)
{
    return box.y + box.h == ground.y && spans_meet(box.x, box.w, ground.x, ground.w);
}

static inline HoistBox box_around(HoistBox a, HoistBox b)
{
    HoistBox box = {MIN(a.x, b.x), MIN(a.y, b.y)};
    box.w = MAX(a.x + a.w, b.x + b.w) - box.x;
    box.h = MAX(a.y + a.h, b.y + b.h) - box.y;
    return box;
}

static inline HoistBox box_shifted(HoistBox box, int64_t dx, int64_t dy)
{
    return (HoistBox){(HoistUnits)(box.x + dx), (HoistUnits)(box.y + dy), box.w, box.h};
}

#endif

/* Judges what a tick did to a body, by brute force and with none of the simulation's code. */
#ifndef TESTS_PHYSICS_ORACLE_H
#define TESTS_PHYSICS_ORACLE_H

#include "tests/physics/scenario.h"

/* A platform as a world shows it before a tick, and after. */
typedef struct PlatformTick {
    HoistBox before, after;
    bool is_there, solid;
} PlatformTick;

/* One body's tick, as seen from outside. `before` is after the frame's commands. */
typedef struct BodyTick {
    const HoistMap *map;
    const PlatformTick *platforms;
    HoistBody before, after;
    const HoistEvent *events; /* of all bodies */
    size_t event_count;
    bool has_grace; /* it stood on something lately, so that it may still jump */
} BodyTick;

/* The name of the first invariant that the tick broke, or NULL. */
const char *oracle_check(const BodyTick *body_tick);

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

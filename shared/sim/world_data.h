/* The inside of a world. Its state is flat data, and fields.h lists every field of it. */
#ifndef SHARED_SIM_WORLD_DATA_H
#define SHARED_SIM_WORLD_DATA_H

#include <hoist/world.h>

#include "shared/sim/map_index.h"

typedef struct Body {
    HoistBody shown;
    HoistBox checkpoint;   /* where it comes back, and a size that is known to fit there */
    HoistUnits boost;      /* the share of vy that a rising support gave to this jump */
    HoistButtons was_held; /* on the last tick that was stepped */
    int8_t spare[2];       /* 60ths of a unit that its speed has earned and it has not yet moved */
    uint8_t grace;         /* ticks left in which it may jump without a support */
    uint8_t jump_wish;     /* ticks left in which a press of jump still counts */
    bool jumping;          /* letting go of jump would cut its rise */
} Body;

/* How a platform differs from one that was left alone since tick 0. */
typedef struct Disturbance {
    uint16_t platform;
    bool paused, removed;
    HoistTick clock;  /* while paused, its clock. Otherwise the tick at which that was 0 */
    uint32_t crumble; /* 1 on the tick when it is first stood on, counting up; 0 while whole */
} Disturbance;

/* What a platform does in one tick. The last that was worked out for each is kept, so that bodies
 * share the work. */
typedef struct Stride {
    Bounds from, to;
    Bounds swept;   /* holds both */
    uint64_t clock; /* at its end; 0 if none has been worked out */
    int32_t index;  /* of the platform */
    bool paused, solid;
} Stride;

struct HoistWorld {
    const HoistMap *map;
    HoistRules rules;

    /* Working space, one item for each platform of the map. No outcome depends on what it holds. */
    Stride *strides;
    const Stride **nearby;

    HoistTick tick;
    uint32_t next_spawn; /* among the map's spawns */
    int32_t vars[HOIST_WORLD_VARS];
    uint32_t disturbance_count, body_count;
    Disturbance *disturbances;     /* in order of platform, with room for all */
    Body bodies[HOIST_MAX_BODIES]; /* in order of id. Those not in use are never touched */
};

/* Makes the world empty, at tick 0. */
void world_clear(HoistWorld *world);

/* Where the body with this id is among the bodies, or would go. */
size_t world_body_slot(const HoistWorld *world, unsigned id);

/* Applies commands without taking a step, for a tool that sets up tick 0. It reports no events. */
void world_apply(HoistWorld *world, const HoistCommand *commands, size_t count);

#endif

/* The private layout of a world. Its state is flat data, and fields.h lists every field of it. */
#ifndef SHARED_SIM_WORLD_DATA_H
#define SHARED_SIM_WORLD_DATA_H

#include <hoist/world.h>

#include "shared/sim/limits.h"
#include "shared/sim/map_index.h"
#include "shared/sim/scratch.h"

enum {
    GRACE_TICKS = 6,      /* coyote time: a jump still fires this long after leaving a support */
    JUMP_WISH_TICKS = 6,  /* jump buffering: a press still counts this long after it is made */
    WALL_JUMP_TICKS = 12, /* for which left and right do nothing after a wall jump */
    DASH_WAIT_TICKS = 24  /* from the end of one dash to the start of the next */
};

typedef struct Body {
    HoistBody info;        /* the public part */
    HoistBox checkpoint;   /* where it respawns, and a size that is known to fit there */
    HoistUnits boost;      /* the share of vy that a rising support gave to this jump */
    HoistButtons was_held; /* on the last tick that was stepped */
    int8_t spare[2];       /* the remainder of its motion on each axis, in 60ths of a unit */
    uint8_t grace;         /* ticks left in which it may jump without a support */
    uint8_t jump_wish;     /* ticks left in which a press of jump still counts */
    bool jumping;          /* letting go of jump would cut its rise */
    bool left_ladder;   /* it jumped off one, and has held up or down ever since while it rises */
    bool air_dashed;    /* it has dashed since its last support */
    uint8_t steer_wait; /* ticks left in which left and right do nothing */
    uint8_t dash_wait;  /* ticks left in which it may not dash */
    HoistUnits dash_vx; /* its speed while it dashes */
} Body;

/* What commands and crumbling have done to a platform. All zeros but `platform` is the default. */
typedef struct PlatformState {
    uint16_t platform;
    bool paused, removed;
    HoistTick clock;  /* while paused, its clock. Otherwise the tick at which that was 0 */
    uint32_t crumble; /* 1 on the tick when it is first stood on, counting up; 0 while whole */
} PlatformState;

/* How a platform moves in one tick. The latest is cached for each, so bodies share the work. */
typedef struct PlatformMotion {
    Bounds from, to;
    Bounds swept;   /* holds both */
    uint64_t clock; /* at the end of the tick; 0 if nothing is cached */
    int32_t index;  /* of the platform */
    bool paused, solid;
} PlatformMotion;

struct HoistWorld {
    const HoistMap *map;
    HoistRules rules;

    /* Working space, one item for each platform of the map. No outcome depends on what it holds. */
    PlatformMotion *motions;
    const PlatformMotion **nearby; /* and one more, for a body's carrier */
    struct BodyGroup *colliders;   /* working space too; NULL on a map where no bodies collide */

    HoistTick tick;
    uint32_t next_spawn; /* among the map's spawns */
    int32_t vars[HOIST_WORLD_VARS];
    uint32_t platform_state_count, body_count;
    PlatformState *platform_states; /* those not at the default, by platform; has space for all */
    uint8_t *switches;              /* the HOIST_SWITCH_ flags of each switch of the map */
    Body bodies[HOIST_MAX_BODIES];  /* in order of id. Those not in use are never touched */

    Scratch scratch; /* must come last: see its `events` */
};

#endif

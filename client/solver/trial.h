/* One player alone in a world, stepped until the run is won or lost. */
#ifndef CLIENT_SOLVER_TRIAL_H
#define CLIENT_SOLVER_TRIAL_H

#include <hoist/world.h>

/* A run is lost by a death, or by a door on a map that has a goal. */
typedef enum TrialResult { TRIAL_GOES_ON, TRIAL_WON, TRIAL_LOST } TrialResult;

typedef struct Trial {
    HoistWorld *world;
    HoistWorld *saved; /* for trial_rewind */
    HoistRole target;
    uint64_t steps; /* that it has taken, in all */
} Trial;

/* The buttons for each tick of a run, from the first. */
typedef struct Inputs {
    HoistButtons *held;
    uint32_t ticks;
} Inputs;

/* What wins on this map: its goals, or else its doors. HOIST_ROLE_NONE if it has neither. */
HoistRole trial_target(const HoistMap *map);

/* Starts at tick 0, at the first spawn, and saves that. False if memory ran out; free it even so.
 */
bool trial_init(Trial *trial, const HoistMap *map);
void trial_free(Trial *trial);

TrialResult trial_step(Trial *trial, HoistButtons held);

/* Goes on with the inputs from the present tick, until tick `until` or the end of the run. */
TrialResult trial_play(Trial *trial, const Inputs *inputs, uint32_t until);

static inline void trial_save(Trial *trial)
{
    hoist_world_copy(trial->saved, trial->world);
}

static inline void trial_rewind(Trial *trial)
{
    hoist_world_copy(trial->world, trial->saved);
}

static inline HoistTick trial_tick(const Trial *trial)
{
    return hoist_world_tick(trial->world);
}

static inline const HoistBody *trial_player(const Trial *trial)
{
    return hoist_world_body_at(trial->world, 0);
}

#endif

/* Finds a way for one player from the first spawn to a goal, with no death and through no door. On
 * a map with no goal, any door is the target. The same map and limits give the same result. */
#ifndef CLIENT_SOLVER_SOLVER_H
#define CLIENT_SOLVER_SOLVER_H

#include "client/solver/trial.h"

typedef enum SolveOutcome {
    SOLVE_FOUND,
    SOLVE_NO_TARGET,
    SOLVE_OUT_OF_PLACES,
    SOLVE_OUT_OF_TIME,
    SOLVE_OUT_OF_MEMORY
} SolveOutcome;

typedef struct Solution {
    SolveOutcome outcome;
    HoistRole target;
    Inputs inputs;  /* to the target, or else to `nearest` */
    uint64_t steps; /* of the physics, that the search took */
    size_t memory;  /* the most bytes that it held */

    /* If there is a target, and no way was found: */
    HoistBox nearest; /* the place that is farthest along the way to the target */
    HoistUnits gap;   /* from there to the target, in a straight line */
    HoistBox reached; /* holds every place that the player got to */

    /* If it ran out of places, the finest search that did so: */
    HoistUnits cell; /* rounded positions to this */
    int ticks;       /* and chose buttons this often */
    bool is_finest;  /* or else a finer one ran out of time or memory */
} Solution;

typedef struct SolveLimits {
    size_t memory; /* in bytes */
    /* Is asked every few thousand steps whether there is time left. `so_far` has no inputs but
     * their length. */
    bool (*has_time)(void *user, const Solution *so_far);
    void *user;
} SolveLimits;

/* False if there was not even the memory to start. Free the solution even so. */
bool solve(const HoistMap *map, const SolveLimits *limits, Solution *solution);

void solution_free(Solution *solution);

#endif

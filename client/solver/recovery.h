/* A small search for a way back onto a route, for a player who has jumped at another moment. */
#ifndef CLIENT_SOLVER_RECOVERY_H
#define CLIENT_SOLVER_RECOVERY_H

#include "client/solver/trial.h"

/* Where the player has to get to. */
typedef struct Landing {
    const HoistWorld *world; /* the route's, as it lands */
    bool wins;               /* the route wins before it lands, so only a win will do */
    HoistTick deadline;
    bool allows_air_jumps; /* and wall jumps. No jump from a support is allowed */
} Landing;

typedef enum Recovery { RECOVERY_NONE, RECOVERY_FOUND, RECOVERY_OUT_OF_MEMORY } Recovery;

/* Starts from the trial's world. It changes both that and the saved one. */
Recovery recovery_search(Trial *trial, const Landing *landing);

#endif

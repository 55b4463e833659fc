/* The private layout of a step in progress. */
#ifndef SHARED_SIM_STEP_DATA_H
#define SHARED_SIM_STEP_DATA_H

#include "shared/sim/movement.h"

struct HoistStep {
    HoistWorld *world;
    Movement *steered; /* while the rules steer a body */
    bool reacting;     /* while the rules react to events */
    size_t kill_count, event_count;
};

#endif

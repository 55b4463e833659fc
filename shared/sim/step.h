/* One tick of a world, as a list of phases. hoist_world_step is in hoist/world.h. */
#ifndef SHARED_SIM_STEP_H
#define SHARED_SIM_STEP_H

#include <hoist/world.h>

/* Applies commands without taking a step, for a tool that sets up tick 0. It reports no events. */
void world_apply(HoistWorld *world, const HoistCommand *commands, size_t count);

#endif

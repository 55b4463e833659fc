/* Applies commands. Their values come from the network, so one that makes no sense does nothing. */
#ifndef SHARED_SIM_COMMANDS_H
#define SHARED_SIM_COMMANDS_H

#include "shared/sim/step_data.h"

void step_apply_command(HoistStep *step, HoistCommand command);

#endif

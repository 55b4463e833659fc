/* Takes out of a winning run the presses that it does not need, so that the script is short and
 * each jump in it is there for a reason. */
#ifndef CLIENT_SOLVER_TIDY_H
#define CLIENT_SOLVER_TIDY_H

#include "client/solver/trial.h"

/* The inputs still win afterward, on their last tick, and are no longer. False if memory ran out.
 */
bool tidy_inputs(const HoistMap *map, Inputs *inputs);

#endif

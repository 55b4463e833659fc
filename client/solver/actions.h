/* The edges of the search: each holds one set of buttons for a few ticks. */
#ifndef CLIENT_SOLVER_ACTIONS_H
#define CLIENT_SOLVER_ACTIONS_H

#include "client/solver/state_key.h"
#include "client/solver/trial.h"

enum { MAX_ACTIONS = 3 * 3 * 2 * 2 }; /* across, up or down, jump, dash */

/* Lists the sets of buttons that could matter to the player now, and returns how many. */
size_t actions_list(const Trial *trial, const Resolution *resolution,
                    HoistButtons actions[MAX_ACTIONS]);

/* Holds the buttons until the state is another than `key`, which it updates, or until nothing
 * changes any more. A press that does nothing counts as a loss, since the action without it is
 * tried too. */
TrialResult action_play(Trial *trial, const Resolution *resolution, HoistButtons held,
                        StateKey *key);

#endif

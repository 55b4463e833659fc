/* Plays or watches a match on the terminal's screen. */
#ifndef TERMINAL_LIVE_H
#define TERMINAL_LIVE_H

#include "terminal/match.h"

/* Returns the exit status. */
int live_run(MatchPlan *plan, const Usage *usage);

#endif

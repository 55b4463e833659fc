/* Plays or watches a match on the terminal's screen. */
#ifndef CLIENT_TERMINAL_LIVE_H
#define CLIENT_TERMINAL_LIVE_H

#include "client/terminal/match.h"

/* Returns the exit status. */
int live_run(MatchPlan *plan, const Usage *usage);

#endif

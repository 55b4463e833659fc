/* Runs a match where there is no terminal to show it on, and prints a summary. */
#ifndef CLIENT_TERMINAL_HEADLESS_H
#define CLIENT_TERMINAL_HEADLESS_H

#include "client/terminal/match.h"

/* It lasts for five seconds unless the plan says otherwise. Returns the exit status. */
int headless_run(MatchPlan *plan, const Usage *usage);

#endif

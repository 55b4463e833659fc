/* Runs a match where there is no terminal to show it on, and prints a summary. */
#ifndef TERMINAL_HEADLESS_H
#define TERMINAL_HEADLESS_H

#include "terminal/match.h"

/* It lasts for five seconds unless the plan says otherwise. Returns the exit status. */
int headless_run(MatchPlan *plan, const Usage *usage);

#endif

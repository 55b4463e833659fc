/* Plays or watches a match on the terminal's screen. */
#ifndef CLIENT_TERMINAL_INTERACTIVE_H
#define CLIENT_TERMINAL_INTERACTIVE_H

#include "client/terminal/play_session.h"

/* Returns the exit status. */
int interactive_run(PlayPlan *plan, const Usage *usage);

#endif

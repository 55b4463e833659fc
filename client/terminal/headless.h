/* Plays or watches with no terminal, and prints a summary. */
#ifndef CLIENT_TERMINAL_HEADLESS_H
#define CLIENT_TERMINAL_HEADLESS_H

#include "client/terminal/play_session.h"

/* It lasts for five seconds unless the plan says otherwise. Returns the exit status. */
int headless_run(PlayPlan *plan, const Usage *usage);

#endif

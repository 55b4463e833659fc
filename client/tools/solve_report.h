/* What the solver found, in words and in JSON. */
#ifndef CLIENT_TOOLS_SOLVE_REPORT_H
#define CLIENT_TOOLS_SOLVE_REPORT_H

#include "client/tools/solve_run.h"
#include "shared/json/json_output.h"

/* Appends one sentence, with no line break: the par, or why there is none. */
void solve_report_verdict(Buffer *out, const SolveRun *run);

/* Appends the whole report. */
void solve_report_write(Buffer *out, const HoistMap *map, const SolveRun *run);

json_t *solve_report_json(const SolveRun *run);

#endif

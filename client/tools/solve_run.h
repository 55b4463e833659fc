/* Runs the solver for a command: its options, its clock and its progress line. */
#ifndef CLIENT_TOOLS_SOLVE_RUN_H
#define CLIENT_TOOLS_SOLVE_RUN_H

#include "client/solver/jumps.h"
#include "client/solver/solver.h"
#include "shared/cli/usage.h"

typedef struct SolveOptions {
    double seconds;
    long mebibytes;
} SolveOptions;

/* For an OPTION_GROUP over a SolveOptions: --time-limit and --memory. */
extern const Option solve_options[];
extern const SolveOptions solve_defaults;

typedef struct SolveRun {
    SolveOptions options;
    Solution solution;
    Jumps jumps; /* none unless a way was found */
} SolveRun;

/* Shows progress on standard error, if that is a terminal. False if memory ran out; free it even
 * so. */
bool solve_run(SolveRun *run, const HoistMap *map, const SolveOptions *options);
void solve_run_free(SolveRun *run);

#endif

/* The solver on each built-in map for one player, with the command's own limits. */
#include <stdlib.h>
#include <time.h>

#include "client/tools/solve_run.h"
#include "shared/maps/catalog/built_in.h"
#include "tests/solver/stored_script.h"

static const double seconds_allowed = 20;

static bool measure(const char *name)
{
    HoistMap *map = built_in_parse(built_in_find(name), NULL, NULL);
    uint32_t stored = stored_script_ticks(name, map);
    SolveRun run;
    clock_t start = clock();
    bool solved = solve_run(&run, map, &solve_defaults) && run.solution.outcome == SOLVE_FOUND;
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    bool met = solved && run.solution.inputs.ticks <= stored && seconds <= seconds_allowed;
    printf("%-9s %5u %7u %6.1f %14.1f %4zu%s\n", name, solved ? run.solution.inputs.ticks : 0,
           stored, seconds, (double)run.solution.steps / 1e6, run.solution.memory >> 20,
           met ? "" : " MISSED");
    solve_run_free(&run);
    hoist_map_destroy(map);
    return met;
}

int main(void)
{
    bool met = true;
    printf("map       ticks  stored  CPU s  million steps  MiB\n");
    for (const char *const *name = one_player_maps; *name; name++) {
        met &= measure(*name);
    }
    printf("target: no more ticks than the stored script, within %.0f s\n", seconds_allowed);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}

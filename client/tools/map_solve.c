/* `hoist map solve`: a way to the goal, its time, and how tight each jump is. */
#include <stdlib.h>

#include "client/tools/map_operand.h"
#include "client/tools/map_subcommands.h"
#include "client/tools/solve_report.h"

typedef struct MapSolveOptions {
    bool json;
    SolveOptions solve;
    HoistMapOptions map;
} MapSolveOptions;

static const Option map_solve_options[] = {
    {"json", OPTION_FLAG, offsetof(MapSolveOptions, json), NULL, "print one JSON object"},
    {.type = OPTION_GROUP,
     .offset = offsetof(MapSolveOptions, solve),
     .help = "Searching",
     .group = solve_options},
    {.type = OPTION_GROUP,
     .offset = offsetof(MapSolveOptions, map),
     .help = "Reading the map",
     .group = catalog_options},
    {0},
};

static const Usage usage = {
    .command = "hoist map solve",
    .operands = "MAP",
    .about = "Search the physics for a way that takes one player to the goal alive, or to a\n"
             "door if there is no goal. Print its time, the ticks on which each jump works,\n"
             "and a script for hoist sim. The exit status is 1 if no way was found.",
    .options = map_solve_options,
    .min_operands = 1,
    .max_operands = 1,
};

static int solve_map(const HoistMap *map, const MapSolveOptions *options)
{
    SolveRun run;
    Buffer out = {0};
    bool ran = solve_run(&run, map, &options->solve);
    if (ran && options->json) {
        json_append_line(&out, solve_report_json(&run));
    } else if (ran) {
        solve_report_write(&out, map, &run);
    }
    int status = run.solution.outcome == SOLVE_FOUND ? EXIT_SUCCESS : EXIT_FAILURE;
    if (ran && !out.failed) {
        fputs(buffer_text(&out), stdout);
    } else {
        status = command_failed(&usage, "out of memory");
    }
    buffer_free(&out);
    solve_run_free(&run);
    return command_flush(&usage) ? EXIT_FAILURE : status;
}

static int run_solve(int argc, char **argv)
{
    MapSolveOptions options = {.solve = solve_defaults, .map = map_operand_defaults()};
    Words operands;
    int status;
    if (!options_parse(&usage, argc, argv, &options, &operands, &status)) {
        return status;
    }
    HoistMap *map = map_operand_open(&usage, operands.items[0], &options.map, &status);
    if (map) {
        status = solve_map(map, &options);
    }
    hoist_map_destroy(map);
    return status;
}

const Subcommand map_solve_subcommand = {"solve", "search for a way to the goal, and time it",
                                         run_solve};

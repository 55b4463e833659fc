/* `hoist map`: tools for a level designer. */
#include "client/tools/map_subcommands.h"

static int run_map(int argc, char **argv)
{
    static const Usage usage = {
        .command = "hoist map",
        .about = "Look at a map as Hoist reads it: a text map, a Tiled map or a built-in one.",
    };
    static const Subcommand *const commands[] = {&map_check_subcommand, &map_show_subcommand,
                                                 &map_solve_subcommand, NULL};
    return subcommand_run(&usage, commands, argc, argv);
}

const Subcommand map_command = {"map", "check a map, draw it, or solve it", run_map};

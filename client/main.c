/* The `hoist` program. */
#include "cli/subcommand.h"

#define COMMAND(name) extern const Subcommand name;
#include "commands.inc"
#undef COMMAND

int main(int argc, char **argv)
{
    static const Usage usage = {
        .command = "hoist",
        .about = "Play on a Hoist server, and work with its maps, replays and load.",
    };
    static const Subcommand *const commands[] = {
#define COMMAND(name) &(name),
#include "./commands.inc"
        NULL,
    };
    return subcommand_run(&usage, commands, argc, argv);
}

/* The `hoist` program. */
#include "cli/subcommand.h"

/* Each is in a file of its own name. */
extern const Subcommand play_command, watch_command, rooms_command, sim_command, map_command,
    replay_command, load_command, admin_command;

int main(int argc, char **argv)
{
    static const Usage usage = {
        .command = "hoist",
        .about = "Play on a Hoist server, and work with its maps, replays and load.",
    };
    static const Subcommand *const commands[] = {
        &play_command,   &watch_command, &rooms_command, &sim_command, &map_command,
        &replay_command, &load_command,  &admin_command, NULL,
    };
    return subcommand_run(&usage, commands, argc, argv);
}

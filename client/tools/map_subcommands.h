/* The commands under `hoist map`. */
#ifndef CLIENT_TOOLS_MAP_SUBCOMMANDS_H
#define CLIENT_TOOLS_MAP_SUBCOMMANDS_H

#include "shared/cli/subcommand.h"

extern const Subcommand map_check_subcommand;
extern const Subcommand map_show_subcommand;
extern const Subcommand map_solve_subcommand;

#endif

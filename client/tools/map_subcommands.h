/* The commands under `hoist map`. */
#ifndef TOOLS_MAP_SUBCOMMANDS_H
#define TOOLS_MAP_SUBCOMMANDS_H

#include "cli/subcommand.h"

extern const Subcommand map_check_subcommand;
extern const Subcommand map_show_subcommand;

#endif

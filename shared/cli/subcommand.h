/* Commands that are made of others, such as `hoist` and `hoist map`. */
#ifndef SHARED_CLI_SUBCOMMAND_H
#define SHARED_CLI_SUBCOMMAND_H

#include "shared/cli/options.h"

typedef struct Subcommand {
    const char *name;
    const char *summary;               /* a few words, for the parent's --help */
    int (*run)(int argc, char **argv); /* argv[0] is its name; returns the exit status */
} Subcommand;

/* Runs the one of `commands`, a list ended by NULL, that argv[1] names. Handles --help and
 * --version, and returns the exit status. */
int subcommand_run(const Usage *usage, const Subcommand *const *commands, int argc, char **argv);

#endif

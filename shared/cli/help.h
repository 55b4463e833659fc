/* Prints --help from a table of options. */
#ifndef SHARED_CLI_HELP_H
#define SHARED_CLI_HELP_H

#include <stdio.h>

#include "shared/cli/usage.h"

/* Prints what --help does, with the defaults in `values`. */
void options_print_help(const Usage *usage, const void *values, FILE *out);

#endif

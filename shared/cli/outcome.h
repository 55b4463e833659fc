/* How a command says that it failed, and the exit status that goes with that. */
#ifndef SHARED_CLI_OUTCOME_H
#define SHARED_CLI_OUTCOME_H

#include <hoist/base.h>

#include "shared/base/macros.h"
#include "shared/cli/usage.h"

enum { EXIT_USAGE = 2 };

/* Prints "COMMAND: message" to standard error, as plain text. Returns EXIT_FAILURE. */
PRINTF_LIKE(2, 3) int command_failed(const Usage *usage, const char *format, ...);

/* The same, with a pointer to --help. Returns EXIT_USAGE. */
PRINTF_LIKE(2, 3) int command_misused(const Usage *usage, const char *format, ...);

/* Prints an error as one of those two: HOIST_ERROR_ARGUMENT is a misuse. */
int command_stopped(const Usage *usage, const HoistError *error);

/* Returns EXIT_SUCCESS if all of standard output has been written, and otherwise fails. */
int command_flush(const Usage *usage);

#endif

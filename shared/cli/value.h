/* Reads one option's value from its text. */
#ifndef SHARED_CLI_VALUE_H
#define SHARED_CLI_VALUE_H

#include <hoist/base.h>

#include "shared/cli/usage.h"

/* Whether an empty value is an error: for a FILE, or for an option with `guards` set. */
bool option_refuses_empty(const Option *option);

/* Stores `text` in `field`. `source` is the flag or the variable, for the message. */
int option_set(const Option *option, void *field, const char *source, const char *text,
               HoistError *error);

#endif

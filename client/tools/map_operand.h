/* What the commands that take a MAP have in common. */
#ifndef TOOLS_MAP_OPERAND_H
#define TOOLS_MAP_OPERAND_H

#include "catalog/catalog.h"

/* Options that print warnings to standard error. */
HoistMapOptions map_operand_defaults(void);

/* Opens a map, or prints why not and sets the exit status. */
HoistMap *map_operand_open(const Usage *usage, const char *source, const HoistMapOptions *options,
                           int *exit_status);

#endif

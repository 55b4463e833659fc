/* What the commands that take a MAP have in common. */
#ifndef CLIENT_TOOLS_MAP_OPERAND_H
#define CLIENT_TOOLS_MAP_OPERAND_H

#include "shared/maps/catalog/catalog.h"

/* Options that print warnings to standard error. */
HoistMapOptions map_operand_defaults(void);

/* Opens a map, or prints why not and sets the exit status. */
HoistMap *map_operand_open(const Usage *usage, const char *source, const HoistMapOptions *options,
                           int *exit_status);

#endif

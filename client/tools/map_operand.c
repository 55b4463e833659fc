#include "client/tools/map_operand.h"

#include <stdlib.h>

static void print_warning(void *user, bool warning, const char *text)
{
    (void)user;
    if (warning) {
        fprintf(stderr, "warning: %s\n", text);
    }
}

HoistMapOptions map_operand_defaults(void)
{
    return (HoistMapOptions){.size = sizeof(HoistMapOptions), .report = print_warning};
}

HoistMap *map_operand_open(const Usage *usage, const char *source, const HoistMapOptions *options,
                           int *exit_status)
{
    HoistError error;
    HoistMap *map = catalog_open_map(source, options, &error);
    if (!map && error.code == HOIST_ERROR_ARGUMENT) {
        *exit_status = command_misused(usage, "%s", error.message);
    } else if (!map) {
        /* Editors look for file:line:column at the very start of the line. */
        fprintf(stderr, "%s\n", error.message);
        *exit_status = EXIT_FAILURE;
    }
    return map;
}

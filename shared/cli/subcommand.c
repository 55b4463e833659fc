#include "shared/cli/subcommand.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/text.h"

static void print_commands(const Usage *usage, const Subcommand *const *commands, FILE *out)
{
    fprintf(out, "Usage: %s COMMAND [ARGUMENT]...\n\n%s\n\nCommands:\n", usage->command,
            usage->about);
    for (; *commands; commands++) {
        fprintf(out, "  %-10s %s\n", (*commands)->name, (*commands)->summary);
    }
    fprintf(out, "\nEach command has --help and --version.\n");
}

int subcommand_run(const Usage *usage, const Subcommand *const *commands, int argc, char **argv)
{
    if (argc < 2) {
        print_commands(usage, commands, stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_commands(usage, commands, stdout);
        return EXIT_SUCCESS;
    }
    int status;
    if (argv[1][0] == '-' && !options_parse(usage, argc, argv, NULL, NULL, &status)) {
        return status;
    }
    const char *nearest = NULL;
    for (; *commands; commands++) {
        if (strcmp(argv[1], (*commands)->name) == 0) {
            return (*commands)->run(argc - 1, argv + 1);
        }
        if (!nearest && text_distance(argv[1], (*commands)->name) <= 2) {
            nearest = (*commands)->name;
        }
    }
    return nearest
               ? command_misused(usage, "unknown command '%s' (did you mean %s?)", argv[1], nearest)
               : command_misused(usage, "unknown command '%s'", argv[1]);
}

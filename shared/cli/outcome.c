#include "shared/cli/outcome.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/text.h"

PRINTF_LIKE(2, 0) static void print_error(const Usage *usage, const char *format, va_list arguments)
{
    char message[1024];
    vsnprintf(message, sizeof message, format, arguments);
    text_copy(message, sizeof message, message);
    fprintf(stderr, "%s: %s\n", usage->command, message);
}

int command_failed(const Usage *usage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_error(usage, format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int command_misused(const Usage *usage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_error(usage, format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try '%s --help'.\n", usage->command);
    return EXIT_USAGE;
}

int command_stopped(const Usage *usage, const HoistError *error)
{
    return error->code == HOIST_ERROR_ARGUMENT ? command_misused(usage, "%s", error->message)
                                               : command_failed(usage, "%s", error->message);
}

int command_flush(const Usage *usage)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return command_failed(usage, "cannot write the output: %s", strerror(errno));
    }
    return EXIT_SUCCESS;
}

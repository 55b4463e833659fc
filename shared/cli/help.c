#include "shared/cli/help.h"

#include <string.h>

#include "shared/base/macros.h"

enum { HELP_COLUMN = 28, LINE_WIDTH = 80 };

/* Prints the words of `text` from `column` on, wrapped under the help column. */
static void print_wrapped(const char *text, int column, FILE *out)
{
    if (column >= HELP_COLUMN - 1) {
        fputc('\n', out);
        column = 0;
    }
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column > HELP_COLUMN && column + length >= LINE_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%.*s", MAX(HELP_COLUMN - column, 1), "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    fputc('\n', out);
}

static void describe(const Option *option, const void *field, char *text, size_t capacity)
{
    const char *help = option->help;
    if (option->type == OPTION_INTEGER && *(const long *)field > 0) {
        snprintf(text, capacity, "%s (default %ld)", help, *(const long *)field);
    } else if (option->type == OPTION_NUMBER && *(const double *)field > 0) {
        snprintf(text, capacity, "%s (default %g)", help, *(const double *)field);
    } else if (option->type == OPTION_TEXT && *(const char *const *)field) {
        snprintf(text, capacity, "%s (default %s)", help, *(const char *const *)field);
    } else {
        snprintf(text, capacity, "%s", help);
    }
}

static void print_table(const Usage *usage, const Option *table, const char *values, FILE *out)
{
    for (const Option *option = table; option && option->help; option++) {
        char text[512];
        int column;
        if (option->type == OPTION_GROUP) {
            fprintf(out, "\n%s:\n", option->help);
            print_table(usage, option->group, values + option->offset, out);
            continue;
        }
        if (option->type == OPTION_SECRET) {
            option_variable(option, usage->environment, text, sizeof text);
            column = fprintf(out, "  $%s", text);
        } else {
            column = fprintf(out, "  --%s%s%s", option->name, option->metavar ? " " : "",
                             option->metavar ? option->metavar : "");
        }
        describe(option, values + option->offset, text, sizeof text);
        print_wrapped(text, column, out);
    }
}

void options_print_help(const Usage *usage, const void *values, FILE *out)
{
    fprintf(out, "Usage: %s%s%s [OPTION]...\n\n%s\n\nOptions:\n", usage->command,
            usage->operands ? " " : "", usage->operands ? usage->operands : "", usage->about);
    print_wrapped("show this help", fprintf(out, "  --help"), out);
    print_wrapped("show the version", fprintf(out, "  --version"), out);
    print_table(usage, usage->options, values, out);
}

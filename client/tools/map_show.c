/* `hoist map show`: a map drawn with one character for each tile, as it is at tick 0. */
#include <stdlib.h>
#include <string.h>

#include "client/tools/map_operand.h"
#include "client/tools/map_picture.h"
#include "client/tools/map_subcommands.h"

static const Option show_options[] = {
    {.type = OPTION_GROUP, .help = "Reading the map", .group = catalog_options},
    {0},
};

static const Usage usage = {
    .command = "hoist map show",
    .operands = "MAP",
    .about = "Draw a map as Hoist reads it, with one character for each tile, and each\n"
             "platform where it is at tick 0.",
    .options = show_options,
    .min_operands = 1,
    .max_operands = 1,
};

static void print_legend(const Picture *picture)
{
    size_t count = (size_t)picture->grid->columns * (size_t)picture->grid->rows;
    int width = 0;
    putchar('\n');
    for (const char *const *meaning = map_picture_legend; *meaning; meaning++) {
        if (memchr(picture->cells, **meaning, count)) {
            width = width > 56 ? printf("\n%s", *meaning)
                               : width + printf("%s%s", width ? "   " : "", *meaning);
        }
    }
    putchar('\n');
}

static int show(const HoistMap *map)
{
    Picture picture = map_picture_create(map);
    if (!picture.cells) {
        return command_failed(&usage, "out of memory");
    }
    size_t columns = (size_t)picture.grid->columns;
    for (size_t row = 0; row < (size_t)picture.grid->rows; row++) {
        printf("%.*s\n", (int)columns, picture.cells + row * columns);
    }
    print_legend(&picture);
    free(picture.cells);
    return command_flush(&usage);
}

static int run_show(int argc, char **argv)
{
    HoistMapOptions options = map_operand_defaults();
    Words operands;
    int status;
    if (!options_parse(&usage, argc, argv, &options, &operands, &status)) {
        return status;
    }
    HoistMap *map = map_operand_open(&usage, operands.items[0], &options, &status);
    if (map) {
        status = show(map);
    }
    hoist_map_destroy(map);
    return status;
}

const Subcommand map_show_subcommand = {"show", "draw a map as text", run_show};

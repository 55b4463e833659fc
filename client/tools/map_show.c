/* `hoist map show`: a map drawn as text or as an SVG, as it is at tick 0. */
#include <stdlib.h>
#include <string.h>

#include "client/tools/map_operand.h"
#include "client/tools/map_picture.h"
#include "client/tools/map_subcommands.h"
#include "client/tools/map_svg.h"

typedef struct ShowOptions {
    SvgOptions svg;
    HoistMapOptions map;
} ShowOptions;

#define FIELD(name) offsetof(ShowOptions, name)

static const Option show_options[] = {
    {"svg", OPTION_TEXT, FIELD(svg.path), "FILE",
     "draw it in colour into this file, over its own images; - is standard output"},
    {"route", OPTION_FLAG, FIELD(svg.route), NULL, "with --svg: solve the map, and draw the route"},
    {"no-images", OPTION_FLAG, FIELD(svg.no_images), NULL,
     "with --svg: leave the map's images out"},
    {"", OPTION_GROUP, FIELD(svg.solve), NULL, "Searching, with --route", .group = solve_options},
    {.type = OPTION_GROUP,
     .offset = FIELD(map),
     .help = "Reading the map",
     .group = catalog_options},
    {0},
};

static const Usage usage = {
    .command = "hoist map show",
    .operands = "MAP",
    .about = "Draw a map as Hoist reads it, with each platform where it is at tick 0: as\n"
             "text, with one character for each tile, or as an SVG.",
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

static int show_svg(const HoistMap *map, const char *source, const ShowOptions *options)
{
    HoistError error;
    return map_svg_write(map, source, &options->map, &options->svg, &error)
               ? command_stopped(&usage, &error)
               : EXIT_SUCCESS;
}

static int run_show(int argc, char **argv)
{
    ShowOptions options = {.svg.solve = solve_defaults, .map = map_operand_defaults()};
    Words operands;
    int status;
    if (!options_parse(&usage, argc, argv, &options, &operands, &status)) {
        return status;
    }
    if (!options.svg.path && (options.svg.route || options.svg.no_images)) {
        return command_misused(&usage, "--route and --no-images need --svg FILE");
    }
    HoistMap *map = map_operand_open(&usage, operands.items[0], &options.map, &status);
    if (map) {
        status = options.svg.path ? show_svg(map, operands.items[0], &options) : show(map);
    }
    hoist_map_destroy(map);
    return status;
}

const Subcommand map_show_subcommand = {"show", "draw a map, as text or as an SVG", run_show};

/* `hoist sim`: one body on a map, offline, with a line of JSON for each tick. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/tools/map_operand.h"
#include "client/tools/script.h"
#include "shared/cli/subcommand.h"
#include "shared/maps/level/decimal.h"
#include "shared/sim/step.h"

typedef struct SimOptions {
    long ticks;
    const char *input;
    HoistMapOptions map;
} SimOptions;

static const Option sim_options[] = {
    {"ticks", OPTION_INTEGER, offsetof(SimOptions, ticks), "N",
     "how many ticks to run, at 60 a second; required", 0, INT32_MAX},
    {"input", OPTION_TEXT, offsetof(SimOptions, input), "SCRIPT",
     "TICKS:BUTTONS words, as in \"30:right 1:right+jump 20:none\", or a file of them; - is "
     "standard input"},
    {.type = OPTION_GROUP,
     .offset = offsetof(SimOptions, map),
     .help = "Reading the map",
     .group = catalog_options},
    {0},
};

static const Usage usage = {
    .command = "hoist sim",
    .operands = "MAP",
    .about = "Run one body on a map, offline. Print a line of JSON for tick 0 and for each\n"
             "tick after, in exact pixels and pixels a second. The buttons are left, right,\n"
             "jump, down and none. After a script's last word, nothing is held.",
    .options = sim_options,
    .min_operands = 1,
    .max_operands = 1,
};

static void print_platforms(const HoistWorld *world)
{
    for (size_t i = 0; hoist_map_platform(hoist_world_map(world), i); i++) {
        HoistBox box;
        fputs(i ? "," : "", stdout);
        if (hoist_world_platform(world, i, &box)) {
            printf("[%s,%s,%s,%s]", decimal_pixels(box.x).text, decimal_pixels(box.y).text,
                   decimal_pixels(box.w).text, decimal_pixels(box.h).text);
        } else {
            fputs("null", stdout);
        }
    }
}

static void print_tick(const HoistWorld *world)
{
    static const char *const supports[] = {"air", "tile", "platform"};
    const HoistBody *body = hoist_world_body(world, 0);
    printf("{\"tick\":%" PRIu32 ",\"x\":%s,\"y\":%s,\"w\":%s,\"h\":%s,\"vx\":%s,\"vy\":%s,"
           "\"support\":\"%s\",\"deaths\":%" PRIu32 ",\"platforms\":[",
           hoist_world_tick(world), decimal_pixels(body->box.x).text,
           decimal_pixels(body->box.y).text, decimal_pixels(body->box.w).text,
           decimal_pixels(body->box.h).text, decimal_pixels(body->vx).text,
           decimal_pixels(body->vy).text, supports[body->support], body->deaths);
    print_platforms(world);
    printf("],\"hash\":\"%016" PRIx64 "\"}\n", hoist_world_hash(world));
}

static int simulate(const HoistMap *map, Script *script, long ticks)
{
    HoistWorld *world = hoist_world_create(map, NULL);
    if (!world) {
        return command_failed(&usage, "out of memory");
    }
    world_apply(world, &(HoistCommand){.type = HOIST_COMMAND_ADD_BODY, .b = -1}, 1);
    print_tick(world);
    for (long tick = 0; tick < ticks && !ferror(stdout); tick++) {
        HoistCommand buttons = {.type = HOIST_COMMAND_BUTTONS, .a = script_next(script)};
        hoist_world_step(world, &buttons, 1, NULL, NULL);
        print_tick(world);
    }
    hoist_world_destroy(world);
    return command_flush(&usage);
}

/* What is not a script is the name of a file that holds one. Returns an exit status. */
static int open_script(Script *script, const char *input, Buffer *text)
{
    HoistError error;
    const char *path = strcmp(input, "-") == 0 ? "/dev/stdin" : input;
    if (script_begin(script, input, &error) == HOIST_OK) {
        return EXIT_SUCCESS;
    }
    if (access(path, F_OK) != 0 && errno != EACCES) {
        return command_misused(&usage, "--input: %s%s", error.message,
                               strchr(input, ':') ? "" : ", and there is no file of that name");
    }
    return script_load(script, path, text, &error) ? command_stopped(&usage, &error) : EXIT_SUCCESS;
}

static int run_sim(int argc, char **argv)
{
    SimOptions options = {.ticks = -1, .map = map_operand_defaults()};
    Words operands;
    int status;
    if (!options_parse(&usage, argc, argv, &options, &operands, &status)) {
        return status;
    }
    if (options.ticks < 0) {
        return command_misused(&usage, "say how long to run, as in --ticks 60");
    }
    Script script;
    Buffer text = {0};
    status = open_script(&script, options.input ? options.input : "", &text);
    HoistMap *map =
        status ? NULL : map_operand_open(&usage, operands.items[0], &options.map, &status);
    if (map) {
        status = simulate(map, &script, options.ticks);
    }
    buffer_free(&text);
    hoist_map_destroy(map);
    return status;
}

const Subcommand sim_command = {"sim", "run one body on a map, offline, and print each tick",
                                run_sim};

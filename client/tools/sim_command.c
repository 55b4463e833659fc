/* `hoist sim`: one body on a map, offline, with a line of JSON for each tick. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/tools/map_operand.h"
#include "client/tools/script.h"
#include "shared/cli/subcommand.h"
#include "shared/json/json_output.h"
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

static json_t *platforms_json(const HoistWorld *world)
{
    json_t *list = json_array();
    for (size_t i = 0; hoist_map_platform(hoist_world_map(world), i); i++) {
        HoistBox box;
        json_t *item = json_null();
        if (hoist_world_platform(world, i, &box)) {
            item = json_pack("[oooo]", json_pixels(box.x), json_pixels(box.y), json_pixels(box.w),
                             json_pixels(box.h));
        }
        list = json_with_item(list, item);
    }
    return list;
}

static json_t *tick_json(const HoistWorld *world)
{
    static const char *const supports[] = {"air", "tile", "platform"};
    const HoistBody *body = hoist_world_body(world, 0);
    json_t *tick = json_object();
    tick = json_with_member(tick, "tick", json_integer(hoist_world_tick(world)));
    tick = json_with_member(tick, "x", json_pixels(body->box.x));
    tick = json_with_member(tick, "y", json_pixels(body->box.y));
    tick = json_with_member(tick, "w", json_pixels(body->box.w));
    tick = json_with_member(tick, "h", json_pixels(body->box.h));
    tick = json_with_member(tick, "vx", json_pixels(body->vx));
    tick = json_with_member(tick, "vy", json_pixels(body->vy));
    tick = json_with_member(tick, "support", json_string(supports[body->support]));
    tick = json_with_member(tick, "deaths", json_integer(body->deaths));
    tick = json_with_member(tick, "platforms", platforms_json(world));
    return json_with_member(tick, "hash", json_sprintf("%016" PRIx64, hoist_world_hash(world)));
}

/* Returns false if memory ran out. */
static bool print_tick(const HoistWorld *world)
{
    Buffer line = {0};
    json_append_line(&line, tick_json(world));
    bool complete = !line.failed;
    fputs(complete ? buffer_text(&line) : "", stdout);
    buffer_free(&line);
    return complete;
}

static int simulate(const HoistMap *map, Script *script, long ticks)
{
    HoistWorld *world = hoist_world_create(map, NULL);
    if (!world) {
        return command_failed(&usage, "out of memory");
    }
    world_apply(world, &(HoistCommand){.type = HOIST_COMMAND_ADD_BODY, .b = -1}, 1);
    bool printed = print_tick(world);
    for (long tick = 0; tick < ticks && printed && !ferror(stdout); tick++) {
        HoistCommand buttons = {.type = HOIST_COMMAND_BUTTONS, .a = script_next(script)};
        hoist_world_step(world, &buttons, 1, NULL, NULL);
        printed = print_tick(world);
    }
    hoist_world_destroy(world);
    return printed ? command_flush(&usage) : command_failed(&usage, "out of memory");
}

/* `input` is a script, or else the name of a file that holds one. Returns an exit status. */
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

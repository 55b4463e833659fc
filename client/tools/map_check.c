/* `hoist map check`: what a map holds, and what was recognised, approximated and ignored. */
#include <stdlib.h>

#include "client/tools/findings.h"
#include "client/tools/folder_check.h"
#include "client/tools/map_operand.h"
#include "client/tools/map_subcommands.h"
#include "client/tools/map_suggest.h"
#include "shared/base/text.h"

typedef struct CheckOptions {
    bool json, suggest;
    HoistMapOptions map;
} CheckOptions;

static const Option check_options[] = {
    {"json", OPTION_FLAG, offsetof(CheckOptions, json), NULL, "print one JSON object"},
    {"suggest", OPTION_FLAG, offsetof(CheckOptions, suggest), NULL,
     "print a meanings file to start from, in place of the report"},
    {.type = OPTION_GROUP,
     .offset = offsetof(CheckOptions, map),
     .help = "Reading the map",
     .group = catalog_options},
    {0},
};

static const Usage usage = {
    .command = "hoist map check",
    .operands = "MAP|FOLDER",
    .about = "Read a map, and say what it recognised, approximated and ignored. The exit\n"
             "status is 1 if the map does not open. Warnings alone leave it 0. For a\n"
             "folder, check each map and each door: the status is 0 if a server would start.",
    .options = check_options,
    .min_operands = 1,
    .max_operands = 1,
};

static void write_report(Buffer *out, const char *source, const HoistMap *map,
                         const Findings *findings)
{
    char name[512];
    text_copy(name, sizeof name, source);
    buffer_printf(out, "%s%s%s\n", name, *hoist_map_title(map) ? ": " : "", hoist_map_title(map));
    map_summary_write(out, map);
    messages_write(out, "note: ", &findings->notes);
    messages_write(out, "warning: ", &findings->warnings);
    if (findings->is_unplayable) {
        buffer_printf(out, "The map opens, but a spawn kills or a goal is walled in.\n");
    } else if (findings->warnings.count == 0) {
        buffer_printf(out, "The map is ready to play.\n");
    } else {
        buffer_printf(out, "The map can be played, with %zu warning%s.\n", findings->warnings.count,
                      text_plural(findings->warnings.count));
    }
}

static int check_map(const char *source, HoistMapOptions options, bool as_json)
{
    int status = EXIT_SUCCESS;
    Buffer out = {0};
    Findings findings = {0};
    findings_collect(&findings, &options);
    HoistMap *map = map_operand_open(&usage, source, &options, &status);
    if (!map) {
        /* What was found before the error may explain it. */
        messages_write(&out, "note: ", &findings.notes);
        messages_write(&out, "warning: ", &findings.warnings);
    } else if (as_json) {
        json_append_line(&out, findings_json(map_summary_json(map), map, &findings));
    } else {
        write_report(&out, source, map, &findings);
    }
    if (!findings_clear(&findings) || out.failed) {
        status = command_failed(&usage, "out of memory");
    } else {
        fputs(buffer_text(&out), map ? stdout : stderr);
    }
    buffer_free(&out);
    hoist_map_destroy(map);
    return status ? status : command_flush(&usage);
}

static int run_check(int argc, char **argv)
{
    CheckOptions options = {.map = {.size = sizeof options.map, .thorough = true}};
    Words operands;
    int status;
    if (!options_parse(&usage, argc, argv, &options, &operands, &status)) {
        return status;
    }
    const char *source = operands.items[0];
    if (options.suggest) {
        return options.json ? command_misused(&usage, "--suggest prints a meanings file, not JSON")
                            : map_suggest(&usage, source, options.map);
    }
    return catalog_is_folder(source) ? folder_check(&usage, source, options.map, options.json)
                                     : check_map(source, options.map, options.json);
}

const Subcommand map_check_subcommand = {"check", "say what a map holds, and what is wrong with it",
                                         run_check};

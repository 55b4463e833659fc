/* `hoist map check`: what a map holds, and what was recognised, approximated and ignored. */
#include <stdlib.h>
#include <string.h>

#include "client/tools/map_operand.h"
#include "client/tools/map_subcommands.h"
#include "client/tools/map_summary.h"
#include "shared/base/text.h"

typedef struct CheckOptions {
    bool json;
    HoistMapOptions map;
} CheckOptions;

static const Option check_options[] = {
    {"json", OPTION_FLAG, offsetof(CheckOptions, json), NULL, "print one JSON object"},
    {.type = OPTION_GROUP,
     .offset = offsetof(CheckOptions, map),
     .help = "Reading the map",
     .group = catalog_options},
    {0},
};

static const Usage usage = {
    .command = "hoist map check",
    .operands = "MAP",
    .about = "Read a map, and say what it recognised, approximated and ignored. The exit\n"
             "status is 1 if the map cannot be played. Warnings alone leave it 0.",
    .options = check_options,
    .min_operands = 1,
    .max_operands = 1,
};

/* The map reader's messages, as consecutive NUL-terminated strings. */
typedef struct Findings {
    Buffer warnings, notes;
    size_t warning_count;
} Findings;

static void keep_finding(void *user, bool warning, const char *text)
{
    Findings *findings = user;
    buffer_append(warning ? &findings->warnings : &findings->notes, text, strlen(text) + 1);
    findings->warning_count += warning;
}

static json_t *texts_json(const Buffer *texts)
{
    json_t *list = json_array();
    for (size_t at = 0; at < texts->size; at += strlen(buffer_text(texts) + at) + 1) {
        list = json_with_item(list, json_text(buffer_text(texts) + at));
    }
    return list;
}

static json_t *report_json(const HoistMap *map, const Findings *findings)
{
    json_t *report = map_summary_json(map);
    report = json_with_member(report, "warnings", texts_json(&findings->warnings));
    return json_with_member(report, "notes", texts_json(&findings->notes));
}

static void write_lines(Buffer *out, const char *kind, const Buffer *texts)
{
    for (size_t at = 0; at < texts->size; at += strlen(buffer_text(texts) + at) + 1) {
        buffer_printf(out, "%s: %s\n", kind, buffer_text(texts) + at);
    }
}

static void write_report(Buffer *out, const char *source, const HoistMap *map,
                         const Findings *findings)
{
    char name[512];
    text_copy(name, sizeof name, source);
    buffer_printf(out, "%s%s%s\n", name, *hoist_map_title(map) ? ": " : "", hoist_map_title(map));
    map_summary_write(out, map);
    write_lines(out, "note", &findings->notes);
    write_lines(out, "warning", &findings->warnings);
    if (findings->warning_count == 0) {
        buffer_printf(out, "The map is ready to play.\n");
    } else {
        buffer_printf(out, "The map can be played, with %zu warning%s.\n", findings->warning_count,
                      text_plural(findings->warning_count));
    }
}

static int check(const char *source, const CheckOptions *options, const Findings *findings)
{
    int status = EXIT_SUCCESS;
    Buffer out = {0};
    HoistMap *map = map_operand_open(&usage, source, &options->map, &status);
    if (!map) {
        /* Warnings from before the error may explain it. */
        write_lines(&out, "warning", &findings->warnings);
    } else if (options->json) {
        json_append_line(&out, report_json(map, findings));
    } else {
        write_report(&out, source, map, findings);
    }
    if (out.failed || findings->warnings.failed || findings->notes.failed) {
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
    Findings findings = {0};
    CheckOptions options = {
        .map = {.size = sizeof options.map, .report = keep_finding, .user = &findings}};
    Words operands;
    int status;
    if (options_parse(&usage, argc, argv, &options, &operands, &status)) {
        status = check(operands.items[0], &options, &findings);
    }
    buffer_free(&findings.warnings);
    buffer_free(&findings.notes);
    return status;
}

const Subcommand map_check_subcommand = {"check", "say what a map holds, and what is wrong with it",
                                         run_check};

#include "client/tools/folder_check.h"

#include <stdlib.h>

#include "client/tools/findings.h"
#include "shared/base/text.h"

typedef struct FolderReport {
    Findings findings; /* since the last map */
    Messages errors;
    Buffer lines;
    json_t *maps;
    size_t map_count, refused, warning_count;
    bool is_short_of_memory;
} FolderReport;

static void take_warnings(FolderReport *report)
{
    messages_write(&report->lines, "warning: ", &report->findings.warnings);
    report->warning_count += report->findings.warnings.count;
    report->is_short_of_memory |= !findings_clear(&report->findings);
}

static json_t *map_json(const char *path, const HoistMap *map, const Findings *findings)
{
    json_t *item = map ? map_summary_json(map) : json_object();
    item = json_with_member(item, "file", json_text(path));
    item = json_with_member(item, "opens", json_boolean(map));
    return findings_json(item, map, findings);
}

static void on_map(void *user, const char *path, const HoistMap *map)
{
    FolderReport *report = user;
    size_t warnings = report->findings.warnings.count;
    char name[512];
    text_copy(name, sizeof name, path);
    if (map && report->findings.is_unplayable) {
        buffer_printf(&report->lines, "%s: opens, but a spawn kills or a goal is walled in\n",
                      name);
    } else if (map && warnings > 0) {
        buffer_printf(&report->lines, "%s: opens, with %zu warning%s\n", name, warnings,
                      text_plural(warnings));
    } else {
        buffer_printf(&report->lines, "%s: %s\n", name, map ? "opens" : "refused");
    }
    report->maps = json_with_item(report->maps, map_json(path, map, &report->findings));
    report->map_count++;
    report->refused += !map;
    take_warnings(report);
}

static void on_fault(void *user, const HoistError *error)
{
    FolderReport *report = user;
    messages_add(&report->errors, error->message);
}

static void write_verdict(FolderReport *report)
{
    Buffer *out = &report->lines;
    size_t errors = report->errors.count;
    buffer_printf(out, "%zu of %zu map%s opened, with %zu warning%s and %zu error%s. ",
                  report->map_count - report->refused, report->map_count,
                  text_plural(report->map_count), report->warning_count,
                  text_plural(report->warning_count), errors, text_plural(errors));
    buffer_printf(out, "%s\n",
                  errors > 0                  ? "A server would not start on the folder."
                  : report->warning_count > 0 ? "A server starts on the folder."
                                              : "The folder is ready to play.");
}

/* Returns false if memory ran out. */
static bool print_json(FolderReport *report)
{
    json_t *all = json_with_member(json_object(), "maps", json_incref(report->maps));
    all = json_with_member(all, "warnings", messages_json(&report->findings.warnings));
    Buffer out = {0};
    json_append_line(&out, json_with_member(all, "errors", messages_json(&report->errors)));
    bool is_whole = !out.failed;
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
    return is_whole;
}

/* The errors come just before the verdict, where a long report leaves them in sight. */
static bool print_text(FolderReport *report)
{
    Buffer errors = {0};
    take_warnings(report);
    messages_write(&errors, "", &report->errors);
    fputs(buffer_text(&report->lines), stdout);
    fflush(stdout);
    fputs(buffer_text(&errors), stderr);
    bool is_whole = !report->lines.failed && !errors.failed;
    buffer_clear(&report->lines);
    write_verdict(report);
    fputs(buffer_text(&report->lines), stdout);
    buffer_free(&errors);
    return is_whole;
}

int folder_check(const Usage *usage, const char *folder, HoistMapOptions options, bool as_json)
{
    FolderReport report = {.maps = json_array()};
    findings_collect(&report.findings, &options);
    catalog_survey(folder, &options, &(CatalogSurvey){on_map, on_fault, &report});
    bool is_whole = as_json ? print_json(&report) : print_text(&report);
    is_whole &= findings_clear(&report.findings) && !report.is_short_of_memory;
    int status = is_whole ? command_flush(usage) : command_failed(usage, "out of memory");
    json_decref(report.maps);
    buffer_free(&report.lines);
    buffer_free(&report.errors.texts);
    return report.errors.count > 0 ? EXIT_FAILURE : status;
}

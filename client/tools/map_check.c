/* `hoist map check`: what a map holds, and what was recognised, approximated and ignored. */
#include <stdlib.h>
#include <string.h>

#include "client/tools/map_operand.h"
#include "client/tools/map_subcommands.h"
#include "shared/base/buffer.h"
#include "shared/base/text.h"
#include "shared/json/json_output.h"
#include "shared/maps/level/decimal.h"
#include "shared/sim/map_data.h"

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

typedef struct Counts {
    size_t solid, one_way, hazard; /* tiles */
    size_t moving, solid_platforms, crumbling;
    size_t roles[HOIST_ROLE_ZONE + 1];
} Counts;

static void keep_finding(void *user, bool warning, const char *text)
{
    Findings *findings = user;
    buffer_append(warning ? &findings->warnings : &findings->notes, text, strlen(text) + 1);
    findings->warning_count += warning;
}

static Counts count_contents(const HoistMap *map)
{
    Counts counts = {0};
    for (size_t i = 0; i < (size_t)map->grid.columns * (size_t)map->grid.rows; i++) {
        counts.solid += (map->grid.tiles[i] & HOIST_TILE_SOLID) != 0;
        counts.one_way += (map->grid.tiles[i] & HOIST_TILE_ONE_WAY) != 0;
        counts.hazard += (map->grid.tiles[i] & HOIST_TILE_HAZARD) != 0;
    }
    for (size_t i = 0; i < map->platform_count; i++) {
        counts.moving += map->platforms[i].speed > 0;
        counts.solid_platforms += map->platforms[i].info.solid;
        counts.crumbling += map->platforms[i].info.crumbles;
    }
    for (size_t i = 0; i < map->object_count; i++) {
        counts.roles[map->objects[i].info.role]++;
    }
    return counts;
}

static json_t *texts_json(const Buffer *texts)
{
    json_t *list = json_array();
    for (size_t at = 0; at < texts->size; at += strlen(buffer_text(texts) + at) + 1) {
        list = json_with_item(list, json_text(buffer_text(texts) + at));
    }
    return list;
}

static json_t *with_count(json_t *object, const char *key, size_t count)
{
    return json_with_member(object, key, json_integer((json_int_t)count));
}

static json_t *summary_json(const HoistMap *map, const Findings *findings)
{
    Counts counts = count_contents(map);
    json_t *summary = json_pack("{so,si,si}", "title", json_text(map->title), "width",
                                map->grid.columns, "height", map->grid.rows);
    summary = json_with_member(summary, "tile_width", json_pixels(map->grid.tile_w));
    summary = json_with_member(summary, "tile_height", json_pixels(map->grid.tile_h));
    summary = with_count(summary, "solid_tiles", counts.solid);
    summary = with_count(summary, "one_way_tiles", counts.one_way);
    summary = with_count(summary, "hazard_tiles", counts.hazard);
    summary = with_count(summary, "rectangles", map->rect_count);
    summary = with_count(summary, "platforms", map->platform_count);
    summary = with_count(summary, "spawns", counts.roles[HOIST_ROLE_SPAWN]);
    summary = with_count(summary, "checkpoints", counts.roles[HOIST_ROLE_CHECKPOINT]);
    summary = with_count(summary, "goals", counts.roles[HOIST_ROLE_GOAL]);
    summary = with_count(summary, "doors", counts.roles[HOIST_ROLE_DOOR]);
    summary = with_count(summary, "zones", counts.roles[HOIST_ROLE_ZONE]);
    summary = with_count(summary, "other_objects", counts.roles[HOIST_ROLE_NONE]);
    summary = json_with_member(summary, "warnings", texts_json(&findings->warnings));
    return json_with_member(summary, "notes", texts_json(&findings->notes));
}

static void write_lines(Buffer *out, const char *kind, const Buffer *texts)
{
    for (size_t at = 0; at < texts->size; at += strlen(buffer_text(texts) + at) + 1) {
        buffer_printf(out, "%s: %s\n", kind, buffer_text(texts) + at);
    }
}

static void write_objects(Buffer *out, const HoistMap *map, const Counts *counts)
{
    static const char *const nouns[] = {"other", "spawn", "checkpoint", "goal", "door", "zone"};
    buffer_printf(out, "  objects    ");
    for (size_t role = HOIST_ROLE_SPAWN; role < COUNT_OF(nouns); role++) {
        buffer_printf(out, "%zu %s%s, ", counts->roles[role], nouns[role],
                      text_plural(counts->roles[role]));
    }
    buffer_printf(out, "%zu %s\n", counts->roles[HOIST_ROLE_NONE], nouns[HOIST_ROLE_NONE]);
    for (size_t i = 0; i < map->object_count; i++) {
        const HoistObject *door = &map->objects[i].info;
        if (door->role == HOIST_ROLE_DOOR && *door->to_map) {
            buffer_printf(out, "  door       '%s' leads to %s%s%s\n", door->name, door->to_map,
                          *door->to_door ? ", door " : "", door->to_door);
        }
    }
}

static void write_summary(Buffer *out, const char *source, const HoistMap *map,
                          const Findings *findings)
{
    const HoistTuning *tuning = &map->tuning;
    Counts counts = count_contents(map);
    char name[512];
    text_copy(name, sizeof name, source);
    buffer_printf(out, "%s%s%s\n", name, *map->title ? ": " : "", map->title);
    buffer_printf(out, "  size       %d by %d tiles, each %s by %s pixels\n", map->grid.columns,
                  map->grid.rows, decimal_pixels(map->grid.tile_w).text,
                  decimal_pixels(map->grid.tile_h).text);
    buffer_printf(out, "  tiles      %zu solid, %zu one-way, %zu hazard; %u off-grid rectangle%s\n",
                  counts.solid, counts.one_way, counts.hazard, map->rect_count,
                  text_plural(map->rect_count));
    buffer_printf(out, "  platforms  %u, of which %zu moving, %zu solid, %zu crumbling\n",
                  map->platform_count, counts.moving, counts.solid_platforms, counts.crumbling);
    write_objects(out, map, &counts);
    buffer_printf(out,
                  "  physics    body %s %s, run_speed %s, jump_speed %s, gravity %s, "
                  "max_fall %s\n",
                  decimal_pixels(tuning->body_w).text, decimal_pixels(tuning->body_h).text,
                  decimal_pixels(tuning->run_speed).text, decimal_pixels(tuning->jump_speed).text,
                  decimal_pixels(tuning->gravity).text, decimal_pixels(tuning->max_fall).text);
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
        json_append_line(&out, summary_json(map, findings));
    } else {
        write_summary(&out, source, map, findings);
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

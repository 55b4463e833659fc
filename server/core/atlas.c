#include "server/core/atlas.h"

#include <sodium.h>
#include <string.h>

#include "shared/base/error.h"
#include "shared/base/text.h"

/* Of each kind of change, so that a reload cannot fill the log's queue. */
enum { CHANGES_LISTED = 50 };

static void log_report(void *log, bool warning, const char *text)
{
    log_write(log, warning ? LOG_LEVEL_WARN : LOG_LEVEL_DEBUG, "%s", text);
}

static bool draw_chart(Chart *chart, const CatalogEntry *entry)
{
    size_t size = hoist_map_encode(entry->map, NULL, 0);
    *chart = (Chart){.name = entry->name, .map = entry->map, .entry = entry};
    if (!buffer_extend(&chart->encoded, size)) {
        return false;
    }
    hoist_map_encode(entry->map, chart->encoded.data, size);
    crypto_generichash(chart->hash, sizeof chart->hash, chart->encoded.data, size, NULL, 0);
    return true;
}

/* Takes the catalog over. */
static Atlas *atlas_of(Catalog *catalog)
{
    size_t count = 0;
    while (catalog_entry(catalog, count)) {
        count++;
    }
    Atlas *atlas = calloc(1, sizeof *atlas + count * sizeof atlas->charts[0]);
    if (!atlas) {
        catalog_destroy(catalog);
        return NULL;
    }
    atomic_init(&atlas->holders, 1);
    atlas->catalog = catalog;
    for (; atlas->count < count; atlas->count++) {
        if (!draw_chart(&atlas->charts[atlas->count], catalog_entry(catalog, atlas->count))) {
            atlas_release(atlas);
            return NULL;
        }
    }
    return atlas;
}

Atlas *atlas_load(const Settings *settings, Log *log, HoistError *error)
{
    HoistMapOptions options = settings->reading;
    options.report = log_report;
    options.user = log;
    Catalog *catalog = catalog_load(settings->maps.items, settings->maps.count, &options, error);
    Atlas *atlas = catalog ? atlas_of(catalog) : NULL;
    if (catalog && !atlas) {
        out_of_memory(error);
    }
    return atlas;
}

Atlas *atlas_hold(Atlas *atlas)
{
    atomic_fetch_add(&atlas->holders, 1);
    return atlas;
}

void atlas_release(Atlas *atlas)
{
    if (!atlas || atomic_fetch_sub(&atlas->holders, 1) > 1) {
        return;
    }
    for (size_t i = 0; i < atlas->count; i++) {
        buffer_free(&atlas->charts[i].encoded);
    }
    catalog_destroy(atlas->catalog);
    free(atlas);
}

const Chart *atlas_find(const Atlas *atlas, const char *name)
{
    if (!*name) {
        return atlas->charts;
    }
    const CatalogEntry *entry = catalog_find(atlas->catalog, name);
    return entry ? &atlas->charts[entry->index] : NULL;
}

/* Logs the maps of `atlas` that `other` lacks. */
static void log_difference(const Atlas *atlas, const Atlas *other, Log *log, LogLevel level,
                           const char *change)
{
    size_t count = 0;
    for (size_t i = 0; i < atlas->count; i++) {
        const CatalogEntry *entry = atlas->charts[i].entry;
        if (!catalog_find(other->catalog, entry->name) && count++ < CHANGES_LISTED) {
            log_write(log, level, "map %s is %s (%s)", text_quote(entry->name).text, change,
                      entry->path ? entry->path : "built in");
        }
    }
    if (count > CHANGES_LISTED) {
        log_write(log, level, "%zu maps in all are %s", count, change);
    }
}

void atlas_log_changes(const Atlas *before, const Atlas *after, Log *log)
{
    log_difference(before, after, log, LOG_LEVEL_WARN, "no longer served");
    log_difference(after, before, log, LOG_LEVEL_INFO, "now served");
    if (atlas_find(after, before->charts[0].name) != after->charts) {
        log_write(log, LOG_LEVEL_WARN, "the default map is now %s, and was %s",
                  text_quote(after->charts[0].name).text, text_quote(before->charts[0].name).text);
    }
}

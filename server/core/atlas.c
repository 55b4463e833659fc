#include "core/atlas.h"

#include <sodium.h>
#include <string.h>

#include "base/error.h"

static void log_report(void *log, bool warning, const char *text)
{
    log_write(log, warning ? LOG_LEVEL_WARN : LOG_LEVEL_DEBUG, "%s", text);
}

static bool draw_chart(Chart *chart, const CatalogEntry *entry)
{
    size_t size = hoist_map_encode(entry->map, NULL, 0);
    *chart = (Chart){.name = entry->name, .map = entry->map};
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
    for (size_t i = 0; entry && i < atlas->count; i++) {
        if (atlas->charts[i].map == entry->map) {
            return &atlas->charts[i];
        }
    }
    return NULL;
}

/* The maps that a server offers, each also in the form that it sends. An atlas never changes.
 * Workers and rooms share it by count, so a reload leaves the open rooms their own. */
#ifndef SERVER_CORE_ATLAS_H
#define SERVER_CORE_ATLAS_H

#include <stdatomic.h>

#include "server/core/settings.h"
#include "server/log/log.h"
#include "shared/maps/catalog/catalog.h"
#include "shared/wire/message.h"

typedef struct Chart {
    const char *name;
    const HoistMap *map;
    const CatalogEntry *entry;
    Buffer encoded;
    uint8_t hash[MAP_HASH_SIZE];
} Chart;

typedef struct Atlas {
    atomic_size_t holders;
    Catalog *catalog;
    size_t count;
    Chart charts[]; /* the first is the default */
} Atlas;

/* Loads the maps that the settings name, and logs their warnings. The caller holds the result. */
Atlas *atlas_load(const Settings *settings, Log *log, HoistError *error);

/* Returns `atlas`. */
Atlas *atlas_hold(Atlas *atlas);

/* NULL is allowed. */
void atlas_release(Atlas *atlas);

/* An empty name gives the default. NULL if there is no such map. */
const Chart *atlas_find(const Atlas *atlas, const char *name);

/* Logs the maps that a reload took away and added, and a change of the default. */
void atlas_log_changes(const Atlas *before, const Atlas *after, Log *log);

#endif

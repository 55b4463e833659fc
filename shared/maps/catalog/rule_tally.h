/* Finds the rules of meanings files that match nothing in any of several maps. */
#ifndef SHARED_MAPS_CATALOG_RULE_TALLY_H
#define SHARED_MAPS_CATALOG_RULE_TALLY_H

#include <hoist/map.h>

#include "shared/maps/catalog/name_index.h"

typedef struct RuleTally {
    HoistMapOptions given;
    struct TalliedRule **rules; /* in the order in which they were first met */
    size_t count, capacity, unmatched;
    NameIndex warnings; /* of the rules */
    NameIndex paths;    /* of the maps that were read */
} RuleTally;

/* Returns options that do all that `given` does, and also keep the tally. */
HoistMapOptions rule_tally_begin(RuleTally *tally, const HoistMapOptions *given);

/* Notes that a map was read with those options. `path` must outlast the tally. */
void rule_tally_add_map(RuleTally *tally, const char *path);

/* The meanings file beside a map serves the whole folder, so while a rule has matched nothing, this
 * reads the folder's other maps. */
void rule_tally_search_beside(RuleTally *tally, const char *path);

/* Warns of each rule that has not matched. */
void rule_tally_report(const RuleTally *tally);

void rule_tally_end(RuleTally *tally);

#endif

/* Turns an error into a warning, for a word that may be a game's own and not meant for Hoist. */
#ifndef SHARED_MAPS_LEVEL_LENIENCY_H
#define SHARED_MAPS_LEVEL_LENIENCY_H

#include "shared/map/builder.h"

typedef struct Leniency {
    MapBuilder *builder;
    HoistError *usual; /* the builder's own */
    HoistError caught;
} Leniency;

/* Catches the builder's errors until leniency_end. */
void leniency_begin(Leniency *leniency, MapBuilder *builder);

/* If `status` is a fault in the map, warns of it with `outcome` after it, and returns 0. An
 * `outcome` of NULL gives no warning. Any other status is returned. */
int leniency_end(Leniency *leniency, int status, const char *outcome);

#endif

/* The maps in shared/maps/built_in, which are compiled in so that the programs run from any folder.
 */
#ifndef SHARED_MAPS_CATALOG_BUILT_IN_H
#define SHARED_MAPS_CATALOG_BUILT_IN_H

#include <hoist/map.h>

typedef struct BuiltInMap {
    const char *name, *text;
} BuiltInMap;

/* A row with no name ends the list. The first is the default map. */
extern const BuiltInMap built_in_maps[];

/* The one of this name, in any case, or NULL. */
const BuiltInMap *built_in_find(const char *name);

HoistMap *built_in_parse(const BuiltInMap *built_in, const HoistMapOptions *options,
                         HoistError *error);

/* Fills the error for a source that is neither built in nor a file, and returns its code. */
int built_in_refuse(const char *source, HoistError *error);

#endif

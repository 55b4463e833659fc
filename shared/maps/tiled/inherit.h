/* Gives a thing the properties that it does not set itself. */
#ifndef SHARED_MAPS_TILED_INHERIT_H
#define SHARED_MAPS_TILED_INHERIT_H

#include "shared/maps/tiled/loader.h"

/* Adds to `own` each property of `base` that it lacks. As in Tiled, a list or a class that `own`
 * has replaces the whole of base's. */
int inherit_properties(Loader *loader, TiledProperties *own, TiledProperties base);

/* Adds to the class value `name` of `own` each of the class's `members` that it lacks. */
int inherit_members(Loader *loader, TiledProperties *own, const char *name,
                    TiledProperties members);

#endif

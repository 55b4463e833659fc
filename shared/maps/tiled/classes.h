/* Gives a map, and its layers, objects and tiles, the defaults of their classes. Tiled keeps those
 * in its project, and saves in a map only what has been changed. */
#ifndef SHARED_MAPS_TILED_CLASSES_H
#define SHARED_MAPS_TILED_CLASSES_H

#include "shared/maps/tiled/loader.h"

/* It comes after references_load. It seeks a project only if something has a class. */
int classes_apply(Loader *loader);

#endif

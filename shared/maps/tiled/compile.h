/* The one pass that gives a Tiled map its meaning. */
#ifndef SHARED_MAPS_TILED_COMPILE_H
#define SHARED_MAPS_TILED_COMPILE_H

#include "shared/maps/tiled/loader.h"

/* Compiles the loader's map, or fills the loader's error. */
HoistMap *compile_tiled(Loader *loader, const HoistMapOptions *options);

#endif

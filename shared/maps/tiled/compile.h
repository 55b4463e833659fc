/* The one pass that gives a Tiled map its meaning. */
#ifndef SHARED_MAPS_TILED_COMPILE_H
#define SHARED_MAPS_TILED_COMPILE_H

#include "shared/maps/meanings/rules.h"
#include "shared/maps/tiled/loader.h"

/* Compiles the loader's map, to which `rules` have been applied, or fills the loader's error. */
HoistMap *compile_tiled(Loader *loader, const Rules *rules, const HoistMapOptions *options);

#endif

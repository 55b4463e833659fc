/* Makes switches, from objects and tiles that have the text format's keys as properties. */
#ifndef SHARED_MAPS_TILED_SWITCHES_H
#define SHARED_MAPS_TILED_SWITCHES_H

#include "shared/maps/tiled/compiler.h"

/* Keeps a switch until all the platforms are known. */
int switches_add(Compiler *compiler, const Subject *subject, const TiledTraits *traits,
                 HoistBox box);

/* Hands the switches to the builder. One that cannot work is left out, with a warning. */
int switches_finish(Compiler *compiler);

#endif

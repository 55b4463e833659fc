/* Collects ladder tiles and objects, and joins each stack of them into one ladder, since the top of
 * a ladder is ground. */
#ifndef SHARED_MAPS_TILED_LADDERS_H
#define SHARED_MAPS_TILED_LADDERS_H

#include "shared/maps/tiled/compiler.h"

int ladders_add(Compiler *compiler, const Subject *subject, Area area);

/* Hands the ladders to the builder. */
int ladders_finish(Compiler *compiler);

#endif

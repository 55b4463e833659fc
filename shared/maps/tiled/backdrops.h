/* Tells whether a layer with a name such as "clouds" or "ice" is only a picture. Ledges are one
 * tile thick, and ground does not bury the spawn. */
#ifndef SHARED_MAPS_TILED_BACKDROPS_H
#define SHARED_MAPS_TILED_BACKDROPS_H

#include "shared/maps/tiled/compiler.h"

/* Takes away the meaning of a layer that has it only by such a name, if it is a backdrop. */
int backdrops_check(Compiler *compiler, const TiledLayer *layer, LayerMeaning *layer_meaning);

/* Gives a backdrop the meaning of its name after all, with a warning, as nothing else is ground. */
void backdrops_restore(Compiler *compiler, const TiledLayer *layer, LayerMeaning *layer_meaning);

#endif

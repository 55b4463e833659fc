/* Warns of classes, true properties and tiles that may mean something in the level's own game,
 * where a player would meet them. It does so once for each, and only in a thorough reading. */
#ifndef SHARED_MAPS_TILED_UNKNOWN_WORDS_H
#define SHARED_MAPS_TILED_UNKNOWN_WORDS_H

#include "shared/maps/tiled/compiler.h"

/* For a tile of the present layer that is solid or one-way there. */
void unknown_words_check_tile(Compiler *compiler, const Subject *cell, const Claim *claim,
                              Meaning meaning);

/* For the layers and their objects. It comes once the builder has all of the terrain. */
int unknown_words_check_layers(Compiler *compiler);

#endif

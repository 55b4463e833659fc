/* Weighs Hoist's guesses at what is terrain: it warns of one that covers much of the map or the
 * spawn, and finds the one to blame if the level cannot be played. */
#ifndef SHARED_MAPS_TILED_GUESSES_H
#define SHARED_MAPS_TILED_GUESSES_H

#include "shared/maps/level/level.h"
#include "shared/maps/tiled/compiler.h"

/* Notes how sure the meaning of a tile or object of the present layer is. */
void guesses_weigh(Compiler *compiler, const Claim *claim, Meaning meaning);

/* Notes a box of the present layer that is terrain, or that is ignored. */
void guesses_add(Compiler *compiler, const Claim *claim, Meaning meaning, Area area);

/* Sums up the present layer. */
void guesses_end_layer(Compiler *compiler);

/* Offers a line for each layer, by which its reading could be changed. */
void guesses_offer_layers(const Compiler *compiler);

/* A level is never refused for a spawn that a doubtful guess has left with no room. */
Placement guesses_placement(const Compiler *compiler);

Remedies guesses_remedies(const Compiler *compiler);

#endif

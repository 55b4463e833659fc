/* Adds what is neither terrain nor a platform: spawns, triggers, switches, crates, ladders, and
 * objects that are only there for the game. */
#ifndef SHARED_MAPS_TILED_MARKERS_H
#define SHARED_MAPS_TILED_MARKERS_H

#include "shared/maps/tiled/compiler.h"

/* Games can read every object, whatever it became, and every tile that is a spawn or a trigger. */
int markers_add(Compiler *compiler, const Subject *subject, const TiledTraits *traits,
                Meaning meaning, Area area);

/* Adds a spawn at a door, and the door. */
int markers_add_entrance(Compiler *compiler, const Subject *subject, const TiledTraits *traits,
                         Area area);

#endif

/* Says where a Tiled map draws which images, as the editor shows it with no scrolling. It opens
 * none of them. Lengths are in units. */
#ifndef SHARED_MAPS_TILED_SPRITES_H
#define SHARED_MAPS_TILED_SPRITES_H

#include <hoist/map.h>

#include "shared/maps/tiled/shapes.h"

typedef struct Sprite {
    const char *image; /* the file's path */
    Vertex image_size; /* as the map gives it, or 0 */
    Area part;         /* of the image. If it is empty, the whole is drawn at its own size */
    Vertex top_left, top_right, bottom_left; /* where those corners of the part go on the map */
    double opacity;
} Sprite;

/* Is given each sprite, from back to front. Any result but 0 ends the visit. */
typedef int SpriteVisitor(void *user, const Sprite *sprite);

/* Reads a map's file as hoist_map_load does, but reports nothing. Returns what ended the visit. */
int sprites_visit(const char *path, const HoistMapOptions *options, SpriteVisitor *visit,
                  void *user, HoistError *error);

#endif

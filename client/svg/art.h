/* Draws a Tiled map's own images. Each is embedded once, so that the SVG needs no other file. */
#ifndef CLIENT_SVG_ART_H
#define CLIENT_SVG_ART_H

#include <hoist/map.h>

#include "shared/base/buffer.h"

enum { ART_MAX_BYTES = 64 << 20 /* of all images together */, ART_MAX_SPRITES = 1 << 20 };

/* Appends SVG elements, in the map's pixels, for the map that `source` names. There are none unless
 * it is a Tiled map. What is left out is reported as a warning, through the options. */
int art_write(Buffer *out, const char *source, const HoistMapOptions *options, HoistError *error);

#endif

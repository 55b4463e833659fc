/* Fills a file's model from a series of TMX elements. The XML reader passes on those that it
 * meets, and the JSON reader those that its values stand for. */
#ifndef SHARED_MAPS_TILED_FILL_H
#define SHARED_MAPS_TILED_FILL_H

#include "shared/maps/tiled/filler.h"

void filler_begin(Filler *filler, Loader *loader, TiledFile *file);
void filler_end(Filler *filler);

/* An element is opened, given its attributes (attributes.h), then its text or children, and closed.
 */
void filler_open(Filler *filler, const char *tag);
void filler_text(Filler *filler, const char *text, size_t size);
void filler_close(Filler *filler);

#endif

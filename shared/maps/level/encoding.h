/* Turns a text file into UTF-8, from any encoding that an editor is likely to have saved it in. */
#ifndef SHARED_MAPS_LEVEL_ENCODING_H
#define SHARED_MAPS_LEVEL_ENCODING_H

#include "shared/base/buffer.h"

/* Appends the text to `utf8`, with no byte order mark. Reads UTF-8, UTF-16 in either order with or
 * without a mark, and takes all else as Windows-1252. Returns the name of the encoding that it
 * found. Line ends are left as they are. Check `utf8->failed`. */
const char *encoding_to_utf8(const void *data, size_t size, Buffer *utf8);

#endif

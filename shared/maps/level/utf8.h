/* Checks that a file is UTF-8, which is the one encoding of text maps, JSON and scripts. */
#ifndef SHARED_MAPS_LEVEL_UTF8_H
#define SHARED_MAPS_LEVEL_UTF8_H

#include "shared/map/builder_data.h"

/* How to mend a file in another encoding, for the end of a message. */
#define UTF8_ADVICE                                                                                \
    "save the file as UTF-8 in your editor, or convert it with iconv -f ENCODING -t UTF-8"

/* The size of the byte order mark at the start of the text, or 0. A repeated mark counts as one. */
size_t utf8_mark_size(const char *text, size_t size);

/* Finds the first byte that is NUL or is not valid UTF-8, and returns a message about it. Returns
 * NULL, and leaves `offset` alone, if there is none. */
const char *utf8_find_fault(const char *text, size_t size, size_t *offset);

/* The line and column of a byte of the text. Columns count characters, as editors do. */
Place utf8_place(const char *text, size_t offset);

#endif

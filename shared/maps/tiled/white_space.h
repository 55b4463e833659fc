/* White space, which is the same in XML and JSON. */
#ifndef SHARED_MAPS_TILED_WHITE_SPACE_H
#define SHARED_MAPS_TILED_WHITE_SPACE_H

#include <stddef.h>

/* The offset of the first character that is not white space, or `size`. */
static inline size_t white_space_skip(const char *text, size_t size)
{
    size_t i = 0;
    while (i < size && (text[i] == ' ' || text[i] == '\n' || text[i] == '\r' || text[i] == '\t')) {
        i++;
    }
    return i;
}

#endif

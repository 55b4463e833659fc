/* Looks over JSON before Jansson builds a tree of it, at some hundred bytes a value. */
#ifndef SHARED_MAPS_TILED_JSON_SCAN_H
#define SHARED_MAPS_TILED_JSON_SCAN_H

#include "shared/base/buffer.h"

typedef enum ScanResult { SCAN_OK, SCAN_TOO_DEEP, SCAN_TOO_MANY, SCAN_UNFINISHED } ScanResult;

/* Checks the nesting and the count of values, and writes the JSON that Jansson is to parse:
 *  - Each number is a string, so that its digits are kept.
 *  - Each flat "data" array is an integer: the offset of its contents in `text`.
 * It stops once it has written `most` bytes. `offset` is how far it got in `text`. */
ScanResult scan_rewrite(const char *text, size_t size, size_t most, Buffer *json, size_t *offset);

/* Whether the keys at the top are those of a map, as far as they can be read. */
bool scan_is_map(const char *text, size_t size, bool presumed);

/* Whether they are those of a project or a level of the LDtk editor. */
bool scan_is_ldtk(const char *text, size_t size);

#endif

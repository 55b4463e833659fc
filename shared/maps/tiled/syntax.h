/* Tiled's two syntaxes. A file's first character says which it is in, whatever its name. All text
 * here is UTF-8. */
#ifndef SHARED_MAPS_TILED_SYNTAX_H
#define SHARED_MAPS_TILED_SYNTAX_H

#include "shared/maps/tiled/fill.h"

/* Each passes a whole file to the filler, and returns the filler's status. */
int syntax_read(Filler *filler, const char *text, size_t size);
int tmx_read(Filler *filler, const char *text, size_t size);
int tmj_read(Filler *filler, const char *text, size_t size);

/* Whether a file is meant as a map, however broken. `presumed` is what its name suggests. */
bool syntax_is_map(const char *text, size_t size, bool presumed);
bool tmx_is_map(const char *text, size_t size, bool presumed);

/* The offset of the first character that is not white space, or `size`. */
size_t syntax_skip_space(const char *text, size_t size);

/* Fails the filler at the line and column of `offset`, unless it has failed already. */
void syntax_fail(Filler *filler, const char *text, size_t offset, int code, const char *cause);

#endif

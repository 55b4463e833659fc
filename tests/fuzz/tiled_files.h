/* What the fuzz targets of Tiled's two syntaxes share. */
#ifndef TESTS_FUZZ_TILED_FILES_H
#define TESTS_FUZZ_TILED_FILES_H

#include <stddef.h>
#include <stdint.h>

#include "shared/maps/meanings/rules.h"

/* Reads the input as a map, and aborts if the result breaks a promise of the reader's. Form feeds
 * divide the input into files: the map, and then those whose paths end in 1, 2 and so on. The last
 * is also the project. Nothing is read from the disk. */
void fuzz_tiled_files(const char *path, Rules *rules, const uint8_t *data, size_t size);

#endif

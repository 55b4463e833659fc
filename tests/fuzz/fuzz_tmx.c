/* Tiled's XML, with the tilesets and templates that it leads to. */
#include "tests/fuzz/tiled_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_tiled_files("level.tmx", &(Rules){0}, data, size);
    return 0;
}

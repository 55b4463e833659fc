/* Tiled's JSON, with the tilesets and templates that it leads to. */
#include "tests/fuzz/tiled_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_tiled_files("level.tmj", &(Rules){0}, data, size);
    return 0;
}

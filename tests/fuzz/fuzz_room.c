/* A whole room, fed by hostile clients. */
#include "tests/fuzz/mischief.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    make_mischief(CULPRIT_CLIENTS, (Bytes){data, size});
    return 0;
}

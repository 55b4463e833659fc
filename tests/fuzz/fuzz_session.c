/* Client sessions of every kind, fed by a hostile server. */
#include "tests/fuzz/mischief.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    make_mischief(CULPRIT_SERVER, (Bytes){data, size});
    return 0;
}

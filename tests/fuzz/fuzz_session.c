/* Client sessions of every kind, fed by a hostile server. */
#include "tests/fuzz/hostile_session.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    run_hostile_session(ATTACKER_SERVER, (Bytes){data, size});
    return 0;
}

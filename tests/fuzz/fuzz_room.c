/* A whole room, fed by hostile clients. */
#include "tests/fuzz/hostile_session.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    run_hostile_session(ATTACKER_CLIENTS, (Bytes){data, size});
    return 0;
}

#include "tests/bench/cores.h"

#include <sched.h>
#include <stddef.h>

Cores cores_choose(void)
{
    Cores cores = {-1, -1};
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET((size_t)core, &allowed)) {
            cores = (Cores){core, cores.server < 0 ? core : cores.server};
        }
    }
    return cores;
}

void cores_use(int core)
{
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)core, &only);
    sched_setaffinity(0, sizeof only, &only);
}

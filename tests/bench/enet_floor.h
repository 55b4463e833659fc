/* What ENet alone costs a server: the standard load's packets, with no game and no encryption. The
 * host has exactly as many slots as clients, and is serviced once a tick. */
#ifndef TESTS_BENCH_ENET_FLOOR_H
#define TESTS_BENCH_ENET_FLOOR_H

#include "tests/bench/cores.h"

/* Microseconds of CPU per client-second, or NaN if the packets did not get through. */
double enet_floor_cost(Cores cores, long clients, long seconds);

#endif

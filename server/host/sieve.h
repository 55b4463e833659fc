/* Has the kernel drop the datagrams that are too short or too long to be ENet's. ENet takes an
 * empty one to mean that the socket is drained, so a trickle of them would starve every player. */
#ifndef HOST_SIEVE_H
#define HOST_SIEVE_H

#include <stdbool.h>

bool sieve_attach(int socket);

#endif

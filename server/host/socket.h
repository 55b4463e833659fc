/* What a worker needs of its socket that ENet does not offer. */
#ifndef HOST_SOCKET_H
#define HOST_SOCKET_H

#include <stdbool.h>
#include <stddef.h>

/* Has the kernel drop the datagrams that are too short or too long to be ENet's. ENet takes an
 * empty one to mean that the socket is drained, so a trickle of them would starve every player. */
bool socket_drop_odd_sizes(int socket);

/* About how many small datagrams it can hold. The system may have granted less than was asked. */
size_t socket_room(int socket);

#endif

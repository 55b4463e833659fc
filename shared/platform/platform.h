/* What each system does in a way of its own, and libuv does not cover. linux.c has Linux's way, and
 * other.c one for any POSIX system. */
#ifndef SHARED_PLATFORM_PLATFORM_H
#define SHARED_PLATFORM_PLATFORM_H

#include <hoist/base.h>

/* Has the system drop a UDP socket's datagrams of any other size. Returns false if it cannot. */
bool platform_limit_datagram_size(int socket, unsigned shortest, unsigned longest);

/* About how many small datagrams a UDP socket can hold, or 0 if that is not known. */
size_t platform_socket_capacity(int socket);

#endif

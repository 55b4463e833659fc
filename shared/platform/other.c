#include "shared/platform/platform.h"

bool platform_limit_datagram_size(int socket, unsigned shortest, unsigned longest)
{
    (void)socket, (void)shortest, (void)longest;
    return false;
}

size_t platform_socket_capacity(int socket)
{
    (void)socket;
    return 0;
}

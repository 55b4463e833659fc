#include "client/load/port_reserve.h"

#include <fcntl.h>
#include <unistd.h>

#include "shared/base/macros.h"

static void release_oldest(PortReserve *ports)
{
    close(ports->held[ports->first].socket);
    ports->first = (ports->first + 1) % RESERVED_SOCKETS;
    ports->count--;
}

void port_reserve_add(PortReserve *ports, int socket, HoistTime now)
{
    if (ports->count == RESERVED_SOCKETS) {
        release_oldest(ports);
    }
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, ports->lowest);
    if (copy >= 0) {
        size_t last = (ports->first + ports->count++) % RESERVED_SOCKETS;
        ports->held[last].socket = copy;
        ports->held[last].since = now;
    }
}

void port_reserve_expire(PortReserve *ports, HoistTime now)
{
    while (ports->count > 0 && now - ports->held[ports->first].since >= RESERVED_SECONDS * SECOND) {
        release_oldest(ports);
    }
}

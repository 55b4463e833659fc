#include "client/load/quarantine.h"

#include <fcntl.h>
#include <unistd.h>

#include "shared/base/macros.h"

static void release_oldest(Quarantine *quarantine)
{
    close(quarantine->held[quarantine->first].socket);
    quarantine->first = (quarantine->first + 1) % QUARANTINE_SOCKETS;
    quarantine->count--;
}

void quarantine_add(Quarantine *quarantine, int socket, HoistTime now)
{
    if (quarantine->count == QUARANTINE_SOCKETS) {
        release_oldest(quarantine);
    }
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, quarantine->lowest);
    if (copy >= 0) {
        size_t last = (quarantine->first + quarantine->count++) % QUARANTINE_SOCKETS;
        quarantine->held[last].socket = copy;
        quarantine->held[last].since = now;
    }
}

void quarantine_expire(Quarantine *quarantine, HoistTime now)
{
    while (quarantine->count > 0 &&
           now - quarantine->held[quarantine->first].since >= QUARANTINE_SECONDS * SECOND) {
        release_oldest(quarantine);
    }
}

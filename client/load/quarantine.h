/* Keeps the ports of closed sockets out of use for a while. The server goes on writing to a port
 * for some seconds, and ENet can take those datagrams for the next connection's there, and break
 * it. That is rare for a player, but not among thousands of bots that churn at one address. */
#ifndef CLIENT_LOAD_QUARANTINE_H
#define CLIENT_LOAD_QUARANTINE_H

#include <hoist/base.h>

enum { QUARANTINE_SOCKETS = 4096, QUARANTINE_SECONDS = 10 };

/* Set `lowest`, and leave the rest zero. */
typedef struct Quarantine {
    int lowest; /* the descriptors below this are left to the bots */
    size_t first, count;
    struct {
        int socket;
        HoistTime since;
    } held[QUARANTINE_SOCKETS];
} Quarantine;

/* Call it just before closing a socket. With no descriptor to spare, it does nothing. */
void quarantine_add(Quarantine *quarantine, int socket, HoistTime now);

/* Frees the ports whose time is up by `now`. */
void quarantine_expire(Quarantine *quarantine, HoistTime now);

#endif

/* Keeps the ports of closed sockets out of use for a while. The server goes on writing to a port
 * for some seconds, and ENet can take those datagrams for the next connection's there, and break
 * it. That is rare for a player, but not among thousands of bots that churn at one address. */
#ifndef CLIENT_LOAD_PORT_RESERVE_H
#define CLIENT_LOAD_PORT_RESERVE_H

#include <hoist/base.h>

enum { RESERVED_SOCKETS = 4096, RESERVED_SECONDS = 10 };

/* Set `lowest`, and leave the rest zero. */
typedef struct PortReserve {
    int lowest; /* the descriptors below this are left to the bots */
    size_t first, count;
    struct {
        int socket;
        HoistTime since;
    } held[RESERVED_SOCKETS];
} PortReserve;

/* Call it just before closing a socket. With no descriptor to spare, it does nothing. */
void port_reserve_add(PortReserve *ports, int socket, HoistTime now);

/* Frees the ports whose time is up by `now`. */
void port_reserve_expire(PortReserve *ports, HoistTime now);

#endif

/* Ties one client's sockets to its thread: to the relay, and to epoll. */
#ifndef CLIENT_LOAD_WIRING_H
#define CLIENT_LOAD_WIRING_H

#include "client/load/ground.h"
#include "client/session/client.h"

/* All zeros has no socket. */
typedef struct Wiring {
    Lane *waiting; /* for the socket that is about to open */
    struct {
        Lane *lane;
        int socket;
    } lanes[LINES];
} Wiring;

/* Where the next socket is to send what is meant for `server`. */
Endpoint wiring_route(Wiring *wiring, Ground *ground, Endpoint server);

/* With a `listener`, epoll reports that when the socket is readable. */
void wiring_attach(Wiring *wiring, Ground *ground, int socket, void *listener);
void wiring_detach(Wiring *wiring, Ground *ground, int socket);

/* Call it when the client has gone. */
void wiring_clear(Wiring *wiring, Ground *ground);

#endif

#include "client/load/wiring.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/epoll.h>

Endpoint wiring_route(Wiring *wiring, Ground *ground, Endpoint server)
{
    if (!ground->relay) {
        return server;
    }
    wiring_clear(wiring, ground);
    wiring->waiting = relay_open_lane(ground->relay, server);
    if (!wiring->waiting) {
        /* Going round the relay would flatter the results, so the client gets no answer. */
        problems_note(&ground->problems, "relay failure", HOIST_REASON_NONE, strerror(errno));
        return (Endpoint){INADDR_LOOPBACK, 0};
    }
    return lane_entrance(wiring->waiting);
}

void wiring_attach(Wiring *wiring, Ground *ground, int socket, void *listener)
{
    /* If this fails, the socket is still read before each send. */
    if (listener) {
        struct epoll_event interest = {EPOLLIN | EPOLLET, {.ptr = listener}};
        epoll_ctl(ground->epoll, EPOLL_CTL_ADD, socket, &interest);
    }
    for (size_t i = 0; i < LINES && wiring->waiting; i++) {
        if (!wiring->lanes[i].lane) {
            wiring->lanes[i].lane = wiring->waiting;
            wiring->lanes[i].socket = socket;
            wiring->waiting = NULL;
        }
    }
}

void wiring_detach(Wiring *wiring, Ground *ground, int socket)
{
    epoll_ctl(ground->epoll, EPOLL_CTL_DEL, socket, NULL);
    quarantine_add(&ground->quarantine, socket, ground->now);
    for (size_t i = 0; i < LINES; i++) {
        if (wiring->lanes[i].lane && wiring->lanes[i].socket == socket) {
            quarantine_add(&ground->quarantine, lane_socket(wiring->lanes[i].lane), ground->now);
            relay_close_lane(ground->relay, wiring->lanes[i].lane);
            wiring->lanes[i].lane = NULL;
        }
    }
}

void wiring_clear(Wiring *wiring, Ground *ground)
{
    relay_close_lane(ground->relay, wiring->waiting);
    wiring->waiting = NULL;
}

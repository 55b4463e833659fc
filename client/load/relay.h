/* A relay that delays, reorders and drops datagrams. Each client socket gets a lane: a socket that
 * the client takes for the server, and the server for the client. It belongs to one thread. */
#ifndef CLIENT_LOAD_RELAY_H
#define CLIENT_LOAD_RELAY_H

#include "shared/net/address.h"

enum { IMPAIRMENT_MAX_MS = 2000 };

typedef struct Impairment {
    double latency; /* milliseconds added to the round trip */
    double jitter;  /* milliseconds more or less, each way */
    double loss;    /* percent, each way */
} Impairment;

typedef struct Relay Relay;
typedef struct Lane Lane;

static inline bool impairs(Impairment link)
{
    return link.latency > 0 || link.jitter > 0 || link.loss > 0;
}

/* These two return NULL, with errno set, if memory or descriptors ran out. */
Relay *relay_create(Impairment link, uint64_t seed);
Lane *relay_open_lane(Relay *relay, Endpoint server);

/* All of its lanes must have been closed. NULL is allowed. */
void relay_destroy(Relay *relay);

/* Where the client is to send. The first to do so from this machine is the lane's client. */
Endpoint lane_entrance(const Lane *lane);
int lane_socket(const Lane *lane);

/* What the client has sent so far is still delivered. NULL is allowed. */
void relay_close_lane(Relay *relay, Lane *lane);

/* Sends what is due by `now`, to the millisecond. */
void relay_deliver(Relay *relay, HoistTime now);

/* Takes in what has arrived, as of the last delivery's time. It never waits. */
void relay_collect(Relay *relay);

/* Whether it holds no datagram. */
bool relay_is_empty(const Relay *relay);

#endif

/* A real hoist-server on loopback, and real clients of it in the test's own process. */
#ifndef TESTS_E2E_SITE_H
#define TESTS_E2E_SITE_H

#include "client/library/client.h"
#include "tests/support/check.h"
#include "tests/support/serving.h"

enum { SITE_VISITORS_MAX = 48 };

typedef struct Visitor {
    HoistClient *client;
    const HoistClientStatus *status;
    HoistButtons buttons;
    HoistReason reason; /* why it closed */
    Buffer log;         /* the names and texts of its events, a line each */
    unsigned frames_riding;
} Visitor;

typedef struct Site {
    Process server;
    char address[SERVING_ADDRESS_SIZE];
    uint16_t port;
    Visitor visitors[SITE_VISITORS_MAX];
    size_t count;
    const TransportFactory *factory; /* for the clients to come; NULL is ENet */
} Site;

/* Whether the programs are made to use ENet's public API alone, with no fast path. */
static inline bool site_lacks_fast_path(void)
{
    return getenv("ENET_PUBLIC_API") != NULL;
}

/* Starts the server with these further options, or NULL. */
void site_open(Site *site, const char *const *options);

/* Stops the server with SIGINT, checks that it ends cleanly, and destroys the clients. */
void site_close(Site *site);

/* Starts a client. Its config needs no size, nor an address unless that is another one. */
Visitor *site_connect(Site *site, HoistClientConfig config);

/* The same, and waits until it has entered a room or closed. */
Visitor *site_join_once(Site *site, HoistClientConfig config);

/* The same, and tries again for as long as a busy machine keeps the server overloaded. */
Visitor *site_join(Site *site, HoistClientConfig config);

/* Destroys the client that was started last. */
void site_drop_last(Site *site);

/* Updates every client once, after a short sleep. Fails if it is past the deadline. */
void site_frame(Site *site, HoistTime deadline);

/* Runs the clients for a time, in which a busy machine may get nothing done. */
void site_run(Site *site, HoistTime duration);

/* Runs them until a visitor has been sent this many ticks past those that are on their way. */
void site_run_ticks(Site *site, const Visitor *visitor, HoistTick ticks);

/* The last of the server's ticks that a visitor has been sent. */
HoistTick visitor_newest_tick(const Visitor *visitor);

/* Runs the clients until a condition holds. */
#define SITE_AWAIT(site, condition)                                                                \
    for (HoistTime deadline = clock_now() + 60 * SECOND; !(condition);) {                          \
        site_frame(site, deadline);                                                                \
    }

/* Checks that a visitor is playing, and goes on to verify a second more with no desync. */
void site_check_playing(Site *site, const Visitor *visitor);

#endif

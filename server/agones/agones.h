/* Reports to the Agones sidecar over its REST interface, on loopback, from a thread of its own. */
#ifndef SERVER_AGONES_AGONES_H
#define SERVER_AGONES_AGONES_H

#include <hoist/base.h>

#include "server/log/log.h"

/* These are called on the reporting thread. Only `draining` may be NULL. */
typedef struct AgonesHooks {
    void *user;
    bool (*healthy)(void *user);  /* false withholds the health pings */
    bool (*draining)(void *user); /* true stops further allocations */
    int64_t (*players)(void *user);
    /* Running totals, in which the rooms behind a room's doors count as that one room. */
    int64_t (*rooms_opened)(void *user);
    int64_t (*rooms_closed)(void *user);
    void (*drain)(void *user); /* Agones is shutting this server down; called at most once */
} AgonesHooks;

typedef struct Agones Agones;

/* Call it once the server listens. The sidecar need not be there yet. The hooks are copied. */
Agones *agones_start(unsigned port, const AgonesHooks *hooks, Log *log, HoistError *error);

/* Reports the shutdown, taking a few seconds at most. No hook is called after it returns. NULL is
 * allowed. */
void agones_stop(Agones *agones);

#endif

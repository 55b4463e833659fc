/* Looks a host's name up on a thread of its own, since the system's resolver can block for many
 * seconds. */
#ifndef CLIENT_DIALER_LOOKUP_H
#define CLIENT_DIALER_LOOKUP_H

#include "shared/transport/address.h"

enum { LOOKUP_PENDING = 1 };

typedef struct Lookup Lookup;

/* NULL if memory or threads ran out. */
Lookup *lookup_start(const char *host);

/* LOOKUP_PENDING, or else what enet_transport_resolve gave. It never waits. */
int lookup_poll(const Lookup *lookup, Address *address, HoistError *error);

/* It never waits either: a lookup that is still going frees itself. NULL is allowed. */
void lookup_release(Lookup *lookup);

#endif

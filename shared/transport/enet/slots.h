/* Frees the slots that ENet would keep for connections that never finish opening or closing. */
#ifndef SHARED_TRANSPORT_ENET_SLOTS_H
#define SHARED_TRANSPORT_ENET_SLOTS_H

#include "shared/transport/enet/state.h"

/* Drops the links that have been half-open or closing for seconds. Returns how many slots there
 * are up to the last one in use, and at least 1. */
size_t slots_expire(EnetTransport *transport);

/* Asks the handlers about each new half-open link, and drops those that they refuse. With no slot
 * free, it drops the oldest. The packet filter does all this before ENet answers, so this is for a
 * transport with no fast path. */
void slots_vet_requests(EnetTransport *transport);

/* Drops the closing links to an address and port. What is still being resent to an old socket
 * there would reach the new one. */
void slots_drop_closing(EnetTransport *transport, ENetAddress address);

#endif

/* An ENet transport on a simulated bad network. Its datagrams go through a socket of the relay's
 * own, so that handshakes, acknowledgements and resends are delayed and lost too. */
#ifndef SHARED_TRANSPORT_ENET_RELAY_H
#define SHARED_TRANSPORT_ENET_RELAY_H

#include "shared/transport/bad_link.h"
#include "shared/transport/transport.h"

/* Where the relay's own socket is among the transport's. */
enum { RELAY_SOCKET = 1 };

/* As enet_transport_dial. `shape` must outlive the transport, and may change meanwhile. */
Transport *relay_dial(Endpoint to, const LinkShape *shape, uint64_t seed,
                      const TransportHandlers *handlers, HoistError *error);

/* Takes in the datagrams that have come, and passes on those that are due. Servicing the transport
 * does this too. For exact delays, also call it when its socket is readable, and at relay_due. */
void relay_forward(Transport *transport, HoistTime now);

/* INT64_MAX if it holds no datagram. */
HoistTime relay_due(const Transport *transport);

#endif

/* The fast path uses ENet's wire format and private fields. It filters each datagram before ENet
 * acts on it, reads and sends the fast channel in batches, and answers from the address that was
 * dialled. A transport works without it, on ENet's public API alone. */
#ifndef SHARED_TRANSPORT_ENET_FAST_PATH_H
#define SHARED_TRANSPORT_ENET_FAST_PATH_H

#include "shared/transport/enet/state.h"

/* Sets the transport's `fast_path`, or else its `limitation` to the reason why not. */
int fast_path_start(EnetTransport *transport, HoistError *error);

/* The rest are for a transport that has a fast path. */

/* Call it before the ENet host is destroyed. */
void fast_path_stop(EnetTransport *transport);

/* Call it before each enet_host_service. */
void fast_path_prepare(EnetTransport *transport);

/* Delivers the packets that ENet does not read itself. */
void fast_path_receive(EnetTransport *transport);

/* Adds a packet of the fast channel to the batch. Returns false if ENet must send it. */
bool fast_path_send(EnetLink *link, Bytes packet);

void fast_path_flush(EnetTransport *transport);

/* Spares ENet from scanning the slots past the first `used`, which are free. */
void fast_path_trim(EnetTransport *transport, size_t used);

#endif

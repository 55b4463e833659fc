/* Checks each datagram before ENet acts on it. ENet would hold a slot for any request to connect,
 * allocate whatever a fragment claims, and queue without limit what comes out of order. */
#ifndef SHARED_TRANSPORT_ENET_PACKET_FILTER_H
#define SHARED_TRANSPORT_ENET_PACKET_FILTER_H

#include "shared/platform/udp_batch.h"
#include "shared/transport/enet/state.h"

/* Returns whether ENet should handle the datagram. One that holds only a packet of the fast channel
 * is delivered here. A request to connect is dropped unless `may_connect`, and its sender repeats
 * it. */
bool packet_filter_accepts(EnetTransport *transport, const UdpDatagram *datagram, bool may_connect);

/* The link that a datagram claims to be for, or NULL. */
EnetLink *packet_filter_link(EnetTransport *transport, const UdpDatagram *datagram);

#endif

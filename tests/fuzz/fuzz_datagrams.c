/* The packet filter in front of ENet, and ENet behind it. A client connects over loopback, and the
 * input is then cut into datagrams that go both ways under that connection's headers. */
#include <stdlib.h>
#include <string.h>

#include "shared/transport/enet/enet_transport.h"
#include "shared/transport/enet/packet_filter.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { DATAGRAMS_MAX = 32 };

static size_t requested(void *user, Address address)
{
    (void)user, (void)address;
    return 2;
}

static void *opened(void *user, Link *link, Address address)
{
    (void)user, (void)address;
    return link;
}

static void received(void *user, void *link, Channel channel, uint8_t *data, size_t size)
{
    (void)user;
    if (channel >= CHANNEL_COUNT || size > PACKET_MAX) {
        abort();
    }
    if (size > 0 && data[size - 1] == 0) {
        ((Link *)link)->ops->close(link);
    }
}

static void broke(void *user, void *link, HoistReason offence)
{
    (void)user;
    if (offence) {
        ((Link *)link)->ops->close(link);
    }
}

/* The first byte chooses the sender, and the header's flags. */
static void send_datagram(EnetTransport *const hosts[2], const ENetPeer peers[2],
                          const uint8_t *data, size_t size)
{
    const ENetPeer *peer = &peers[data[0] & 1];
    unsigned id = data[0] & 2 ? ENET_PROTOCOL_MAXIMUM_PEER_ID : peer->outgoingPeerID;
    unsigned header = id | (unsigned)peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    uint8_t start[] = {(uint8_t)(header >> 8 | (data[0] & 0x80)), (uint8_t)header};
    ENetBuffer parts[] = {{start, sizeof start}, {(void *)(data + 1), size - 1}};
    enet_socket_send(hosts[data[0] & 1]->host->socket, &peer->address, parts, 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TransportHandlers handlers = {NULL, requested, opened, received, broke};
    EnetTransport *hosts[2] = {(EnetTransport *)enet_transport_listen(
        (Endpoint){address_from_ipv4(IPV4_LOOPBACK), 0}, 2, &handlers, NULL)};
    hosts[1] = (EnetTransport *)enet_transport_dial(
        (Endpoint){address_from_ipv4(IPV4_LOOPBACK), hosts[0]->base.port}, &handlers, NULL);
    HoistTime now = 0;
    while (!hosts[0]->links[0].owner || !hosts[1]->links[0].owner) {
        hosts[1]->base.ops->service(&hosts[1]->base, now);
        hosts[0]->base.ops->service(&hosts[0]->base, now);
    }
    const ENetPeer peers[2] = {*hosts[0]->links[0].peer, *hosts[1]->links[0].peer};
    for (int i = 0; i < DATAGRAMS_MAX && size >= 2; i++, now += SECOND / 2) {
        size_t length = MIN(data[0] + 1U, size - 1);
        send_datagram(hosts, peers, data + 1, length);
        data += 1 + length;
        size -= 1 + length;
        hosts[0]->base.ops->service(&hosts[0]->base, now);
        hosts[1]->base.ops->service(&hosts[1]->base, now);
    }
    hosts[0]->base.ops->destroy(&hosts[0]->base);
    hosts[1]->base.ops->destroy(&hosts[1]->base);
    return 0;
}

/* The screen in front of ENet, and ENet behind it. A client connects over loopback, and the input
 * is then cut into datagrams that go both ways under that connection's headers. */
#include <stdlib.h>
#include <string.h>

#include "shared/net/inside.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { DATAGRAMS_MAX = 32 };

static size_t knock(void *user, Address address)
{
    (void)user, (void)address;
    return 2;
}

static void *opened(void *user, NetLink *link, Address address)
{
    (void)user, (void)address;
    return link;
}

static void received(void *link, Channel channel, uint8_t *data, size_t size)
{
    if (channel >= CHANNEL_COUNT || size > PACKET_MAX) {
        abort();
    }
    if (size > 0 && data[size - 1] == 0) {
        net_close(link);
    }
}

static void broke(void *link, HoistReason offence)
{
    if (offence) {
        net_close(link);
    }
}

/* The first byte chooses the sender, and the header's flags. */
static void send_datagram(NetHost *const hosts[2], const ENetPeer peers[2], const uint8_t *data,
                          size_t size)
{
    const ENetPeer *peer = &peers[data[0] & 1];
    unsigned id = data[0] & 2 ? ENET_PROTOCOL_MAXIMUM_PEER_ID : peer->outgoingPeerID;
    unsigned header = id | (unsigned)peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    uint8_t start[] = {(uint8_t)(header >> 8 | (data[0] & 0x80)), (uint8_t)header};
    ENetBuffer parts[] = {{start, sizeof start}, {(void *)(data + 1), size - 1}};
    enet_socket_send(hosts[data[0] & 1]->enet->socket, &peer->address, parts, 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    NetHandlers handlers = {NULL, knock, opened, received, broke};
    NetHost *hosts[2] = {net_listen((Endpoint){0x7f000001, 0}, 2, &handlers, NULL)};
    handlers.knock = NULL;
    hosts[1] = net_dial((Endpoint){0x7f000001, net_port(hosts[0])}, &handlers, NULL);
    HoistTime now = 0;
    while (!hosts[0]->links[0].owner || !hosts[1]->links[0].owner) {
        net_service(hosts[1], now);
        net_service(hosts[0], now);
    }
    const ENetPeer peers[2] = {*hosts[0]->links[0].peer, *hosts[1]->links[0].peer};
    for (int i = 0; i < DATAGRAMS_MAX && size >= 2; i++, now += SECOND / 2) {
        size_t length = MIN(data[0] + 1U, size - 1);
        send_datagram(hosts, peers, data + 1, length);
        data += 1 + length;
        size -= 1 + length;
        net_service(hosts[0], now);
        net_service(hosts[1], now);
    }
    net_destroy(hosts[0]);
    net_destroy(hosts[1]);
    return 0;
}

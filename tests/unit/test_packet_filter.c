/* The packet filter in front of ENet, between two hosts on loopback. */
#include "shared/transport/enet/enet_transport.h"
#include "shared/transport/enet/packet_filter.h"
#include "tests/support/check.h"

typedef struct Pair {
    EnetTransport *server, *client;
} Pair;

static size_t requested(void *user, Address address)
{
    (void)user, (void)address;
    return 1;
}

static void *opened(void *user, Link *link, Address address)
{
    (void)user, (void)address;
    return link;
}

static void serve(EnetTransport *host)
{
    enet_uint32 readable = ENET_SOCKET_WAIT_RECEIVE;
    assert_true(enet_socket_wait(host->host->socket, &readable, 10000) == 0 && readable);
    host->base.ops->service(&host->base, 0);
}

/* The client has had the server's answer, and its acknowledgement is next in the server's socket.
 */
static Pair start_to_connect(void)
{
    TransportHandlers handlers = {.requested = requested, .opened = opened};
    Pair pair = {(EnetTransport *)enet_transport_listen(
        (Endpoint){address_from_ipv4(IPV4_LOOPBACK), 0}, 2, &handlers, NULL)};
    assert_non_null(pair.server);
    pair.client = (EnetTransport *)enet_transport_dial(
        (Endpoint){address_from_ipv4(IPV4_LOOPBACK), pair.server->base.port}, &handlers, NULL);
    pair.client->base.ops->flush(&pair.client->base);
    serve(pair.server);
    serve(pair.client);
    return pair;
}

/* Whether ENet would be given a datagram from the client that holds this command, and one byte if
 * it is a fragment. */
static bool passes(const Pair *pair, ENetProtocol command)
{
    const ENetPeer *peer = pair->server->links[0].peer;
    uint8_t bytes[64] = {(uint8_t)(peer->incomingSessionID << 4)};
    size_t size = enet_protocol_command_size(command.header.command);
    memcpy(bytes + 2, &command, size);
    size += command.header.command == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT;
    UdpPath path = {0, ENET_NET_TO_HOST_32(peer->address.host), peer->address.port};
    return packet_filter_accepts(pair->server, &(UdpDatagram){path, bytes, 2 + size}, true);
}

static void part(const Pair *pair)
{
    pair->server->base.ops->destroy(&pair->server->base);
    pair->client->base.ops->destroy(&pair->client->base);
}

TEST(a_connection_takes_a_number_that_only_its_address_has_seen)
{
    unsigned differing = 0;
    for (uint16_t i = 0, first = 0; i < 4; i++) {
        Pair pair = start_to_connect();
        const EnetLink *link = &pair.server->links[0];
        first = i ? first : link->cookie;
        differing += link->cookie != first;
        ENetProtocol ack = {.acknowledge = {{ENET_PROTOCOL_COMMAND_ACKNOWLEDGE, 0xff},
                                            ENET_HOST_TO_NET_16(link->cookie)}};
        assert_true(passes(&pair, ack));
        ack.acknowledge.receivedReliableSequenceNumber ^= 1;
        assert_false(passes(&pair, ack));
        serve(pair.server);
        assert_null(link->owner);
        part(&pair);
    }
    assert_true(differing > 0);
}

TEST(a_stale_disconnect_does_not_end_a_new_attempt)
{
    TransportHandlers handlers = {.requested = requested, .opened = opened};
    Pair pair = {(EnetTransport *)enet_transport_listen(
        (Endpoint){address_from_ipv4(IPV4_LOOPBACK), 0}, 2, &handlers, NULL)};
    assert_non_null(pair.server);
    pair.client = (EnetTransport *)enet_transport_dial(
        (Endpoint){address_from_ipv4(IPV4_LOOPBACK), pair.server->base.port}, &handlers, NULL);
    pair.client->base.ops->flush(&pair.client->base);
    ENetAddress client;
    assert_int_equal(enet_socket_get_address(pair.client->host->socket, &client), 0);
    client.host = ENET_HOST_TO_NET_32(0x7f000001);
    uint8_t stale[10] = {0, 0, ENET_PROTOCOL_COMMAND_DISCONNECT, 0xff};
    enet_socket_send(pair.server->host->socket, &client, &(ENetBuffer){stale, sizeof stale}, 1);
    serve(pair.client);
    serve(pair.server);
    serve(pair.client);
    assert_non_null(pair.client->links[0].owner);
    part(&pair);
}

static ENetProtocol fragment_of(uint16_t start)
{
    return (ENetProtocol){
        .sendFragment = {.header = {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 0, ENET_HOST_TO_NET_16(1)},
                         .startSequenceNumber = ENET_HOST_TO_NET_16(start),
                         .dataLength = ENET_HOST_TO_NET_16(1),
                         .fragmentCount = ENET_HOST_TO_NET_32(2),
                         .totalLength = ENET_HOST_TO_NET_32(2)}};
}

static ENetProtocol numbered(enet_uint8 type, uint16_t number)
{
    return (ENetProtocol){.sendFragment = {.header = {type, 0, ENET_HOST_TO_NET_16(number)}}};
}

TEST(what_would_wait_far_ahead_is_dropped)
{
    Pair pair = start_to_connect();
    serve(pair.server);
    assert_non_null(pair.server->links[0].owner);
    assert_true(passes(&pair, fragment_of(512)));
    assert_false(passes(&pair, fragment_of(513)));
    assert_true(passes(&pair, numbered(ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 512)));
    assert_false(passes(&pair, numbered(ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 513)));
    assert_true(passes(&pair, numbered(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, 0)));
    assert_false(passes(&pair, numbered(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, 1)));
    assert_false(passes(&pair, numbered(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT, 0)));
    part(&pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_connection_takes_a_number_that_only_its_address_has_seen),
        cmocka_unit_test(a_stale_disconnect_does_not_end_a_new_attempt),
        cmocka_unit_test(what_would_wait_far_ahead_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

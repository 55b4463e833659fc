#include "tests/e2e/stranger.h"

void stranger_request(Stranger *stranger, const Site *site, uint8_t from)
{
    ENetAddress here = {ENET_HOST_TO_NET_32(0x7f000000U | from), 0};
    ENetAddress there = {ENET_HOST_TO_NET_32(0x7f000001U), site->port};
    *stranger = (Stranger){enet_host_create(&here, 1, CHANNEL_COUNT, 0, 0)};
    assert_non_null(stranger->host);
    stranger->peer = enet_host_connect(stranger->host, &there, CHANNEL_COUNT, 0);
    assert_non_null(stranger->peer);
    enet_host_flush(stranger->host);
}

void stranger_connect(Stranger *stranger, Site *site, uint8_t from)
{
    stranger_request(stranger, site, from);
    SITE_AWAIT(site, stranger_poll(stranger)->connected)
}

static void join_once(Stranger *stranger, Site *site, uint8_t from)
{
    stranger_connect(stranger, site, from);
    stranger_say(stranger, &(Message){MESSAGE_HELLO, .greeting = {HOIST_PROTOCOL_VERSION}});
    stranger_say(stranger, &(Message){MESSAGE_JOIN, .join = {.room = "hall", .no_map = true}});
    SITE_AWAIT(site, stranger_poll(stranger)->entered || stranger->dismissed)
}

void stranger_join(Stranger *stranger, Site *site, uint8_t from)
{
    for (HoistTime deadline = clock_now() + 60 * SECOND;; site_run(site, SECOND)) {
        join_once(stranger, site, from);
        if (!serving_was_overloaded(stranger->bye.text, deadline)) {
            return;
        }
        stranger_free(stranger);
    }
}

void stranger_send(Stranger *stranger, Channel channel, Bytes bytes)
{
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size,
                                            channel == CHANNEL_FAST ? ENET_PACKET_FLAG_UNSEQUENCED
                                                                    : ENET_PACKET_FLAG_RELIABLE);
    if (enet_peer_send(stranger->peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void stranger_say(Stranger *stranger, const Message *message)
{
    Buffer packet = {0};
    message_encode(message, &packet);
    stranger_send(stranger, CHANNEL_CONTROL, bytes_of(&packet));
    buffer_free(&packet);
}

static void hear(Stranger *stranger, Bytes packet)
{
    Unpacker unpacker = {0};
    Message message;
    assert_int_equal(message_decode(&unpacker, packet, &message), HOIST_REASON_NONE);
    stranger->welcomed = stranger->welcomed || message.type == MESSAGE_WELCOME;
    stranger->entered = stranger->entered || message.type == MESSAGE_ENTER;
    if (message.type == MESSAGE_BYE) {
        stranger->dismissed = true;
        stranger->bye = message.bye;
    }
    unpacker_free(&unpacker);
}

Stranger *stranger_poll(Stranger *stranger)
{
    for (ENetEvent event; enet_host_service(stranger->host, &event, 0) > 0;) {
        stranger->connected = stranger->connected || event.type == ENET_EVENT_TYPE_CONNECT;
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            if (event.channelID == CHANNEL_CONTROL) {
                hear(stranger, (Bytes){event.packet->data, event.packet->dataLength});
            }
            enet_packet_destroy(event.packet);
        }
    }
    return stranger;
}

void stranger_expect_bye(Stranger *stranger, Site *site, HoistReason reason, const char *words)
{
    SITE_AWAIT(site, stranger_poll(stranger)->dismissed)
    assert_contains(stranger->bye.text, words);
    assert_int_equal(stranger->bye.code, reason);
    stranger_free(stranger);
}

void stranger_free(Stranger *stranger)
{
    enet_peer_disconnect_now(stranger->peer, 0);
    enet_host_destroy(stranger->host);
}

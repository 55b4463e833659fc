#include "tests/e2e/raw_client.h"

void raw_client_request(RawClient *raw, const LiveServer *live, uint8_t from)
{
    ENetAddress here = {ENET_HOST_TO_NET_32(0x7f000000U | from), 0};
    ENetAddress there = {ENET_HOST_TO_NET_32(0x7f000001U), live->port};
    *raw = (RawClient){enet_host_create(&here, 1, CHANNEL_COUNT, 0, 0)};
    assert_non_null(raw->host);
    raw->peer = enet_host_connect(raw->host, &there, CHANNEL_COUNT, 0);
    assert_non_null(raw->peer);
    enet_host_flush(raw->host);
}

void raw_client_connect(RawClient *raw, LiveServer *live, uint8_t from)
{
    raw_client_request(raw, live, from);
    LIVE_AWAIT(live, raw_client_poll(raw)->connected)
}

static void join_once(RawClient *raw, LiveServer *live, uint8_t from)
{
    raw_client_connect(raw, live, from);
    raw_client_say(raw, &(Message){MESSAGE_HELLO, .greeting = {HOIST_PROTOCOL_VERSION}});
    raw_client_say(raw, &(Message){MESSAGE_JOIN, .join = {.room = "hall", .no_map = true}});
    LIVE_AWAIT(live, raw_client_poll(raw)->entered || raw->dismissed)
}

void raw_client_join(RawClient *raw, LiveServer *live, uint8_t from)
{
    for (HoistTime deadline = clock_now() + 60 * SECOND;; live_run(live, SECOND)) {
        join_once(raw, live, from);
        if (!serving_was_overloaded(raw->bye.text, deadline)) {
            return;
        }
        raw_client_free(raw);
    }
}

void raw_client_send(RawClient *raw, Channel channel, Bytes bytes)
{
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size,
                                            channel == CHANNEL_FAST ? ENET_PACKET_FLAG_UNSEQUENCED
                                                                    : ENET_PACKET_FLAG_RELIABLE);
    if (enet_peer_send(raw->peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void raw_client_say(RawClient *raw, const Message *message)
{
    Buffer packet = {0};
    message_encode(message, &packet);
    raw_client_send(raw, CHANNEL_CONTROL, bytes_of(&packet));
    buffer_free(&packet);
}

static void hear(RawClient *raw, Bytes packet)
{
    Unpacker unpacker = {0};
    Message message;
    assert_int_equal(message_decode(&unpacker, packet, &message), HOIST_REASON_NONE);
    raw->welcomed = raw->welcomed || message.type == MESSAGE_WELCOME;
    raw->entered = raw->entered || message.type == MESSAGE_ENTER;
    if (message.type == MESSAGE_BYE) {
        raw->dismissed = true;
        raw->bye = message.bye;
    }
    unpacker_free(&unpacker);
}

RawClient *raw_client_poll(RawClient *raw)
{
    for (ENetEvent event; enet_host_service(raw->host, &event, 0) > 0;) {
        raw->connected = raw->connected || event.type == ENET_EVENT_TYPE_CONNECT;
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            if (event.channelID == CHANNEL_CONTROL) {
                hear(raw, (Bytes){event.packet->data, event.packet->dataLength});
            }
            enet_packet_destroy(event.packet);
        }
    }
    return raw;
}

void raw_client_expect_bye(RawClient *raw, LiveServer *live, HoistReason reason, const char *words)
{
    LIVE_AWAIT(live, raw_client_poll(raw)->dismissed)
    assert_contains(raw->bye.text, words);
    assert_int_equal(raw->bye.code, reason);
    raw_client_free(raw);
}

void raw_client_free(RawClient *raw)
{
    enet_peer_disconnect_now(raw->peer, 0);
    enet_host_destroy(raw->host);
}

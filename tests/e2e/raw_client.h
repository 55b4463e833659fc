/* A bare ENet client, which keeps none of Hoist's rules unless a test has it do so. */
#ifndef TESTS_E2E_RAW_CLIENT_H
#define TESTS_E2E_RAW_CLIENT_H

#include <enet/enet.h>

#include "tests/e2e/live_server.h"

typedef struct RawClient {
    ENetHost *host;
    ENetPeer *peer;
    bool connected, welcomed, entered, dismissed;
    Bye bye;
} RawClient;

/* Starts to connect from a loopback address, whose last byte is `from`. */
void raw_client_request(RawClient *raw, const LiveServer *live, uint8_t from);

/* The same, and waits until it is connected. */
void raw_client_connect(RawClient *raw, LiveServer *live, uint8_t from);

/* Connects, and enters the room "hall" as a plain, thin player. It waits out an overload. */
void raw_client_join(RawClient *raw, LiveServer *live, uint8_t from);

void raw_client_send(RawClient *raw, Channel channel, Bytes bytes);
void raw_client_say(RawClient *raw, const Message *message);

/* Sends and receives. Returns the raw client, for use in a condition. */
RawClient *raw_client_poll(RawClient *raw);

/* Waits for a bye, checks its code and that its sentence holds `words`, and frees the raw client.
 */
void raw_client_expect_bye(RawClient *raw, LiveServer *live, HoistReason reason, const char *words);

void raw_client_free(RawClient *raw);

#endif

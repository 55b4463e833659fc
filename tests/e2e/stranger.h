/* A bare ENet client, which keeps none of Hoist's rules unless a test has it do so. */
#ifndef TESTS_E2E_STRANGER_H
#define TESTS_E2E_STRANGER_H

#include <enet/enet.h>

#include "tests/e2e/site.h"

typedef struct Stranger {
    ENetHost *host;
    ENetPeer *peer;
    bool connected, welcomed, entered, dismissed;
    Bye bye;
} Stranger;

/* Starts to connect from a loopback address, whose last byte is `from`. */
void stranger_request(Stranger *stranger, const Site *site, uint8_t from);

/* The same, and waits until it is connected. */
void stranger_connect(Stranger *stranger, Site *site, uint8_t from);

/* Connects, and enters the room "hall" as a plain, thin player. It waits out an overload. */
void stranger_join(Stranger *stranger, Site *site, uint8_t from);

void stranger_send(Stranger *stranger, Channel channel, Bytes bytes);
void stranger_say(Stranger *stranger, const Message *message);

/* Sends and receives. Returns the stranger, for use in a condition. */
Stranger *stranger_poll(Stranger *stranger);

/* Waits for a bye, checks its code and that its sentence holds `words`, and frees the stranger. */
void stranger_expect_bye(Stranger *stranger, Site *site, HoistReason reason, const char *words);

void stranger_free(Stranger *stranger);

#endif

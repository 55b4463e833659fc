/* Encrypts a session's packets, once its handshake has set up a link. Before that, and in a plain
 * session, they pass as they are. */
#ifndef SHARED_WIRE_SEAL_H
#define SHARED_WIRE_SEAL_H

#include "shared/noise/noise.h"
#include "shared/transport/channel.h"
#include "shared/wire/pack.h"

/* Makes `*packet` what to send, using `space`. Returns false if it is too large, or the channel's
 * nonces are spent. */
bool packet_seal(NoiseLink *link, Channel channel, Bytes *packet, uint8_t space[PACKET_MAX]);

/* Decrypts in place. Returns false for a packet that is forged, damaged or replayed. */
bool packet_open(NoiseLink *link, Channel channel, uint8_t *data, size_t size, Bytes *payload);

#endif

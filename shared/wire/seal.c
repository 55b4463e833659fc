#include "shared/wire/seal.h"

bool packet_seal(NoiseLink *link, Channel channel, Bytes *packet, uint8_t space[PACKET_MAX])
{
    if (packet->size > PACKET_MAX - NOISE_OVERHEAD) {
        return false;
    }
    if (!link->established) {
        return true;
    }
    Bytes plain = *packet;
    *packet = (Bytes){space, plain.size + NOISE_OVERHEAD};
    return noise_seal(link, channel, plain.data, plain.size, space);
}

bool packet_open(NoiseLink *link, Channel channel, uint8_t *data, size_t size, Bytes *payload)
{
    if (!link->established) {
        *payload = (Bytes){data, size};
        return true;
    }
    if (!noise_open(link, channel, channel != CHANNEL_FAST, data, size)) {
        return false;
    }
    *payload = (Bytes){data + NOISE_COUNTER_SIZE, size - NOISE_OVERHEAD};
    return true;
}

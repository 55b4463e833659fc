/* Transport packets. They may be lost or reordered, so each carries the low half of its nonce, as
 * section 11.4 of the Noise specification allows. The channel is the high half. */
#include "shared/noise/noise.h"

#include <sodium.h>

/* No packet has this counter, so that "one past the last" always fits in 32 bits. */
#define COUNTER_SPENT UINT32_MAX

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];
} Nonce;

/* ChaChaPoly's nonce is 32 zero bits, then the 64-bit number in little-endian order. */
static Nonce nonce_of(unsigned channel, uint32_t counter)
{
    return (Nonce){{[4] = (uint8_t)counter,
                    [5] = (uint8_t)(counter >> 8),
                    [6] = (uint8_t)(counter >> 16),
                    [7] = (uint8_t)(counter >> 24),
                    [8] = (uint8_t)channel}};
}

static bool has_channel(const NoiseLink *link, unsigned channel)
{
    return link->established && channel < NOISE_CHANNELS;
}

bool noise_seal(NoiseLink *link, unsigned channel, const uint8_t *plain, size_t size,
                uint8_t *sealed)
{
    if (!has_channel(link, channel) || link->channels[channel].next_sent == COUNTER_SPENT) {
        return false;
    }
    uint32_t counter = link->channels[channel].next_sent++;
    Nonce nonce = nonce_of(channel, counter);

    sealed[0] = (uint8_t)(counter >> 24);
    sealed[1] = (uint8_t)(counter >> 16);
    sealed[2] = (uint8_t)(counter >> 8);
    sealed[3] = (uint8_t)counter;
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + NOISE_COUNTER_SIZE, NULL, plain, size, NULL,
                                              0, NULL, nonce.bytes, link->send_key);
    return true;
}

static bool is_expected(const NoiseChannel *channel, bool reliable, uint32_t counter)
{
    if (counter == COUNTER_SPENT) {
        return false;
    }
    if (reliable) {
        return counter == channel->next_received;
    }
    if (counter >= channel->next_received) {
        return true;
    }
    uint32_t age = channel->next_received - 1 - counter;
    return age < NOISE_WINDOW && !(channel->seen >> age & 1);
}

static void mark_seen(NoiseChannel *channel, uint32_t counter)
{
    if (counter >= channel->next_received) {
        uint32_t advance = counter + 1 - channel->next_received;
        channel->seen = advance < NOISE_WINDOW ? channel->seen << advance : 0;
        channel->next_received = counter + 1;
    }
    channel->seen |= UINT64_C(1) << (channel->next_received - 1 - counter);
}

bool noise_open(NoiseLink *link, unsigned channel, bool reliable, uint8_t *sealed, size_t size)
{
    if (!has_channel(link, channel) || size < NOISE_OVERHEAD) {
        return false;
    }
    uint32_t counter = (uint32_t)sealed[0] << 24 | (uint32_t)sealed[1] << 16 |
                       (uint32_t)sealed[2] << 8 | sealed[3];
    Nonce nonce = nonce_of(channel, counter);
    uint8_t *text = sealed + NOISE_COUNTER_SIZE;

    if (!is_expected(&link->channels[channel], reliable, counter) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(text, NULL, NULL, text, size - NOISE_COUNTER_SIZE,
                                                  NULL, 0, nonce.bytes, link->receive_key) != 0) {
        return false;
    }
    mark_seen(&link->channels[channel], counter);
    return true;
}

void noise_link_wipe(NoiseLink *link)
{
    sodium_memzero(link, sizeof *link);
}

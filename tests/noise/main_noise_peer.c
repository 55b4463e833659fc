/* One end of an encrypted session, which test_noise_interop.py drives. Each line of input is
 * `VERB CHANNEL HEX`, and the reply is a line of hex, or `refused`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sodium.h>

#include "shared/noise/noise.h"

enum { MAX_BYTES = 2048 };

typedef struct Peer {
    NoiseKeys keys;
    NoiseHandshake handshake;
    NoiseLink link;
} Peer;

static void reply(bool accepted, const uint8_t *bytes, size_t size)
{
    char hex[2 * (MAX_BYTES + NOISE_OVERHEAD) + 1];
    puts(accepted ? sodium_bin2hex(hex, sizeof hex, bytes, size) : "refused");
    fflush(stdout);
}

static void obey(Peer *peer, const char *verb, unsigned channel, uint8_t *in, size_t size)
{
    uint8_t out[MAX_BYTES + NOISE_OVERHEAD];

    if (strcmp(verb, "secret") == 0) {
        noise_keys_from_secret(&peer->keys, in);
        reply(true, peer->keys.public_key, NOISE_KEY_SIZE);
    } else if (strcmp(verb, "begin") == 0) {
        noise_begin(&peer->handshake, out);
        reply(true, out, NOISE_FIRST_SIZE);
    } else if (strcmp(verb, "answer") == 0) {
        reply(noise_answer(&peer->keys, in, out, &peer->link), out, NOISE_SECOND_SIZE);
    } else if (strcmp(verb, "finish") == 0) {
        reply(noise_finish(&peer->handshake, in, &peer->link, out), out, NOISE_KEY_SIZE);
    } else if (strcmp(verb, "skip") == 0) { /* on to the counter given, in big-endian order */
        uint32_t *counter = &peer->link.channels[channel].next_sent;
        for (size_t i = 0; i < size; i++) {
            *counter = *counter << 8 | in[i];
        }
        reply(true, in, size);
    } else if (strcmp(verb, "seal") == 0) {
        reply(noise_seal(&peer->link, channel, in, size, out), out, size + NOISE_OVERHEAD);
    } else {
        reply(noise_open(&peer->link, channel, false, in, size), in + NOISE_COUNTER_SIZE,
              size - NOISE_OVERHEAD);
    }
}

int main(void)
{
    Peer peer = {0};
    char line[2 * MAX_BYTES + 32];

    while (fgets(line, sizeof line, stdin)) {
        char *hex = strchr(line, ' ');
        uint8_t bytes[MAX_BYTES];
        size_t size;
        if (!hex) {
            return EXIT_FAILURE;
        }
        *hex++ = '\0';
        unsigned channel = (unsigned)strtoul(hex, &hex, 10);
        if (sodium_hex2bin(bytes, sizeof bytes, hex, strlen(hex), " \n", &size, NULL) != 0) {
            return EXIT_FAILURE;
        }
        obey(&peer, line, channel, bytes, size);
    }
    return EXIT_SUCCESS;
}

/* Encrypted sessions: Noise_NX_25519_ChaChaPoly_SHA256, with the prologue "hoist 1" and empty
 * handshake payloads, then packets that carry their own nonces. Nothing here allocates.
 *
 *     client -> server   e              noise_begin, then noise_answer
 *     client <- server   e, ee, s, es   noise_finish */
#ifndef SHARED_NOISE_NOISE_H
#define SHARED_NOISE_NOISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    NOISE_KEY_SIZE = 32,
    NOISE_FIRST_SIZE = 32,  /* bytes in the client's handshake message */
    NOISE_SECOND_SIZE = 96, /* bytes in the server's */
    NOISE_COUNTER_SIZE = 4, /* bytes before the text of a sealed packet */
    NOISE_OVERHEAD = 20,    /* those, and the tag after it */
    NOISE_CHANNELS = 4,
    NOISE_WINDOW = 64 /* an unreliable packet this far behind the newest is too late */
};

typedef struct NoiseKeys {
    uint8_t secret[NOISE_KEY_SIZE];
    uint8_t public_key[NOISE_KEY_SIZE];
} NoiseKeys;

/* What a client keeps between the two messages. */
typedef struct NoiseHandshake {
    NoiseKeys ephemeral;
    bool pending;
} NoiseHandshake;

typedef struct NoiseChannel {
    uint32_t next_sent;     /* the counter of the next packet to seal */
    uint32_t next_received; /* one past the highest counter opened */
    uint64_t seen;          /* bit n: the counter next_received - 1 - n has been opened */
} NoiseChannel;

/* One end of a session. All zeros seals and opens nothing. Never seal with two copies of one. */
typedef struct NoiseLink {
    uint8_t send_key[NOISE_KEY_SIZE];
    uint8_t receive_key[NOISE_KEY_SIZE];
    NoiseChannel channels[NOISE_CHANNELS];
    bool established;
} NoiseLink;

void noise_keys_generate(NoiseKeys *keys);

/* `secret` is NOISE_KEY_SIZE bytes, and may be keys->secret. */
void noise_keys_from_secret(NoiseKeys *keys, const uint8_t *secret);

/* The client writes its message. */
void noise_begin(NoiseHandshake *handshake, uint8_t first[NOISE_FIRST_SIZE]);

/* The server writes its answer and sets up its link. Returns false for a key of low order. */
bool noise_answer(const NoiseKeys *keys, const uint8_t first[NOISE_FIRST_SIZE],
                  uint8_t second[NOISE_SECOND_SIZE], NoiseLink *link);

/* The client reads the answer, sets up its link, and learns the public key whose secret the server
 * has proved that it holds. That uses the handshake up. A bad answer changes nothing. */
bool noise_finish(NoiseHandshake *handshake, const uint8_t second[NOISE_SECOND_SIZE],
                  NoiseLink *link, uint8_t server_key[NOISE_KEY_SIZE]);

/* Writes size + NOISE_OVERHEAD bytes: the channel's counter (big-endian), the ciphertext and the
 * tag. The nonce is channel << 32 | counter. `plain` is either sealed + NOISE_COUNTER_SIZE or
 * apart from `sealed`. Returns false once the channel's counters are spent. */
bool noise_seal(NoiseLink *link, unsigned channel, const uint8_t *plain, size_t size,
                uint8_t *sealed);

/* Decrypts `size` bytes in place, which leaves size - NOISE_OVERHEAD bytes of text at
 * sealed + NOISE_COUNTER_SIZE. A reliable packet must be the very next of its channel; any other
 * must be new and within the window. A refused packet leaves the link as it was. */
bool noise_open(NoiseLink *link, unsigned channel, bool reliable, uint8_t *sealed, size_t size);

/* Erases the keys. */
void noise_link_wipe(NoiseLink *link);

#endif

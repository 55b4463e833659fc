/* The NX handshake. The functions follow sections 4 and 5 of the Noise specification. */
#include "shared/noise/noise.h"

#include <string.h>

#include <sodium.h>

enum {
    HASH_SIZE = crypto_hash_sha256_BYTES,
    TAG_SIZE = crypto_aead_chacha20poly1305_IETF_ABYTES,
    /* Where the parts of the second message start. */
    STATIC_KEY_AT = NOISE_KEY_SIZE,
    PAYLOAD_AT = STATIC_KEY_AT + NOISE_KEY_SIZE + TAG_SIZE
};

static const char protocol_name[] = "Noise_NX_25519_ChaChaPoly_SHA256";
static const char prologue[] = "hoist 1";

/* Each of this handshake's cipher keys is used once, so its nonce is always zero. */
static const uint8_t first_nonce[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];

_Static_assert(sizeof protocol_name - 1 == HASH_SIZE, "the name is the first hash, as it stands");
_Static_assert(PAYLOAD_AT + TAG_SIZE == NOISE_SECOND_SIZE, "the payload is empty");

typedef struct SymmetricState {
    uint8_t chaining_key[HASH_SIZE];
    uint8_t hash[HASH_SIZE];
    uint8_t key[NOISE_KEY_SIZE];
} SymmetricState;

/* HKDF with two outputs. `first` may be the chaining key. */
static void derive_pair(const uint8_t *chaining_key, const uint8_t *material, size_t size,
                        uint8_t *first, uint8_t *second)
{
    uint8_t key[HASH_SIZE];
    uint8_t block[HASH_SIZE + 1];
    const uint8_t one = 1;

    crypto_auth_hmacsha256(key, material, size, chaining_key);
    crypto_auth_hmacsha256(block, &one, 1, key);
    block[HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    memcpy(first, block, HASH_SIZE);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

static void mix_hash(SymmetricState *state, const void *data, size_t size)
{
    crypto_hash_sha256_state sha;
    crypto_hash_sha256_init(&sha);
    crypto_hash_sha256_update(&sha, state->hash, HASH_SIZE);
    crypto_hash_sha256_update(&sha, data, size);
    crypto_hash_sha256_final(&sha, state->hash);
}

/* MixKey(DH(ours, theirs)). Fails if their key is of low order, and so adds no secret. */
static bool mix_shared_secret(SymmetricState *state, const NoiseKeys *ours, const uint8_t *theirs)
{
    uint8_t shared[NOISE_KEY_SIZE];
    if (crypto_scalarmult_curve25519(shared, ours->secret, theirs) != 0) {
        return false;
    }
    derive_pair(state->chaining_key, shared, sizeof shared, state->chaining_key, state->key);
    sodium_memzero(shared, sizeof shared);
    return true;
}

static void encrypt_and_hash(SymmetricState *state, const uint8_t *plain, size_t size, uint8_t *out)
{
    crypto_aead_chacha20poly1305_ietf_encrypt(out, NULL, plain, size, state->hash, HASH_SIZE, NULL,
                                              first_nonce, state->key);
    mix_hash(state, out, size + TAG_SIZE);
}

/* `size` is that of the plaintext. */
static bool decrypt_and_hash(SymmetricState *state, const uint8_t *in, size_t size, uint8_t *plain)
{
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, in, size + TAG_SIZE,
                                                  state->hash, HASH_SIZE, first_nonce,
                                                  state->key) != 0) {
        return false;
    }
    mix_hash(state, in, size + TAG_SIZE);
    return true;
}

/* Both sides' state after the first message, and the ephemeral key that opens the second. */
static void exchange_ephemerals(SymmetricState *state, const uint8_t *client, const uint8_t *server)
{
    memcpy(state->hash, protocol_name, HASH_SIZE);
    memcpy(state->chaining_key, state->hash, HASH_SIZE);
    mix_hash(state, prologue, strlen(prologue));
    mix_hash(state, client, NOISE_KEY_SIZE);
    mix_hash(state, "", 0); /* the first message's payload */
    mix_hash(state, server, NOISE_KEY_SIZE);
}

static void split(const SymmetricState *state, bool initiator, NoiseLink *link)
{
    *link = (NoiseLink){.established = true};
    derive_pair(state->chaining_key, (const uint8_t *)"", 0,
                initiator ? link->send_key : link->receive_key,
                initiator ? link->receive_key : link->send_key);
}

/* Every session starts by making keys, so libsodium is initialized there. That fails only if its
 * lock does, and then the program ends, as it does when libsodium has no source of randomness. */
static void start_sodium(void)
{
    if (sodium_init() < 0) {
        sodium_misuse();
    }
}

void noise_keys_generate(NoiseKeys *keys)
{
    start_sodium();
    randombytes_buf(keys->secret, NOISE_KEY_SIZE);
    crypto_scalarmult_curve25519_base(keys->public_key, keys->secret);
}

void noise_keys_from_secret(NoiseKeys *keys, const uint8_t *secret)
{
    start_sodium();
    memmove(keys->secret, secret, NOISE_KEY_SIZE);
    crypto_scalarmult_curve25519_base(keys->public_key, keys->secret);
}

void noise_begin(NoiseHandshake *handshake, uint8_t first[NOISE_FIRST_SIZE])
{
    noise_keys_generate(&handshake->ephemeral);
    handshake->pending = true;
    memcpy(first, handshake->ephemeral.public_key, NOISE_KEY_SIZE);
}

static bool write_second(SymmetricState *state, const NoiseKeys *ephemeral, const NoiseKeys *keys,
                         const uint8_t *client_key, uint8_t *second)
{
    exchange_ephemerals(state, client_key, ephemeral->public_key);
    memcpy(second, ephemeral->public_key, NOISE_KEY_SIZE);
    if (!mix_shared_secret(state, ephemeral, client_key)) {
        return false;
    }
    encrypt_and_hash(state, keys->public_key, NOISE_KEY_SIZE, second + STATIC_KEY_AT);
    if (!mix_shared_secret(state, keys, client_key)) {
        return false;
    }
    encrypt_and_hash(state, (const uint8_t *)"", 0, second + PAYLOAD_AT);
    return true;
}

bool noise_answer(const NoiseKeys *keys, const uint8_t first[NOISE_FIRST_SIZE],
                  uint8_t second[NOISE_SECOND_SIZE], NoiseLink *link)
{
    SymmetricState state;
    NoiseKeys ephemeral;

    noise_keys_generate(&ephemeral);
    bool answered = write_second(&state, &ephemeral, keys, first, second);
    if (answered) {
        split(&state, false, link);
    }
    sodium_memzero(&state, sizeof state);
    sodium_memzero(&ephemeral, sizeof ephemeral);
    return answered;
}

static bool read_second(SymmetricState *state, const NoiseKeys *ephemeral, const uint8_t *second,
                        uint8_t *server_key)
{
    uint8_t no_payload[1];

    exchange_ephemerals(state, ephemeral->public_key, second);
    return mix_shared_secret(state, ephemeral, second) &&
           decrypt_and_hash(state, second + STATIC_KEY_AT, NOISE_KEY_SIZE, server_key) &&
           mix_shared_secret(state, ephemeral, server_key) &&
           decrypt_and_hash(state, second + PAYLOAD_AT, 0, no_payload);
}

bool noise_finish(NoiseHandshake *handshake, const uint8_t second[NOISE_SECOND_SIZE],
                  NoiseLink *link, uint8_t server_key[NOISE_KEY_SIZE])
{
    SymmetricState state;
    uint8_t claimed_key[NOISE_KEY_SIZE];

    bool proved =
        handshake->pending && read_second(&state, &handshake->ephemeral, second, claimed_key);
    if (proved) {
        split(&state, true, link);
        memcpy(server_key, claimed_key, NOISE_KEY_SIZE);
        sodium_memzero(handshake, sizeof *handshake);
    }
    sodium_memzero(&state, sizeof state);
    return proved;
}

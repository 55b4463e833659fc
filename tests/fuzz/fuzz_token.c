/* Join tokens. The input is tried as it is, and then as a header and a payload on two lines, with
 * a true signature, since nothing is parsed without one. */
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "server/auth/token.h"
#include "shared/base/buffer.h"
#include "shared/base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static uint8_t key_bytes[crypto_auth_hmacsha256_KEYBYTES] = "a key that the fuzzer never sees";

static void append_base64(Buffer *token, const uint8_t *data, size_t size)
{
    size_t capacity = sodium_base64_encoded_len(size, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    sodium_bin2base64((char *)buffer_extend(token, capacity - 1), capacity, data, size,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

static bool is_plain(const char *text)
{
    return text_is_plain(text, strlen(text));
}

static bool is_accepted(const uint8_t *token, size_t size)
{
    const Secret key = {key_bytes, sizeof key_bytes};
    TokenClaims claims;
    bool accepted = token_verify(&key, (const char *)token, size, 1800000000, &claims, NULL) == 0;
    if (accepted != (claims.player[0] != '\0') || !is_plain(claims.player) ||
        !is_plain(claims.name) || !is_plain(claims.room)) {
        abort();
    }
    return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (is_accepted(data, size)) {
        abort();
    }
    const uint8_t *newline = size > 0 ? memchr(data, '\n', size) : NULL;
    if (newline) {
        Buffer token = {0};
        uint8_t mac[crypto_auth_hmacsha256_BYTES];
        size_t header_size = (size_t)(newline - data);
        append_base64(&token, data, header_size);
        buffer_append(&token, ".", 1);
        append_base64(&token, newline + 1, size - header_size - 1);
        crypto_auth_hmacsha256(mac, token.data, token.size, key_bytes);
        buffer_append(&token, ".", 1);
        append_base64(&token, mac, sizeof mac);
        is_accepted(token.data, token.size);
        buffer_free(&token);
    }
    return 0;
}

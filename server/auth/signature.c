#include "server/auth/signature.h"

#include <sodium.h>
#include <string.h>

/* What an editor may have done to the key's file, in any combination. */
enum { FINAL_LINE_END = 1, CRLF = 2, BYTE_ORDER_MARK = 4, KEY_FORMS = 8 };

typedef struct SavedKey {
    uint8_t data[sizeof SECRET_UTF8_MARK + 2 * (SECRET_MAX_SIZE + 1)];
    size_t size;
} SavedKey;

static void append_byte(SavedKey *saved, uint8_t byte, unsigned form)
{
    if (byte == '\n' && (form & CRLF)) {
        saved->data[saved->size++] = '\r';
    }
    saved->data[saved->size++] = byte;
}

static void write_key(const Secret *key, unsigned form, SavedKey *saved)
{
    saved->size = form & BYTE_ORDER_MARK ? strlen(SECRET_UTF8_MARK) : 0;
    memcpy(saved->data, SECRET_UTF8_MARK, saved->size);
    for (size_t i = 0; i < key->size; i++) {
        append_byte(saved, key->data[i], form);
    }
    if (form & FINAL_LINE_END) {
        append_byte(saved, '\n', form);
    }
}

/* Compares the encoded forms, so that a signature has exactly one spelling. */
static bool is_signed_by(const SavedKey *key, Span message, Span signature)
{
    enum { VARIANT = sodium_base64_VARIANT_URLSAFE_NO_PADDING };
    uint8_t mac[crypto_auth_hmacsha256_BYTES];
    char expected[sodium_base64_ENCODED_LEN(sizeof mac, sodium_base64_VARIANT_ORIGINAL)];
    crypto_auth_hmacsha256_state state;

    crypto_auth_hmacsha256_init(&state, key->data, key->size);
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)message.text, message.size);
    crypto_auth_hmacsha256_final(&state, mac);
    sodium_memzero(&state, sizeof state);
    sodium_bin2base64(expected, sizeof expected, mac, sizeof mac, VARIANT);
    return signature.size == strlen(expected) &&
           sodium_memcmp(expected, signature.text, signature.size) == 0;
}

bool signature_is_valid(const Secret *key, Span message, Span signature)
{
    SavedKey saved;
    bool valid = false;
    for (unsigned form = 0; form < KEY_FORMS && key->size > 0 && !valid; form++) {
        write_key(key, form, &saved);
        valid = is_signed_by(&saved, message, signature);
        sodium_memzero(saved.data, saved.size);
    }
    return valid;
}

#include "auth/token.h"

#include <jansson.h>
#include <sodium.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

/* Seconds that the backend's clock may be ahead, since many set "nbf" to the present. */
enum { CLOCK_SKEW = 10 };

typedef struct Span {
    const char *text;
    size_t size;
} Span;

typedef struct Parts {
    Span header, payload, signature;
} Parts;

static int refuse(HoistError *error, const char *fault)
{
    return failure(error, HOIST_ERROR_FORMAT, "The join token %s.", fault);
}

/* Moves what comes before the first dot from `rest` to `part`. */
static bool take_part(Span *rest, Span *part)
{
    const char *dot = memchr(rest->text, '.', rest->size);
    if (!dot) {
        return false;
    }
    *part = (Span){rest->text, (size_t)(dot - rest->text)};
    *rest = (Span){dot + 1, rest->size - part->size - 1};
    return true;
}

static bool split(Span token, Parts *parts)
{
    parts->signature = token;
    return take_part(&parts->signature, &parts->header) &&
           take_part(&parts->signature, &parts->payload);
}

/* Compares the encoded forms, so that a signature has exactly one spelling. */
static bool is_signed_by(const Secret *key, const Parts *parts)
{
    enum { VARIANT = sodium_base64_VARIANT_URLSAFE_NO_PADDING };
    uint8_t mac[crypto_auth_hmacsha256_BYTES];
    char expected[sodium_base64_ENCODED_LEN(sizeof mac, sodium_base64_VARIANT_ORIGINAL)];
    crypto_auth_hmacsha256_state state;

    crypto_auth_hmacsha256_init(&state, key->data, key->size);
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)parts->header.text,
                                  parts->header.size + 1 + parts->payload.size);
    crypto_auth_hmacsha256_final(&state, mac);
    sodium_memzero(&state, sizeof state);
    sodium_bin2base64(expected, sizeof expected, mac, sizeof mac, VARIANT);
    return parts->signature.size == strlen(expected) &&
           sodium_memcmp(expected, parts->signature.text, parts->signature.size) == 0;
}

/* Returns NULL for what is not JSON in base64url. */
static json_t *decode(Span part)
{
    uint8_t text[TOKEN_MAX_SIZE];
    size_t size;
    if (sodium_base642bin(text, sizeof text, part.text, part.size, NULL, &size, NULL,
                          sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0) {
        return NULL;
    }
    return json_loadb((const char *)text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL,
                      NULL);
}

/* A null is as good as no claim. */
static const json_t *claim(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    return json_is_null(value) ? NULL : value;
}

static bool says(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static bool names_hoist(const json_t *audience)
{
    for (size_t i = 0; i < json_array_size(audience); i++) {
        if (says(json_array_get(audience, i), "hoist")) {
            return true;
        }
    }
    return says(audience, "hoist");
}

static int check_terms(const json_t *header, const json_t *payload, int64_t now, HoistError *error)
{
    const json_t *expiry = claim(payload, "exp");
    const json_t *start = claim(payload, "nbf");
    const json_t *audience = claim(payload, "aud");

    if (!json_is_object(header) || !json_is_object(payload)) {
        return refuse(error, "is malformed");
    }
    if (!says(claim(header, "alg"), "HS256") || claim(header, "crit")) {
        return refuse(error, "must use HS256, with no extensions");
    }
    if (!json_is_number(expiry)) {
        return refuse(error, "needs an expiry time (exp)");
    }
    if ((double)now >= json_number_value(expiry)) {
        return refuse(error, "has expired");
    }
    if (start && (!json_is_number(start) || (double)now + CLOCK_SKEW < json_number_value(start))) {
        return refuse(error, "is not valid yet (nbf)");
    }
    if (audience && !names_hoist(audience)) {
        return refuse(error, "is meant for another service (aud)");
    }
    return HOIST_OK;
}

/* An identifier is never cut or mended, since that could turn it into another. */
static bool copy_identifier(char *to, size_t capacity, const json_t *value)
{
    size_t size = json_string_length(value);
    if (size == 0 || size >= capacity || !text_is_plain(json_string_value(value), size)) {
        return false;
    }
    memcpy(to, json_string_value(value), size + 1);
    return true;
}

static int read_claims(const json_t *payload, TokenClaims *claims, HoistError *error)
{
    TokenClaims found = {0};
    const json_t *name = claim(payload, "name");
    const json_t *room = claim(payload, "room");

    if (!copy_identifier(found.player, sizeof found.player, claim(payload, "sub"))) {
        return refuse(error, "needs a player (sub), as text of 1 to 64 bytes");
    }
    if (room && !copy_identifier(found.room, sizeof found.room, room)) {
        return refuse(error, "has a room that is not text of 1 to 32 bytes");
    }
    if (name && !json_is_string(name)) {
        return refuse(error, "has a name that is not text");
    }
    text_copy(found.name, sizeof found.name, json_string_value(name));
    *claims = found;
    return HOIST_OK;
}

int token_verify(const Secret *key, const char *jwt, size_t size, int64_t unix_seconds,
                 TokenClaims *claims, HoistError *error)
{
    Parts parts;
    *claims = (TokenClaims){0};
    if (size == 0) {
        return refuse(error, "is missing");
    }
    if (size > TOKEN_MAX_SIZE || !split((Span){jwt, size}, &parts)) {
        return refuse(error, "is malformed");
    }
    /* The signature comes first, so that no stranger's JSON is ever parsed. */
    if (key->size == 0 || !is_signed_by(key, &parts)) {
        return refuse(error, "is not signed with this server's key and HS256");
    }
    json_t *header = decode(parts.header);
    json_t *payload = decode(parts.payload);
    int status = check_terms(header, payload, unix_seconds, error);
    if (status == HOIST_OK) {
        status = read_claims(payload, claims, error);
    }
    json_decref(header);
    json_decref(payload);
    return status;
}

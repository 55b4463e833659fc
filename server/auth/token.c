#include "server/auth/token.h"

#include <inttypes.h>
#include <jansson.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "server/auth/signature.h"
#include "shared/base/error.h"
#include "shared/base/text.h"

/* Seconds that the backend's clock may be ahead, since many set "nbf" to the present. */
enum { CLOCK_SKEW = 10 };

/* The range of times that are accepted as seconds: from 2001 to 33658. A time in milliseconds since
 * 2001 is past the end of it, and so is refused. */
static const double earliest_time = 1e9;
static const double latest_time = 1e12;

/* Past this, JavaScript and the parser here round whole numbers. */
static const double largest_exact_number = 0x1p53 - 1;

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

static bool has_space_or_quote(Span token)
{
    for (size_t i = 0; i < token.size; i++) {
        if (token.text[i] && strchr(" \t\r\n\"'", token.text[i])) {
            return true;
        }
    }
    return false;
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

/* A null counts as a missing claim. */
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

static int check_expiry(const json_t *expiry, int64_t now, HoistError *error)
{
    double time = json_number_value(expiry);
    if (!json_is_number(expiry)) {
        return refuse(error, "needs an expiry time (exp), as a number of seconds since 1970");
    }
    if (time >= latest_time) {
        return refuse(error, "has its expiry (exp) in milliseconds; give seconds since 1970");
    }
    if ((double)now < time) {
        return HOIST_OK;
    }
    return refuse(error, time < earliest_time ? "has expired: its exp looks like a length of time; "
                                                "give seconds since 1970"
                                              : "has expired");
}

static int check_start(const json_t *start, int64_t now, HoistError *error)
{
    double time = json_number_value(start);
    if (start && !json_is_number(start)) {
        return refuse(error, "has a start (nbf) that is not a number of seconds since 1970");
    }
    if (time >= latest_time) {
        return refuse(error, "has its start (nbf) in milliseconds; give seconds since 1970");
    }
    return (double)now + CLOCK_SKEW < time ? refuse(error, "is not valid yet (nbf)") : HOIST_OK;
}

static int check_terms(const json_t *header, const json_t *payload, int64_t now, HoistError *error)
{
    const json_t *audience = claim(payload, "aud");

    if (!json_is_object(header) || !json_is_object(payload)) {
        return refuse(error, "is malformed");
    }
    if (!says(claim(header, "alg"), "HS256") || claim(header, "crit")) {
        return refuse(error, "must use HS256, with no extensions");
    }
    if (audience && !names_hoist(audience)) {
        return refuse(error, "is meant for another service (aud)");
    }
    int status = check_expiry(claim(payload, "exp"), now, error);
    return status ? status : check_start(claim(payload, "nbf"), now, error);
}

static bool is_exact_integer(double number)
{
    return number >= -largest_exact_number && number <= largest_exact_number &&
           number == (double)(int64_t)number;
}

/* An identifier is never truncated or repaired, since it could then equal another. A whole number,
 * such as a database's id, is copied as its digits. */
static bool copy_identifier(char *to, size_t capacity, const json_t *value)
{
    if (json_is_number(value) && is_exact_integer(json_number_value(value))) {
        snprintf(to, capacity, "%" PRId64, (int64_t)json_number_value(value));
        return true;
    }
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
        return refuse(error, "has a room that is not text of 1 to 64 bytes");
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
    if (has_space_or_quote((Span){jwt, size})) {
        return refuse(error, "has white space or quotes in it; send the token alone");
    }
    /* The signature is checked first, so that unauthenticated JSON is never parsed. */
    Span message = {jwt, parts.header.size + 1 + parts.payload.size};
    if (!signature_is_valid(key, message, parts.signature)) {
        return refuse(error, "is not signed with this server's key and HS256. The key is its text, "
                             "not decoded from base64 or hex");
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

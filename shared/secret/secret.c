#include "shared/secret/secret.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/error.h"
#include "shared/base/file.h"
#include "shared/base/text.h"

static bool starts_with(const uint8_t *data, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(data, prefix, strlen(prefix)) == 0;
}

static bool is_space(uint8_t byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static bool is_utf8(const uint8_t *data, size_t size)
{
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t code;
        length = utf8_decode((const char *)data + at, size - at, &code);
        if (length == 0) {
            return false;
        }
    }
    return true;
}

/* Other bytes would be trimmed, cut at a NUL, or typed differently at the other end. */
static const char *encoding_error(const uint8_t *data, size_t size)
{
    if (starts_with(data, size, "\xff\xfe") || starts_with(data, size, "\xfe\xff")) {
        return "this is UTF-16; save it as UTF-8";
    }
    if (size > 0 && memchr(data, '\0', size)) {
        return "this has NUL bytes, as UTF-16 and raw bytes do; save text as UTF-8, and raw bytes "
               "as base64";
    }
    return is_utf8(data, size) ? NULL
                               : "this is not UTF-8; save text as UTF-8, and raw bytes as base64";
}

static void trim(const uint8_t **data, size_t *size)
{
    while (starts_with(*data, *size, SECRET_UTF8_MARK)) {
        *data += strlen(SECRET_UTF8_MARK);
        *size -= strlen(SECRET_UTF8_MARK);
    }
    for (; *size > 0 && is_space(**data); --*size) {
        ++*data;
    }
    while (*size > 0 && is_space((*data)[*size - 1])) {
        --*size;
    }
}

/* Checks, trims and copies a secret. A failure has the status `code`, and names `source`. */
static int store_secret(const char *source, int code, const uint8_t *data, size_t size,
                        Secret *secret, HoistError *error)
{
    const char *fault = encoding_error(data, size);
    trim(&data, &size);
    if (fault || size == 0) {
        return failure(error, code, "%s: %s", source,
                       fault ? fault : "the secret is empty; give one, or leave it out altogether");
    }
    if (size > SECRET_MAX_SIZE) {
        return failure(error, code, "%s: a secret has at most %d bytes", source, SECRET_MAX_SIZE);
    }
    secret->data = calloc(1, size + 1);
    if (!secret->data) {
        return out_of_memory(error);
    }
    for (size_t i = 0; i < size; i++) {
        if (!starts_with(data + i, size - i, "\r\n")) {
            secret->data[secret->size++] = data[i];
        }
    }
    return HOIST_OK;
}

static int read_file(const char *path, Secret *secret, HoistError *error)
{
    Buffer contents = {0};
    int status = file_read(path, 2 * SECRET_MAX_SIZE, &contents, error);
    if (status == HOIST_OK) {
        status =
            store_secret(path, HOIST_ERROR_FORMAT, contents.data, contents.size, secret, error);
    }
    if (contents.data) {
        sodium_memzero(contents.data, contents.size);
    }
    buffer_free(&contents);
    return status;
}

int secret_read(SecretSource source, Secret *secret, HoistError *error)
{
    *secret = (Secret){0};
    if (sodium_init() < 0) {
        return failure(error, HOIST_ERROR_IO, "libsodium could not start");
    }
    if (source.path) {
        return read_file(source.path, secret, error);
    }
    return source.text
               ? store_secret(source.name, HOIST_ERROR_ARGUMENT, (const uint8_t *)source.text,
                              strlen(source.text), secret, error)
               : HOIST_OK;
}

int secret_read_token_key(const char *path, const char *text, Secret *key, HoistError *error)
{
    static const char variable[] = "HOIST_TOKEN_KEY";
    int status = secret_read((SecretSource){path, text, variable}, key, error);
    if (key->size == 0 || key->size >= SECRET_MIN_TOKEN_KEY) {
        return status;
    }
    secret_free(key);
    return failure(error, HOIST_ERROR_ARGUMENT,
                   "%s: a token key needs at least %d bytes, or one token is enough to guess it; "
                   "make one with: head -c 32 /dev/urandom | base64",
                   path ? path : variable, SECRET_MIN_TOKEN_KEY);
}

int secret_read_control_token(const char *path, const char *text, Secret *token, HoistError *error)
{
    bool is_blank = text && !text[strspn(text, " \t\r\n")];
    return secret_read((SecretSource){path, is_blank ? NULL : text, "HOIST_CONTROL_TOKEN"}, token,
                       error);
}

void secret_free(Secret *secret)
{
    if (secret->data) {
        sodium_memzero(secret->data, secret->size);
    }
    free(secret->data);
    *secret = (Secret){0};
}

/* Comparing digests makes a guess of the wrong length no quicker to refuse than any other. */
bool secret_matches(const Secret *secret, const void *guess, size_t size)
{
    uint8_t expected[crypto_generichash_BYTES];
    uint8_t given[crypto_generichash_BYTES];
    if (secret->size == 0 || size == 0) {
        return false;
    }
    crypto_generichash(expected, sizeof expected, secret->data, secret->size, NULL, 0);
    crypto_generichash(given, sizeof given, guess, size, NULL, 0);
    return sodium_memcmp(expected, given, sizeof given) == 0;
}

bool secret_is_text(const Secret *secret)
{
    return text_is_plain((const char *)secret->data, secret->size);
}

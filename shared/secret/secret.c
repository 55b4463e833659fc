#include "secret/secret.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

static bool starts_with(const uint8_t *data, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(data, prefix, strlen(prefix)) == 0;
}

static bool is_space(uint8_t byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static int keep_trimmed(const char *source, const uint8_t *data, size_t size, Secret *secret,
                        HoistError *error)
{
    if (starts_with(data, size, "\xff\xfe") || starts_with(data, size, "\xfe\xff")) {
        return failure(error, HOIST_ERROR_FORMAT, "%s: this is UTF-16; save it as UTF-8", source);
    }
    if (starts_with(data, size, SECRET_UTF8_MARK)) {
        data += strlen(SECRET_UTF8_MARK);
        size -= strlen(SECRET_UTF8_MARK);
    }
    for (; size > 0 && is_space(*data); size--) {
        data++;
    }
    while (size > 0 && is_space(data[size - 1])) {
        size--;
    }
    if (size == 0) {
        return failure(error, HOIST_ERROR_FORMAT, "%s: the secret is empty", source);
    }
    if (size > SECRET_MAX_SIZE) {
        return failure(error, HOIST_ERROR_LIMIT, "%s: a secret has at most %d bytes", source,
                       SECRET_MAX_SIZE);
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

static int read_secret(const char *path, Secret *secret, HoistError *error)
{
    Buffer contents = {0};
    int status = file_read(path, 2 * SECRET_MAX_SIZE, &contents, error);
    if (status == HOIST_OK) {
        status = keep_trimmed(path, contents.data, contents.size, secret, error);
    }
    if (contents.data) {
        sodium_memzero(contents.data, contents.size);
    }
    buffer_free(&contents);
    return status;
}

int secret_load(const char *path, const char *from_environment, Secret *secret, HoistError *error)
{
    *secret = (Secret){0};
    if (sodium_init() < 0) {
        return failure(error, HOIST_ERROR_IO, "libsodium could not start");
    }
    if (path) {
        return read_secret(path, secret, error);
    }
    if (!from_environment || !*from_environment) {
        return HOIST_OK;
    }
    return keep_trimmed("the environment", (const uint8_t *)from_environment,
                        strlen(from_environment), secret, error);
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

/* Passwords, tokens and signing keys: read from a file or the environment, compared in constant
 * time, and wiped when freed. No error message holds one. */
#ifndef SHARED_SECRET_SECRET_H
#define SHARED_SECRET_SECRET_H

#include <hoist/base.h>

enum {
    SECRET_MAX_SIZE = 4096,
    SECRET_MIN_TOKEN_KEY = 32 /* RFC 7518, section 3.2 */
};

#define SECRET_UTF8_MARK "\xef\xbb\xbf"

/* UTF-8 text, followed by a NUL. All zeros is no secret. */
typedef struct Secret {
    uint8_t *data;
    size_t size;
} Secret;

/* The file at `path`, or else `text`, which is the value of the variable or flag `name`. */
typedef struct SecretSource {
    const char *path, *text, *name;
} SecretSource;

/* With neither a path nor text, there is no secret. An empty one is an error, since it could let
 * everyone in, and so is one that is not UTF-8. A byte order mark, and white space at either end,
 * are not part of the secret, and CRLF inside it is LF. */
int secret_read(SecretSource source, Secret *secret, HoistError *error);

/* Reads the key that signs join tokens, from a file or HOIST_TOKEN_KEY, and refuses a short one. */
int secret_read_token_key(const char *path, const char *text, Secret *key, HoistError *error);

/* Reads the control port's token, from a file or HOIST_CONTROL_TOKEN. Without a token the port
 * refuses all administration, so here an empty variable is safe, and means none. */
int secret_read_control_token(const char *path, const char *text, Secret *token, HoistError *error);

void secret_free(Secret *secret);

/* Compares in constant time. Always false if there is no secret. */
bool secret_matches(const Secret *secret, const void *guess, size_t size);

/* Whether it is one line of plain text, which an HTTP header can carry. */
bool secret_is_text(const Secret *secret);

#endif

/* Passwords, tokens and signing keys: read from a file or the environment, compared in constant
 * time, and wiped when freed. No error message holds one. */
#ifndef SECRET_SECRET_H
#define SECRET_SECRET_H

#include <hoist/base.h>

enum { SECRET_MAX_SIZE = 4096 };

#define SECRET_UTF8_MARK "\xef\xbb\xbf"

/* All zeros is no secret. A NUL follows the data, which may hold NULs too. */
typedef struct Secret {
    uint8_t *data;
    size_t size;
} Secret;

/* Reads the file at `path`, or else takes `from_environment`, a variable's value. With neither,
 * or only an empty variable, there is no secret. An empty file is an error, lest it open a server
 * to everyone. A byte order mark, and white space at either end, are not part of the secret. */
int secret_load(const char *path, const char *from_environment, Secret *secret, HoistError *error);

void secret_free(Secret *secret);

/* Takes a time that tells nothing of the secret. Nothing matches no secret. */
bool secret_matches(const Secret *secret, const void *guess, size_t size);

/* Whether it is one line of plain text, which an HTTP header can carry. */
bool secret_is_text(const Secret *secret);

#endif

/* The HS256 signature of a join token. */
#ifndef SERVER_AUTH_SIGNATURE_H
#define SERVER_AUTH_SIGNATURE_H

#include "shared/secret/secret.h"

typedef struct Span {
    const char *text;
    size_t size;
} Span;

/* Whether `signature`, in base64url, is that of `message`. Many backends sign with the key's file
 * as it was saved, so the key may have had a byte order mark, CRLF line ends or a final line end.
 * None of those can be made without the key itself. */
bool signature_is_valid(const Secret *key, Span message, Span signature);

#endif

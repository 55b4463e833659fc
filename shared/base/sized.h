/* Reads a public struct that starts with its size, from a caller built against any release. */
#ifndef SHARED_BASE_SIZED_H
#define SHARED_BASE_SIZED_H

#include <stdbool.h>
#include <string.h>

/* Copies the fields that both the caller's struct and ours have into `to`, and zeroes the rest.
 * NULL gives all defaults. Returns false if the caller did not set the size. */
static inline bool sized_copy(void *to, size_t size, const void *from)
{
    size_t theirs = 0;
    memset(to, 0, size);
    if (from) {
        memcpy(&theirs, from, sizeof theirs);
        memcpy(to, from, theirs < size ? theirs : size);
    }
    memcpy(to, &size, sizeof size);
    return !from || theirs >= sizeof theirs;
}

#endif

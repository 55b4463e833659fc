/* Growing storage: a buffer of bytes, and arrays of any type. */
#ifndef SHARED_BASE_BUFFER_H
#define SHARED_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "shared/base/macros.h"

/* All zeros is an empty buffer. Once memory has run out, `failed` stays set and appends do
 * nothing, so that a writer checks once, at the end. A NUL always follows the data. */
typedef struct Buffer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} Buffer;

/* Bytes that something else owns. */
typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline Bytes bytes_of(const Buffer *buffer)
{
    return (Bytes){buffer->data, buffer->size};
}

/* Adds `size` bytes for the caller to fill, and returns them, or NULL. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
PRINTF_LIKE(2, 3) void buffer_printf(Buffer *buffer, const char *format, ...);

/* The contents as a C string. */
const char *buffer_text(const Buffer *buffer);

/* Empties the buffer, and keeps its memory. */
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

/* Reserves space for `count` items in the array that `items` points at (a T **), doubling as
 * needed. On failure the array is as it was. */
bool array_reserve(void *items, size_t *capacity, size_t count, size_t item_size);

#endif

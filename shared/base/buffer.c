#include "shared/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool array_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (count <= *capacity) {
        return true;
    }
    if (count > SIZE_MAX / 2 / item_size) {
        return false;
    }
    size_t larger = MAX(count, *capacity * 2);
    void *array;
    memcpy(&array, items, sizeof array);
    array = realloc(array, larger * item_size);
    if (!array) {
        return false;
    }
    memcpy(items, &array, sizeof array);
    *capacity = larger;
    return true;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size)
{
    buffer->failed = buffer->failed || size >= SIZE_MAX - buffer->size ||
                     !array_reserve(&buffer->data, &buffer->capacity, buffer->size + size + 1, 1);
    if (buffer->failed) {
        return NULL;
    }
    uint8_t *added = buffer->data + buffer->size;
    buffer->size += size;
    added[size] = 0;
    return added;
}

void buffer_append(Buffer *buffer, const void *data, size_t size)
{
    uint8_t *added = buffer_extend(buffer, size);
    if (added && size > 0) {
        memcpy(added, data, size);
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list measure;
    va_list write;
    va_start(measure, format);
    va_copy(write, measure);
    int length = vsnprintf(NULL, 0, format, measure);
    uint8_t *added = length < 0 ? NULL : buffer_extend(buffer, (size_t)length);
    if (added) {
        vsnprintf((char *)added, (size_t)length + 1, format, write);
    }
    va_end(write);
    va_end(measure);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->size > 0 ? (const char *)buffer->data : "";
}

void buffer_clear(Buffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}

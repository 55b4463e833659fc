/* Writes Jansson values into a Buffer. Each function takes over the values that it is given, and a
 * NULL value, which Jansson returns when memory runs out, marks the buffer as failed. */
#ifndef SHARED_JSON_JSON_OUTPUT_H
#define SHARED_JSON_JSON_OUTPUT_H

#include <jansson.h>

#include <hoist/base.h>

#include "shared/base/buffer.h"

/* A string of any bytes, with U+FFFD for each one that is not UTF-8. NULL is the empty string. */
json_t *json_text(const char *text);

/* An integer if `number` is whole, null if it is not finite, and otherwise a real. Reals are
 * written to 15 digits, which is exact for any HoistUnits in pixels. */
json_t *json_decimal(double number);

static inline json_t *json_pixels(HoistUnits units)
{
    return json_decimal((double)units / HOIST_PIXEL);
}

/* These add to an array or object and return it. If that fails, they free it and return NULL, so
 * that a loop needs no checks. */
json_t *json_with_item(json_t *array, json_t *item);
json_t *json_with_member(json_t *object, const char *key, json_t *value);

/* `flags` are those of json_dumps. A value that holds characters which could steer a terminal is
 * written in ASCII. */
void json_append(Buffer *out, json_t *value, size_t flags);

/* Appends the value with no spaces, and a line break. */
void json_append_line(Buffer *out, json_t *value);

/* An array or object that is written one element at a time, so that a long one is never held as a
 * tree. */
typedef struct JsonStream {
    Buffer *out;
    const char *spacing; /* before each element, such as a line break and an indent */
    size_t flags;
    size_t count;
    char closing_bracket;
} JsonStream;

JsonStream json_stream_array(Buffer *out, const char *spacing, size_t flags);
JsonStream json_stream_object(Buffer *out, const char *spacing, size_t flags);

void json_stream_item(JsonStream *array, json_t *item);

/* Adds every member of the object `members`. */
void json_stream_members(JsonStream *object, json_t *members);

/* Starts a member that is an array. End it before adding anything else to `object`. */
JsonStream json_stream_array_member(JsonStream *object, const char *key, const char *spacing);

void json_stream_end(JsonStream *stream);

#endif

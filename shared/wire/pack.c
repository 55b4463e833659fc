#include "shared/wire/pack.h"

#include <string.h>

/* Most items are a byte or three, so where they fit, this compiles to a few stores. */
static inline int append(void *out, const char *data, size_t size)
{
    Buffer *buffer = out;
    if (!buffer->failed && size > 0 && size < buffer->capacity - buffer->size) {
        memcpy(buffer->data + buffer->size, data, size);
        buffer->size += size;
        buffer->data[buffer->size] = 0;
    } else {
        buffer_append(buffer, data, size);
    }
    return 0;
}

#define PACKER(buffer) (&(msgpack_packer){buffer, append})

Bytes bytes_of_text(const char *text)
{
    return (Bytes){(const uint8_t *)text, text ? strlen(text) : 0};
}

void pack_nil(Buffer *out)
{
    msgpack_pack_nil(PACKER(out));
}

void pack_bool(Buffer *out, bool value)
{
    (value ? msgpack_pack_true : msgpack_pack_false)(PACKER(out));
}

void pack_int(Buffer *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

void pack_text(Buffer *out, const char *text)
{
    msgpack_pack_str_with_body(PACKER(out), text, strlen(text));
}

void pack_bytes(Buffer *out, Bytes bytes)
{
    msgpack_pack_bin_with_body(PACKER(out), bytes.data, bytes.size);
}

void pack_array(Buffer *out, size_t count)
{
    msgpack_pack_array(PACKER(out), count);
}

void pack_map(Buffer *out, size_t count)
{
    msgpack_pack_map(PACKER(out), count);
}

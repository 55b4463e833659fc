#include "shared/sim/bytes.h"

#include <string.h>

enum { VARINT_BITS = 7, VARINT_MORE = 0x80, VARINT_MAX = 10 };

void bytes_put(ByteWriter *writer, const void *data, size_t size)
{
    if (size > 0 && writer->size + size <= writer->capacity) {
        memcpy(writer->data + writer->size, data, size);
    }
    writer->size += size;
}

void bytes_put_uint(ByteWriter *writer, uint64_t value)
{
    uint8_t bytes[VARINT_MAX];
    size_t size = 0;
    for (; value >= VARINT_MORE; value >>= VARINT_BITS) {
        bytes[size++] = (uint8_t)(value | VARINT_MORE);
    }
    bytes[size++] = (uint8_t)value;
    bytes_put(writer, bytes, size);
}

void bytes_put_int(ByteWriter *writer, int64_t value)
{
    uint64_t doubled = (uint64_t)value << 1;
    bytes_put_uint(writer, value < 0 ? ~doubled : doubled);
}

void bytes_put_section(ByteWriter *writer, uint64_t tag, SectionWriter *write, const void *subject)
{
    ByteWriter measure = {0};
    write(&measure, subject);
    bytes_put_uint(writer, tag);
    bytes_put_uint(writer, measure.size);
    if (writer->size + measure.size <= writer->capacity) {
        write(writer, subject);
    } else {
        writer->size += measure.size;
    }
}

void bytes_fail(ByteReader *reader)
{
    reader->size = 0;
    reader->failed = true;
}

const uint8_t *bytes_get(ByteReader *reader, size_t size)
{
    const uint8_t *bytes = reader->data;
    if (reader->failed || size > reader->size) {
        bytes_fail(reader);
        return NULL;
    }
    if (size > 0) {
        reader->data += size;
        reader->size -= size;
    }
    return bytes;
}

uint64_t bytes_get_uint(ByteReader *reader, uint64_t high)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && reader->size > 0; shift += VARINT_BITS) {
        uint8_t byte = *reader->data++;
        uint64_t bits = byte & (VARINT_MORE - 1U);
        reader->size--;
        value |= bits << shift;
        if (bits << shift >> shift != bits || value > high) {
            break;
        }
        if (byte < VARINT_MORE) {
            return value;
        }
    }
    bytes_fail(reader);
    return 0;
}

int64_t bytes_get_int(ByteReader *reader, int64_t low, int64_t high)
{
    uint64_t bits = bytes_get_uint(reader, UINT64_MAX);
    int64_t half = (int64_t)(bits >> 1);
    int64_t value = bits & 1 ? -half - 1 : half;
    if (reader->failed || value < low || value > high) {
        bytes_fail(reader);
        return low;
    }
    return value;
}

bool bytes_get_section(ByteReader *reader, uint64_t *tag, ByteReader *contents)
{
    if (reader->size == 0) {
        return false;
    }
    *tag = bytes_get_uint(reader, UINT64_MAX);
    size_t size = (size_t)bytes_get_uint(reader, SIZE_MAX);
    *contents = (ByteReader){.data = bytes_get(reader, size), .size = size};
    return !reader->failed;
}

/* Writes and reads the binary forms of worlds and maps: varints, raw bytes and tagged sections.
 *
 * A varint holds seven bits a byte, lowest first, with the top bit set on all but the last. A
 * signed one is zigzagged first. A section is a varint tag, a varint length and that many bytes. */
#ifndef SHARED_SIM_BYTES_H
#define SHARED_SIM_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Counts all that is written, and stores what fits. With a capacity of 0 it only measures. */
typedef struct ByteWriter {
    uint8_t *data;
    size_t capacity, size;
} ByteWriter;

/* Writes the contents of a section. It is called twice, the first time to measure them. */
typedef void SectionWriter(ByteWriter *writer, const void *subject);

void bytes_put(ByteWriter *writer, const void *data, size_t size);
void bytes_put_uint(ByteWriter *writer, uint64_t value);
void bytes_put_int(ByteWriter *writer, int64_t value);
void bytes_put_section(ByteWriter *writer, uint64_t tag, SectionWriter *write, const void *subject);

/* After the first fault `failed` stays set and nothing is left, so that a reader checks once. */
typedef struct ByteReader {
    const uint8_t *data; /* what is left */
    size_t size;
    bool failed;
} ByteReader;

void bytes_fail(ByteReader *reader);

/* The next `size` bytes, in place, or NULL. */
const uint8_t *bytes_get(ByteReader *reader, size_t size);

/* A number up to `high`. Anything else fails, and gives 0. */
uint64_t bytes_get_uint(ByteReader *reader, uint64_t high);

/* A number from `low` to `high`. Anything else fails, and gives `low`. */
int64_t bytes_get_int(ByteReader *reader, int64_t low, int64_t high);

/* Takes the next section. Returns false at the end, and on a fault. */
bool bytes_get_section(ByteReader *reader, uint64_t *tag, ByteReader *contents);

#endif

#include "shared/maps/tiled/cells.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

enum { ID_SIZE = 4, WINDOW = 16384 /* bytes decompressed at a time */ };

typedef struct Decoder {
    const Loader *loader;
    const TiledLayer *layer;
    CellVisitor *visit;
    void *user;
    int status;
    const TiledBlock *block;
    int64_t column, row; /* of the next cell, in the block */
    size_t spare;        /* bytes of an id that has not all arrived */
} Decoder;

PRINTF_LIKE(2, 3) static void refuse(Decoder *decoder, const char *format, ...)
{
    char cause[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *name = decoder->layer->traits.name;
    if (decoder->status == HOIST_OK) {
        decoder->status =
            loader_fail(decoder->loader, decoder->loader->files[0], decoder->block->line,
                        HOIST_ERROR_FORMAT, "layer '%.60s': %s", name ? name : "", cause);
    }
}

static void refuse_length(Decoder *decoder, const char *relation, int64_t count)
{
    const TiledBlock *block = decoder->block;
    refuse(decoder,
           "the data has the wrong length: %s%" PRId64 " tiles, where %" PRId64 " by %" PRId64
           " needs %" PRId64,
           relation, count, block->columns, block->rows, block->columns * block->rows);
}

static inline void take_id(Decoder *decoder, uint32_t gid)
{
    const TiledBlock *block = decoder->block;
    if (decoder->row == block->rows || block->columns == 0) {
        refuse_length(decoder, "more than ", block->columns * block->rows);
        return;
    }
    if (gid & TILED_ID_MASK) {
        decoder->status =
            decoder->visit(decoder->user, decoder->layer->column + block->column + decoder->column,
                           decoder->layer->row + block->row + decoder->row, gid);
    }
    if (++decoder->column == block->columns) {
        decoder->column = 0;
        decoder->row++;
    }
}

/* Takes ids of four bytes each, the lowest first. Returns how many bytes are left over, which it
 * moves to the start. */
static size_t take_bytes(Decoder *decoder, uint8_t *bytes, size_t size)
{
    size_t spare = size % ID_SIZE;
    for (const uint8_t *at = bytes; at < bytes + size - spare && !decoder->status; at += ID_SIZE) {
        take_id(decoder,
                at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24);
    }
    memmove(bytes, bytes + size - spare, spare);
    return spare;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* A JSON array's ids may be in quotes. */
static const char *skip_padding(const char *at, const char *end)
{
    while (at < end && (is_space(*at) || *at == '"')) {
        at++;
    }
    return at;
}

static void decode_csv(Decoder *decoder, const char *at, const char *end)
{
    for (at = skip_padding(at, end); at < end && !decoder->status;) {
        const char *start = at;
        uint64_t gid = 0;
        for (; at < end && *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++) {
            gid = gid * 10 + (uint64_t)(*at - '0');
        }
        const char *after = skip_padding(at, end);
        if (at == start || gid > UINT32_MAX || (after == at && at < end && *at != ',')) {
            size_t size = MIN(strcspn(start, ",\r\n"), (size_t)(end - start));
            refuse(decoder, "'%.*s' in its data is not a tile id", (int)MIN(size, 20), start);
            return;
        }
        take_id(decoder, (uint32_t)gid);
        at = after < end && *after == ',' ? skip_padding(after + 1, end) : after;
    }
}

static void decode_zlib(Decoder *decoder, const uint8_t *bytes, size_t size)
{
    enum { EITHER_HEADER = 32 };
    uint8_t window[WINDOW];
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    int result = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    while (result == Z_OK && !decoder->status) {
        stream.next_out = window + decoder->spare;
        stream.avail_out = (uInt)(sizeof window - decoder->spare);
        result = inflate(&stream, Z_NO_FLUSH);
        decoder->spare = take_bytes(decoder, window, sizeof window - stream.avail_out);
    }
    if (result != Z_STREAM_END) {
        refuse(decoder, "bad %s data: %s", decoder->layer->compression,
               result == Z_BUF_ERROR ? "it is truncated"
               : stream.msg          ? stream.msg
                                     : zError(result));
    }
    inflateEnd(&stream);
}

static void decode_zstd(Decoder *decoder, const uint8_t *bytes, size_t size)
{
    uint8_t window[WINDOW];
    ZSTD_inBuffer in = {bytes, size, 0};
    ZSTD_DStream *stream = ZSTD_createDStream();
    if (!stream) {
        decoder->status = out_of_memory(decoder->loader->error);
    }
    for (size_t wanted = 1; (wanted > 0 || in.pos < in.size) && !decoder->status;) {
        ZSTD_outBuffer out = {window, sizeof window, decoder->spare};
        wanted = ZSTD_decompressStream(stream, &out, &in);
        if (ZSTD_isError(wanted)) {
            refuse(decoder, "bad zstd data: %s", ZSTD_getErrorName(wanted));
        } else if (wanted > 0 && in.pos == in.size && out.pos < out.size) {
            refuse(decoder, "bad zstd data: it is truncated");
        }
        decoder->spare = take_bytes(decoder, window, out.pos);
    }
    ZSTD_freeDStream(stream);
}

static int base64_value(char c)
{
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + 26
           : c >= '0' && c <= '9' ? c - '0' + 52
           : c == '+'             ? 62
           : c == '/'             ? 63
                                  : -1;
}

/* Returns the count of bytes, which is at most three quarters of that of the characters. */
static size_t unpack_base64(Decoder *decoder, const char *at, const char *end, uint8_t *bytes)
{
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (bool padded = false; at < end; at++) {
        int value = base64_value(*at);
        if (value >= 0 && !padded) {
            bits = bits << 6 | (uint32_t)value;
            bit_count += 6;
        } else if (*at == '=') {
            padded = true;
        } else if (!is_space(*at)) {
            refuse(decoder, "bad base64: '%c' cannot come %s", *at, padded ? "after '='" : "in it");
            return 0;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    if (bit_count == 6) {
        refuse(decoder, "bad base64: it ends in the middle of a byte");
    }
    return size;
}

static void decode_base64(Decoder *decoder, const char *text, size_t text_size, Buffer *scratch)
{
    const char *compression = decoder->layer->compression;
    buffer_clear(scratch);
    uint8_t *bytes = buffer_extend(scratch, text_size / 4 * 3 + 3);
    if (!bytes) {
        decoder->status = out_of_memory(decoder->loader->error);
        return;
    }
    size_t size = unpack_base64(decoder, text, text + text_size, bytes);
    if (!compression) {
        decoder->spare = take_bytes(decoder, bytes, size);
    } else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        decode_zlib(decoder, bytes, size);
    } else if (strcmp(compression, "zstd") == 0) {
        decode_zstd(decoder, bytes, size);
    } else {
        refuse(decoder, "the compression '%.40s' is not gzip, zlib or zstd", compression);
    }
}

static void decode_block(Decoder *decoder, Buffer *scratch)
{
    const TiledBlock *block = decoder->block;
    const char *encoding = decoder->layer->encoding;
    const char *text = buffer_text(&decoder->loader->files[0]->cells) + block->start;
    if (!encoding || strcmp(encoding, "csv") == 0) {
        decode_csv(decoder, text, text + block->size);
    } else if (strcmp(encoding, "base64") == 0) {
        decode_base64(decoder, text, block->size, scratch);
    } else {
        refuse(decoder, "the encoding '%.40s' is not csv or base64", encoding);
    }
    int64_t count = decoder->row * block->columns + decoder->column;
    if (decoder->spare > 0) {
        refuse_length(decoder, "a few bytes over ", count);
    } else if (count < block->columns * block->rows) {
        refuse_length(decoder, "", count);
    }
}

int cells_visit(const Loader *loader, const TiledLayer *layer, CellVisitor *visit, void *user)
{
    Buffer scratch = {0};
    int status = HOIST_OK;
    for (const TiledBlock *block = layer->blocks; block && !status; block = block->next) {
        Decoder decoder = {loader, layer, visit, user, .block = block};
        decode_block(&decoder, &scratch);
        status = decoder.status;
    }
    buffer_free(&scratch);
    return status;
}

Area cells_area(const TiledFile *map, int64_t column, int64_t row, Vertex offset)
{
    Vertex corner = {column * map->tile_w + offset.x, row * map->tile_h + offset.y};
    return area_moved((Area){0, 0, map->tile_w, map->tile_h}, corner);
}

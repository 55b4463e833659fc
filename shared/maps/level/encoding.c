#include "shared/maps/level/encoding.h"

#include <string.h>

#include "shared/base/text.h"

enum { BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd, SNIFFED = 64 };

static void append_character(Buffer *utf8, uint32_t code)
{
    char bytes[UTF8_MAX];
    buffer_append(utf8, bytes, utf8_encode(code, bytes));
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian)
{
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

/* With no mark, it is UTF-16 if most of its first characters would then be ASCII. */
static bool is_utf16(const uint8_t *bytes, size_t size, bool big_endian)
{
    size_t units = MIN(size / 2, SNIFFED);
    size_t ascii = 0;
    for (size_t i = 0; i < units; i++) {
        uint32_t unit = unit_at(bytes + 2 * i, big_endian);
        ascii += unit > 0 && unit < 0x80;
    }
    return units > 0 && (unit_at(bytes, big_endian) == BYTE_ORDER_MARK || ascii > units / 2);
}

static void append_utf16(Buffer *utf8, const uint8_t *bytes, size_t size, bool big_endian)
{
    for (size_t at = 0; at + 2 <= size; at += 2) {
        uint32_t code = unit_at(bytes + at, big_endian);
        uint32_t next = at + 4 <= size ? unit_at(bytes + at + 2, big_endian) : 0;
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10) + (next & 0x3ff);
            at += 2;
        } else if ((code & 0xf800) == 0xd800) {
            code = REPLACEMENT;
        }
        if (code != BYTE_ORDER_MARK) {
            append_character(utf8, code);
        }
    }
    if (size % 2 == 1) {
        append_character(utf8, REPLACEMENT);
    }
}

static bool is_utf8(const uint8_t *bytes, size_t size)
{
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t code;
        length = bytes[at] < 0x80 ? 1 : utf8_decode((const char *)bytes + at, size - at, &code);
        if (length == 0) {
            return false;
        }
    }
    return true;
}

static void append_windows_1252(Buffer *utf8, const uint8_t *bytes, size_t size)
{
    /* From 0x80 to 0x9f. All other bytes have the number of their character. */
    static const uint16_t extras[] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178,
    };
    for (size_t at = 0; at < size; at++) {
        append_character(utf8, (bytes[at] & 0xe0) == 0x80 ? extras[bytes[at] & 0x1f] : bytes[at]);
    }
}

const char *encoding_to_utf8(const void *data, size_t size, Buffer *utf8)
{
    const uint8_t *bytes = data;
    bool big_endian = is_utf16(bytes, size, true);
    if (big_endian || is_utf16(bytes, size, false)) {
        append_utf16(utf8, bytes, size, big_endian);
        return "UTF-16";
    }
    for (; size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0; size -= 3) {
        bytes += 3;
    }
    if (is_utf8(bytes, size)) {
        buffer_append(utf8, bytes, size);
        return "UTF-8";
    }
    append_windows_1252(utf8, bytes, size);
    return "Windows-1252";
}

#include "shared/maps/level/utf8.h"

#include <string.h>

#include "shared/base/text.h"

size_t utf8_mark_size(const char *text, size_t size)
{
    size_t at = 0;
    while (size - at >= 3 && memcmp(text + at, "\xef\xbb\xbf", 3) == 0) {
        at += 3;
    }
    return at;
}

const char *utf8_find_fault(const char *text, size_t size, size_t *offset)
{
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t code = (uint8_t)text[at];
        length = code < 0x80 ? 1 : utf8_decode(text + at, size - at, &code);
        if (length == 0 || code == 0) {
            *offset = at;
            return length == 0 ? "this is not UTF-8; " UTF8_ADVICE
                               : "there is a NUL byte here, as in UTF-16; " UTF8_ADVICE;
        }
    }
    return NULL;
}

Place utf8_place(const char *text, size_t offset)
{
    Place place = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        bool starts_character = (text[i] & 0xc0) != 0x80;
        place.line += text[i] == '\n';
        place.column = text[i] == '\n' ? 1 : place.column + starts_character;
    }
    return place;
}

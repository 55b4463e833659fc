#include "client/width/width.h"

#include <string.h>
#include <utf8proc.h>

#include "shared/base/text.h"

/* Terminals differ from utf8proc in two cases: a spacing mark takes a column, and the vowel and
 * last consonant of a decomposed Hangul syllable take none. */
int width_of_character(uint32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)code);
    if (property->category == UTF8PROC_CATEGORY_CN) {
        return -1;
    }
    if (property->boundclass == UTF8PROC_BOUNDCLASS_V ||
        property->boundclass == UTF8PROC_BOUNDCLASS_T) {
        return 0;
    }
    return property->category == UTF8PROC_CATEGORY_MC ? 1
                                                      : utf8proc_charwidth((utf8proc_int32_t)code);
}

int width_of_text(const char *text)
{
    const char *end = text + strlen(text);
    int width = 0;
    uint32_t code;
    for (size_t length; (length = utf8_decode(text, (size_t)(end - text), &code)) > 0;
         text += length) {
        int columns = width_of_character(code);
        width += columns < 0 ? 1 : columns;
    }
    return width;
}

#include "shared/maps/tiled/syntax.h"

#include <stdlib.h>

#include "shared/maps/level/utf8.h"
#include "shared/maps/tiled/json_scan.h"
#include "shared/maps/tiled/tmj.h"
#include "shared/maps/tiled/tmx.h"
#include "shared/maps/tiled/white_space.h"

/* The characters that tell one kind of file from another are all ASCII. Skipping other bytes finds
 * them in any encoding, so a file in a wrong one is refused for that, and not taken for no map. */
static bool is_ascii(char byte)
{
    return byte != 0 && (uint8_t)byte < 0x80;
}

static char first_character(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (is_ascii(text[i]) && white_space_skip(text + i, 1) == 0) {
            return text[i];
        }
    }
    return '\0';
}

static int fill(Filler *filler, const char *text, size_t size)
{
    size_t mark = utf8_mark_size(text, size);
    if (white_space_skip(text + mark, size - mark) == size - mark) {
        return filler_fail(filler, HOIST_ERROR_FORMAT, "the file is empty");
    }
    switch (first_character(text, size)) {
    case '<':
        return tmx_read(filler, text, size);
    case '{':
    case '[':
        return tmj_read(filler, text + mark, size - mark);
    default:
        return filler_fail(filler, HOIST_ERROR_FORMAT,
                           "this is not a Tiled %s: it is neither XML nor JSON",
                           filler->file->kind);
    }
}

int syntax_read(Loader *loader, TiledFile *file, const char *text, size_t size)
{
    Filler filler;
    filler_begin(&filler, loader, file);
    int status = fill(&filler, text, size);
    filler_end(&filler);
    return status;
}

bool syntax_is_map(const char *text, size_t size, bool presumed)
{
    char *ascii = malloc(MAX(size, 1));
    if (!ascii) {
        return true; /* so that loading it says why */
    }
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        ascii[length] = text[i];
        length += is_ascii(text[i]);
    }
    size_t start = white_space_skip(ascii, length);
    bool is_map = start < length && ascii[start] == '<'
                      ? tmx_is_map(ascii + start, length - start, presumed)
                      : scan_is_map(ascii, length, presumed);
    free(ascii);
    return is_map;
}

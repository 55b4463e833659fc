#include "shared/maps/tiled/syntax.h"

#include "shared/maps/tiled/json_scan.h"
#include "shared/maps/tiled/tmj.h"
#include "shared/maps/tiled/tmx.h"
#include "shared/maps/tiled/white_space.h"

int syntax_read(Filler *filler, const char *text, size_t size)
{
    size_t start = white_space_skip(text, size);
    if (start == size) {
        return filler_fail(filler, HOIST_ERROR_FORMAT, "the file is empty");
    }
    if (text[start] == '<') {
        return tmx_read(filler, text, size);
    }
    if (text[start] == '{' || text[start] == '[') {
        return tmj_read(filler, text, size);
    }
    return filler_fail(filler, HOIST_ERROR_FORMAT,
                       "this is not a Tiled %s: it is neither XML nor JSON", filler->file->kind);
}

bool syntax_is_map(const char *text, size_t size, bool presumed)
{
    size_t start = white_space_skip(text, size);
    if (start < size && text[start] == '<') {
        return tmx_is_map(text + start, size - start, presumed);
    }
    return scan_is_map(text, size, presumed);
}

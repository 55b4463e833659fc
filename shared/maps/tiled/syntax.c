#include "shared/maps/tiled/syntax.h"

#include "shared/maps/tiled/json_scan.h"

size_t syntax_skip_space(const char *text, size_t size)
{
    size_t i = 0;
    while (i < size && (text[i] == ' ' || text[i] == '\n' || text[i] == '\r' || text[i] == '\t')) {
        i++;
    }
    return i;
}

void syntax_fail(Filler *filler, const char *text, size_t offset, int code, const char *cause)
{
    uint32_t line = 1;
    uint32_t column = 1;
    if (filler->status) {
        return;
    }
    for (size_t i = 0; i < offset; i++) {
        bool starts_character = (text[i] & 0xc0) != 0x80;
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + starts_character;
    }
    loader_store_error(filler->loader, filler->file, line, column, code, "%s", cause);
    filler->status = code;
}

int syntax_read(Filler *filler, const char *text, size_t size)
{
    size_t start = syntax_skip_space(text, size);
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
    size_t start = syntax_skip_space(text, size);
    if (start < size && text[start] == '<') {
        return tmx_is_map(text + start, size - start, presumed);
    }
    return scan_is_map(text, size, presumed);
}

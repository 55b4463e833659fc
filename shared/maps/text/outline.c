#include "shared/maps/text/outline.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/buffer.h"
#include "shared/maps/level/key_names.h"
#include "shared/maps/level/utf8.h"
#include "shared/sim/limits.h"

#define SPACES " \t\f\v"

enum { MAX_ENTRIES = 1 << 20, END_OF_FILE_MARK = 0x1a };

static const char *const section_kinds[] = {
    "map", "physics", "platform", "door", "zone", "slope", "switch", "tile", "goal", "grid", NULL};

static const Dialect text_map = {
    section_kinds,
    ~(1U << SECTION_MAP | 1U << SECTION_PHYSICS | 1U << SECTION_GOAL | 1U << SECTION_GRID), "[map]",
    .has_grid = true};

/* The lines of the text, taken one at a time. */
typedef struct Lines {
    const MapBuilder *builder;
    const Dialect *dialect;
    char *rest, *end;
    char *line; /* the one last taken, terminated, without the spaces at its end */
    size_t length;
    uint32_t number;
} Lines;

/* Makes every line end a '\n' and every no-break space a space. Returns the new size. */
static size_t normalise(char *text, size_t size)
{
    size_t used = 0;
    size -= size > 0 && text[size - 1] == END_OF_FILE_MARK;
    for (size_t at = 0; at < size; at++) {
        char letter = text[at];
        if (letter == '\r') {
            /* Converting CRLF to CRLF once more gives CR CR LF. */
            at += strncmp(text + at, "\r\r\n", 3) == 0 ? 2 : text[at + 1] == '\n';
            letter = '\n';
        } else if (letter == '\xc2' && text[at + 1] == '\xa0') {
            at++;
            letter = ' ';
        }
        text[used++] = letter;
    }
    return used;
}

static bool is_space(char letter)
{
    return letter && strchr(SPACES, letter);
}

/* Terminates the text from `start` to `end` before any spaces at its end. Returns its length. */
static size_t cut(char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    while (length > 0 && is_space(start[length - 1])) {
        length--;
    }
    start[length] = '\0';
    return length;
}

static bool next_line(Lines *lines)
{
    if (lines->rest >= lines->end) {
        return false;
    }
    char *newline = memchr(lines->rest, '\n', (size_t)(lines->end - lines->rest));
    char *end = newline ? newline : lines->end;
    lines->line = lines->rest;
    lines->length = cut(lines->line, end);
    lines->rest = end + 1;
    lines->number++;
    return true;
}

static Place place_of(const Lines *lines, const char *at)
{
    return (Place){lines->number, utf8_place(lines->line, (size_t)(at - lines->line)).column};
}

static int fault(const Lines *lines, const char *at, const char *message)
{
    return builder_fail(lines->builder, place_of(lines, at), HOIST_ERROR_FORMAT, "%s", message);
}

static int read_header(Outline *outline, const Lines *lines, char *open)
{
    char *close = strchr(open, ']');
    if (!close) {
        return fault(lines, open + strlen(open), "the section's name lacks its closing ]");
    }
    if (close[1]) {
        return fault(lines, close + 1 + strspn(close + 1, SPACES),
                     "only a comment, after a ;, may follow a section's name");
    }
    cut(open, close);
    char *kind = open + 1 + strspn(open + 1, SPACES);
    char *kind_end = kind + strcspn(kind, SPACES);
    const char *name = kind_end + strspn(kind_end, SPACES);
    int whole = key_find(lines->dialect->kinds, kind); /* a kind may be two words: [one way] */
    *kind_end = '\0';
    int index = key_find(lines->dialect->kinds, kind);
    if (index < 0) {
        index = whole;
        name = "";
    }
    if (index < 0) {
        return builder_fail(lines->builder, place_of(lines, kind), HOIST_ERROR_FORMAT,
                            "unknown section '%.40s'%s", kind,
                            key_advice(lines->dialect->kinds, kind).text);
    }
    if (*name && !(lines->dialect->named >> index & 1)) {
        return fault(lines, name, "this section takes no name");
    }
    if (!array_reserve(&outline->sections, &outline->section_capacity, outline->section_count + 1,
                       sizeof(Section))) {
        return out_of_memory(lines->builder->error);
    }
    outline->sections[outline->section_count++] = (Section){index, name, place_of(lines, open)};
    return HOIST_OK;
}

static const char *stray_line_fault(const Dialect *dialect, const char *line)
{
    if (line[0] == '<' || line[0] == '{') {
        return dialect->has_grid
                   ? "this is not a text map; a Tiled map's name must end in .tmx, .tmj or .json"
                   : "this looks like XML or JSON, but the file should have sections and keys";
    }
    if (dialect->has_grid && line[strspn(line, GRID_CHARACTERS)] == '\0') {
        return "this looks like a row of the grid, but no [grid] line comes before it";
    }
    return line[0] == '#' || line[0] == '/' ? "a comment starts with ;" : NULL;
}

static int check_entry(const Outline *outline, const Lines *lines, const char *key)
{
    const Dialect *dialect = lines->dialect;
    const char *stray = stray_line_fault(dialect, key);
    const char *equals = strchr(key, '=');
    if (stray) {
        return fault(lines, key, stray);
    }
    if (!equals || equals == key) {
        return builder_fail(lines->builder, place_of(lines, key), HOIST_ERROR_FORMAT,
                            "expected 'key = value', or a section such as %s",
                            dialect->has_grid ? "[grid]" : dialect->example);
    }
    return outline->section_count > 0
               ? HOIST_OK
               : builder_fail(lines->builder, place_of(lines, key), HOIST_ERROR_FORMAT,
                              "a key needs a section above it, such as %s", dialect->example);
}

static int read_entry(Outline *outline, const Lines *lines, char *key)
{
    int status = check_entry(outline, lines, key);
    if (status) {
        return status;
    }
    char *equals = key + strcspn(key, "=");
    const char *value = equals + 1 + strspn(equals + 1, SPACES);
    cut(key, equals);
    if (!array_reserve(&outline->entries, &outline->entry_capacity, outline->entry_count + 1,
                       sizeof(Entry))) {
        return out_of_memory(lines->builder->error);
    }
    outline->entries[outline->entry_count++] =
        (Entry){key, value, place_of(lines, key), place_of(lines, value)};
    outline->sections[outline->section_count - 1].entry_count++;
    return HOIST_OK;
}

/* Checks the first `length` bytes of the line. */
static int check_encoding(const Lines *lines, size_t length)
{
    size_t offset;
    const char *message = utf8_find_fault(lines->line, length, &offset);
    return message ? fault(lines, lines->line + offset, message) : HOIST_OK;
}

static int read_line(Outline *outline, const Lines *lines)
{
    const char *comment = memchr(lines->line, ';', lines->length);
    size_t length = comment ? (size_t)(comment - lines->line) : lines->length;
    int status = check_encoding(lines, length);
    char *start = lines->line + strspn(lines->line, SPACES);
    if (status || cut(start, lines->line + length) == 0) {
        return status;
    }
    if (outline->section_count + outline->entry_count == MAX_ENTRIES) {
        return builder_fail(lines->builder, place_of(lines, start), HOIST_ERROR_LIMIT,
                            "the map is past the limit of %d sections and keys", MAX_ENTRIES);
    }
    return *start == '[' ? read_header(outline, lines, start) : read_entry(outline, lines, start);
}

static int read_rows(Outline *outline, Lines *lines)
{
    while (next_line(lines)) {
        if (lines->length == 0) {
            continue;
        }
        int status = check_encoding(lines, lines->length);
        if (status) {
            return status;
        }
        if (outline->row_count == 0) {
            outline->first_row_line = lines->number;
        }
        size_t index = lines->number - outline->first_row_line;
        if (index >= LIMIT_GRID_SIDE) {
            return builder_fail(lines->builder, place_of(lines, lines->line), HOIST_ERROR_LIMIT,
                                "the map's height is past the limit of %d tiles", LIMIT_GRID_SIDE);
        }
        if (!array_reserve(&outline->rows, &outline->row_capacity, index + 1, sizeof(Row))) {
            return out_of_memory(lines->builder->error);
        }
        while (outline->row_count < index) {
            outline->rows[outline->row_count++] = (Row){0};
        }
        outline->rows[outline->row_count++] = (Row){lines->line, lines->length};
    }
    return outline->row_count > 0
               ? HOIST_OK
               : builder_fail(lines->builder, outline->sections[outline->section_count - 1].place,
                              HOIST_ERROR_FORMAT, "the grid has no rows");
}

/* Points each section at its entries, now that they will move no more. */
static void link_entries(Outline *outline)
{
    for (size_t i = 0, first = 0; i < outline->section_count; i++) {
        Section *section = &outline->sections[i];
        section->entries = section->entry_count > 0 ? &outline->entries[first] : NULL;
        first += section->entry_count;
    }
}

static Lines lines_of(const MapBuilder *builder, const Dialect *dialect, char *text, size_t size)
{
    size_t mark = utf8_mark_size(text, size);
    text += mark;
    return (Lines){builder, dialect, .rest = text, .end = text + normalise(text, size - mark)};
}

static bool is_at_grid(const Outline *outline, const Lines *lines)
{
    size_t count = outline->section_count;
    return lines->dialect->has_grid && count > 0 &&
           outline->sections[count - 1].kind == SECTION_GRID;
}

static int read_sections(Outline *outline, Lines *lines)
{
    int status = HOIST_OK;
    while (!status && !is_at_grid(outline, lines) && next_line(lines)) {
        status = read_line(outline, lines);
    }
    link_entries(outline);
    return status;
}

int outline_read_sections(Outline *outline, const MapBuilder *builder, const Dialect *dialect,
                          char *text, size_t size)
{
    Lines lines = lines_of(builder, dialect, text, size);
    return read_sections(outline, &lines);
}

int outline_read(Outline *outline, const MapBuilder *builder, char *text, size_t size)
{
    bool is_empty = size == utf8_mark_size(text, size);
    Lines lines = lines_of(builder, &text_map, text, size);
    int status = read_sections(outline, &lines);
    if (status || is_at_grid(outline, &lines)) {
        return status ? status : read_rows(outline, &lines);
    }
    return builder_fail(builder, ((Place){MAX(lines.number, 1), 1}), HOIST_ERROR_FORMAT, "%s",
                        is_empty ? "the file is empty; a map needs a [grid] section"
                                 : "the file ends with no [grid] section");
}

void outline_free(Outline *outline)
{
    free(outline->sections);
    free(outline->entries);
    free(outline->rows);
}

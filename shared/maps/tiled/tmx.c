#include "shared/maps/tiled/tmx.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/maps/level/utf8.h"
#include "shared/maps/tiled/attributes.h"
#include "shared/maps/tiled/white_space.h"

typedef struct XmlReader {
    XML_Parser parser;
    Filler *filler;
    Place start; /* of what expat is given: it would refuse white space before the declaration */
} XmlReader;

/* Expat copies what it is given, so it is given a slice at a time. */
static bool parse_slices(XML_Parser parser, const char *text, size_t size)
{
    enum { SLICE = 4 << 20 };
    for (; size > SLICE; text += SLICE, size -= SLICE) {
        if (XML_Parse(parser, text, SLICE, XML_FALSE) != XML_STATUS_OK) {
            return false;
        }
    }
    return XML_Parse(parser, text, (int)size, XML_TRUE) == XML_STATUS_OK;
}

static uint32_t current_line(const XmlReader *reader)
{
    return reader->start.line - 1 + (uint32_t)XML_GetCurrentLineNumber(reader->parser);
}

static void note_line(XmlReader *reader)
{
    reader->filler->line = current_line(reader);
}

static void stop_on_failure(XmlReader *reader)
{
    if (reader->filler->status) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void on_start(void *user, const char *tag, const char **attributes)
{
    XmlReader *reader = user;
    note_line(reader);
    filler_open(reader->filler, tag);
    for (; attributes[0]; attributes += 2) {
        attribute_set(reader->filler, attributes[0], attributes[1]);
    }
    stop_on_failure(reader);
}

static void on_end(void *user, const char *tag)
{
    XmlReader *reader = user;
    (void)tag;
    filler_close(reader->filler);
    stop_on_failure(reader);
}

static void on_text(void *user, const char *text, int size)
{
    const XmlReader *reader = user;
    filler_text(reader->filler, text, (size_t)size);
}

/* Entities and default attributes can only be declared here, and both multiply a file's size. */
static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_declarations)
{
    XmlReader *reader = user;
    (void)name, (void)system, (void)public;
    if (has_declarations) {
        note_line(reader);
        filler_fail(reader->filler, HOIST_ERROR_FORMAT,
                    "the DOCTYPE has declarations of its own; XML entities are not loaded");
        stop_on_failure(reader);
    }
}

static void on_skipped_entity(void *user, const char *name, int is_parameter)
{
    XmlReader *reader = user;
    (void)is_parameter;
    note_line(reader);
    filler_fail(reader->filler, HOIST_ERROR_FORMAT, "the XML entity '%.40s' is not loaded", name);
    stop_on_failure(reader);
}

/* What is wrong with the encoding, or NULL if expat failed for another reason. */
static const char *encoding_fault(XML_Parser parser, const char *text, size_t size)
{
    size_t at = MIN((size_t)XML_GetCurrentByteIndex(parser), size);
    uint32_t code;
    switch (XML_GetErrorCode(parser)) {
    case XML_ERROR_UNKNOWN_ENCODING:
        return "the encoding that the file declares cannot be read";
    case XML_ERROR_INCORRECT_ENCODING:
        return "the file is not in the encoding that it declares";
    case XML_ERROR_INVALID_TOKEN:
        return at < size && utf8_decode(text + at, size - at, &code) == 0 ? "this is not UTF-8"
                                                                          : NULL;
    default:
        return NULL;
    }
}

static void explain_failure(const XmlReader *reader, const char *text, size_t size)
{
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    bool ends_early = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                      code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION;
    const char *encoding = encoding_fault(reader->parser, text, size);
    char cause[256];
    if (encoding) {
        snprintf(cause, sizeof cause, "%s; %s, and declare encoding=\"UTF-8\"", encoding,
                 UTF8_ADVICE);
    } else {
        snprintf(cause, sizeof cause, "bad XML: %s",
                 ends_early ? "the file ends too soon; it is truncated" : XML_ErrorString(code));
    }
    Place place = {current_line(reader), (uint32_t)XML_GetCurrentColumnNumber(reader->parser)};
    place.column += place.line == reader->start.line ? reader->start.column : 1;
    filler_fail_at(reader->filler, place,
                   code == XML_ERROR_NO_MEMORY ? HOIST_ERROR_MEMORY : HOIST_ERROR_FORMAT, cause);
}

int tmx_read(Filler *filler, const char *text, size_t size)
{
    /* An editor that adds the mark has saved UTF-8, and has left the declaration as it was. */
    size_t mark = utf8_mark_size(text, size);
    size_t start = mark + white_space_skip(text + mark, size - mark);
    XmlReader reader = {XML_ParserCreate(mark ? "UTF-8" : NULL), filler,
                        utf8_place(text + mark, start - mark)};
    if (!reader.parser) {
        return out_of_memory(filler->loader->error);
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    XML_SetSkippedEntityHandler(reader.parser, on_skipped_entity);
    if (!parse_slices(reader.parser, text + start, size - start)) {
        explain_failure(&reader, text + start, size - start);
    }
    XML_ParserFree(reader.parser);
    return filler->status;
}

typedef struct RootFinder {
    XML_Parser parser;
    bool is_map;
} RootFinder;

static void on_root(void *user, const char *tag, const char **attributes)
{
    RootFinder *finder = user;
    (void)attributes;
    if (strcmp(tag, "map") == 0 || strcmp(tag, "tileset") == 0 || strcmp(tag, "template") == 0) {
        finder->is_map = strcmp(tag, "map") == 0;
    }
    XML_StopParser(finder->parser, XML_FALSE);
}

bool tmx_is_map(const char *text, size_t size, bool presumed)
{
    enum { HEAD = 4096 };
    RootFinder finder = {XML_ParserCreate("UTF-8"), presumed};
    if (finder.parser) {
        XML_SetUserData(finder.parser, &finder);
        XML_SetStartElementHandler(finder.parser, on_root);
        parse_slices(finder.parser, text, MIN(size, HEAD));
        XML_ParserFree(finder.parser);
    }
    return finder.is_map;
}

#include "shared/maps/tiled/tmx.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>

#include "shared/maps/tiled/attributes.h"
#include "shared/maps/tiled/white_space.h"

typedef struct XmlReader {
    XML_Parser parser;
    Filler *filler;
    uint32_t lines_before; /* blank ones, which expat would refuse ahead of the declaration */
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

static void note_line(XmlReader *reader)
{
    reader->filler->line =
        reader->lines_before + (uint32_t)XML_GetCurrentLineNumber(reader->parser);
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

static void explain_failure(const XmlReader *reader, const char *text, size_t size, size_t start)
{
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    bool ends_early = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                      code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION;
    char cause[128];
    snprintf(cause, sizeof cause, "bad XML: %s",
             ends_early ? "the file ends too soon; it is truncated" : XML_ErrorString(code));
    filler_fail_at(reader->filler, text, index < 0 ? size : MIN(size, start + (size_t)index),
                   code == XML_ERROR_NO_MEMORY ? HOIST_ERROR_MEMORY : HOIST_ERROR_FORMAT, cause);
}

int tmx_read(Filler *filler, const char *text, size_t size)
{
    /* The text is in UTF-8 by now, whatever its declaration says. */
    XmlReader reader = {XML_ParserCreate("UTF-8"), filler};
    if (!reader.parser) {
        return out_of_memory(filler->loader->error);
    }
    size_t start = white_space_skip(text, size);
    for (size_t i = 0; i < start; i++) {
        reader.lines_before += text[i] == '\n';
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    XML_SetSkippedEntityHandler(reader.parser, on_skipped_entity);
    if (!parse_slices(reader.parser, text + start, size - start)) {
        explain_failure(&reader, text, size, start);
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

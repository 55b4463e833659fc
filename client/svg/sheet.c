#include "client/svg/sheet.h"

#include <string.h>

#include "shared/base/text.h"

enum { LABEL_CAPACITY = 40, TEXT_CAPACITY = 512, SMALLEST_BOX = 6, LABEL_GAP = 3 };

double sheet_pixels(const Sheet *sheet, int64_t units)
{
    double tenths = (double)units * sheet->scale * 10;
    return (double)(int64_t)(tenths + (tenths < 0 ? -0.5 : 0.5)) / 10;
}

void sheet_open(Sheet *sheet, const char *tag, Mark mark)
{
    sheet->used[mark] = true;
    buffer_printf(&sheet->shapes, "<%s class=\"%s\"", tag, mark_styles[mark].name);
}

void sheet_box(Sheet *sheet, Mark mark, HoistBox box, const char *title)
{
    Buffer *out = &sheet->shapes;
    double grown = box.w == 0 || box.h == 0 ? SMALLEST_BOX : 0;
    sheet_open(sheet, "rect", mark);
    buffer_printf(out, " x=\"%.9g\" y=\"%.9g\" width=\"%.9g\" height=\"%.9g\"",
                  sheet_pixels(sheet, box.x) - grown / 2, sheet_pixels(sheet, box.y) - grown / 2,
                  MAX(sheet_pixels(sheet, box.w), 0.5) + grown,
                  MAX(sheet_pixels(sheet, box.h), 0.5) + grown);
    if (title) {
        buffer_printf(out, "><title>");
        xml_append_text(out, title);
        buffer_printf(out, "</title></rect>\n");
    } else {
        buffer_printf(out, "/>\n");
    }
}

void sheet_point(Sheet *sheet, char command, Point point)
{
    buffer_printf(&sheet->shapes, "%c%.9g %.9g", command, sheet_pixels(sheet, point.x),
                  sheet_pixels(sheet, point.y));
}

void sheet_label(Sheet *sheet, HoistBox box, const char *text)
{
    char start[LABEL_CAPACITY];
    text_copy(start, sizeof start, text);
    if (*start) {
        buffer_printf(&sheet->labels, "<text x=\"%.9g\" y=\"%.9g\">",
                      sheet_pixels(sheet, box_middle(box).x),
                      sheet_pixels(sheet, box.y) - LABEL_GAP);
        xml_append_text(&sheet->labels, start);
        buffer_printf(&sheet->labels, "%s</text>\n", strlen(text) >= sizeof start ? "…" : "");
    }
}

/* NULL for a character that stands for itself. XML has no way to write the last two. */
static const char *escape_of(uint32_t code)
{
    switch (code) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case 0xfffe:
    case 0xffff:
        return "?";
    default:
        return NULL;
    }
}

void xml_append_text(Buffer *out, const char *text)
{
    char plain[TEXT_CAPACITY];
    text_copy(plain, sizeof plain, text);
    uint32_t code;
    size_t size = strlen(plain);
    for (size_t at = 0, length; at < size && (length = utf8_decode(plain + at, size - at, &code));
         at += length) {
        const char *escape = escape_of(code);
        buffer_append(out, escape ? escape : plain + at, escape ? strlen(escape) : length);
    }
}

/* The part of an SVG that shows a map. It takes the map's units, and writes pixels of the page, so
 * that lines and text have one size at any scale. */
#ifndef CLIENT_SVG_SHEET_H
#define CLIENT_SVG_SHEET_H

#include "client/svg/marks.h"
#include "shared/base/buffer.h"
#include "shared/sim/map_data.h"

typedef struct Sheet {
    const HoistMap *map;
    double scale;  /* pixels of the page to a unit */
    Buffer shapes; /* SVG elements */
    Buffer labels; /* likewise, to go over all of the shapes */
    bool used[MARK_COUNT];
} Sheet;

/* A length on the page, rounded so that "%.9g" prints it briefly. */
double sheet_pixels(const Sheet *sheet, int64_t units);

/* Starts an element that has this mark, and leaves its tag open for attributes. */
void sheet_open(Sheet *sheet, const char *tag, Mark mark);

/* A rectangle, with a tooltip unless `title` is NULL. One with no size shows as a small square. */
void sheet_box(Sheet *sheet, Mark mark, HoistBox box, const char *title);

/* Appends a command such as 'M' and its point, to the data of a path. */
void sheet_point(Sheet *sheet, char command, Point point);

/* Writes a text above a box. A long one is cut short. */
void sheet_label(Sheet *sheet, HoistBox box, const char *text);

static inline Point box_middle(HoistBox box)
{
    return (Point){box.x + box.w / 2, box.y + box.h / 2};
}

/* Appends any bytes as XML text that can be nothing but text. */
void xml_append_text(Buffer *out, const char *text);

#endif

/* A map as one SVG document: a heading, the map with rulers, and a legend. */
#ifndef CLIENT_SVG_PAGE_H
#define CLIENT_SVG_PAGE_H

#include "client/solver/jumps.h"
#include "client/solver/solver.h"
#include "shared/base/buffer.h"

typedef struct Page {
    const HoistMap *map;
    const char *title;
    const char *remark;       /* follows the map's size, under the title; or NULL */
    Bytes art;                /* SVG elements to go under the map, in its pixels */
    const Solution *solution; /* or NULL for no route */
    const Jumps *jumps;       /* of the solution */
} Page;

void page_write(Buffer *out, const Page *page);

#endif

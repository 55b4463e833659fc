#include "shared/maps/tiled/snap.h"

#include <stdlib.h>

static bool is_near_miss(int64_t value, int64_t aim, int64_t side)
{
    bool is_whole = value % HOIST_PIXEL == 0 && aim % HOIST_PIXEL == 0;
    return !is_whole && llabs(value - aim) < MAX(side / 32, HOIST_PIXEL);
}

static int64_t snapped(int64_t value, int64_t side)
{
    int64_t edge = value < side / 2 ? 0 : side;
    return is_near_miss(value, edge, side) ? edge : value;
}

/* An end that is on a whole pixel stays there. */
static void level(Vertex *a, Vertex *b, Vertex size)
{
    if (llabs(a->x - b->x) == size.x && is_near_miss(a->y, b->y, size.y)) {
        a->y = b->y = a->y % HOIST_PIXEL == 0   ? a->y
                      : b->y % HOIST_PIXEL == 0 ? b->y
                                                : MIN(a->y, b->y);
    }
}

void snap_to_tile(Contour *contour, Vertex size)
{
    Vertex *corners = contour->corners;
    for (size_t i = 0; i < contour->count; i++) {
        corners[i] = (Vertex){snapped(corners[i].x, size.x), snapped(corners[i].y, size.y)};
    }
    for (size_t i = 1; i < contour->count; i++) {
        level(&corners[i - 1], &corners[i], size);
    }
    if (contour->closed) {
        level(&corners[contour->count - 1], &corners[0], size);
    }
}

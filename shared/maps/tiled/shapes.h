/* Finds the outlines of Tiled's shapes, where they are placed, turned and flipped. */
#ifndef SHARED_MAPS_TILED_SHAPES_H
#define SHARED_MAPS_TILED_SHAPES_H

#include "shared/maps/tiled/model.h"

/* A box by its edges. One with no width or no height is a line. */
typedef struct Area {
    int64_t left, top, right, bottom;
} Area;

typedef struct Contour {
    Vertex corners[TILED_MAX_POINTS];
    size_t count;
    bool closed;
} Contour;

/* Orders by x, and then by y. */
int vertex_compare(Vertex a, Vertex b);

/* Rounds toward minus infinity. `by` is positive. */
static inline int64_t divide_down(int64_t value, int64_t by)
{
    return value / by - (value % by < 0);
}

bool area_has_inside(Area area);
Area area_moved(Area area, Vertex by);
Area area_union(Area a, Area b);

/* Where an object is before it is turned, from its own position. */
Area shape_area(const TiledObject *object);

/* Sets a contour to an object's own, or to an area given from its position. Either is turned as
 * the object is, and then placed at its position plus `offset`. */
void contour_of_object(Contour *contour, const TiledObject *object, Vertex offset);
void contour_of_area(Contour *contour, Area area, const TiledObject *object, Vertex offset);

/* Turns and places a contour in the same way. */
void contour_place(Contour *contour, const TiledObject *object, Vertex offset);

Area contour_bounds(const Contour *contour);

size_t contour_edge_count(const Contour *contour);

/* Whether every edge is horizontal or vertical. */
bool contour_is_upright(const Contour *contour);

/* Takes an area of a tile's image to where it shows, when that tile is drawn in `frame`. The flips
 * and the tileset's offset apply. `size` is the image's. */
Area shape_in_frame(Area area, Vertex size, TileUse use, Area frame);

/* The same, for a point. */
Vertex vertex_in_frame(Vertex point, Vertex size, TileUse use, Area frame);

#endif

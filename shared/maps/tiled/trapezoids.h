/* Cuts a contour into the trapezoids with upright sides that the simulation knows. */
#ifndef SHARED_MAPS_TILED_TRAPEZOIDS_H
#define SHARED_MAPS_TILED_TRAPEZOIDS_H

#include "shared/maps/tiled/shapes.h"

/* As a HoistSlope, but it may be level, or have no width. */
typedef struct Trapezoid {
    int64_t left, right;
    int64_t top[2], bottom[2]; /* at the left and at the right */
} Trapezoid;

/* Takes the results of a cut. Any result but 0 ends the cut. */
typedef struct TrapezoidSink {
    int (*add)(void *user, Trapezoid piece);
    int (*count_work)(void *user, size_t amount);
    void *user;
} TrapezoidSink;

/* Covers a line, or the inside of a polygon by the even-odd rule. Where an edge is cut, the pieces
 * on both sides have the same corner. A contour that slopes is at most TILED_MAX_LENGTH across. */
int trapezoids_cut(const Contour *contour, const TrapezoidSink *sink);

Area trapezoid_bounds(Trapezoid piece);
bool trapezoid_is_level(Trapezoid piece);

/* The part between two values of x. */
Trapezoid trapezoid_between(Trapezoid piece, int64_t left, int64_t right);

#endif

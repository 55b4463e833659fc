/* A piece of terrain: a slope, or a tile or rectangle in the form of one whose edges are level. */
#ifndef SHARED_MAPS_LEVEL_PIECE_H
#define SHARED_MAPS_LEVEL_PIECE_H

#include "shared/sim/slope.h"

typedef HoistSlope Piece;

static inline Piece piece_of_box(HoistBox box, unsigned flags)
{
    HoistUnits bottom = box.y + box.h;
    return (Piece){box.x, box.x + box.w, {box.y, box.y}, {bottom, bottom}, (uint16_t)flags};
}

static inline bool piece_has_sloping_top(const Piece *piece)
{
    return piece->top[0] != piece->top[1];
}

static inline bool piece_has_sloping_bottom(const Piece *piece)
{
    return piece->bottom[0] != piece->bottom[1];
}

static inline bool piece_is_box(const Piece *piece)
{
    return !piece_has_sloping_top(piece) && !piece_has_sloping_bottom(piece);
}

#endif

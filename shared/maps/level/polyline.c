#include "shared/maps/level/polyline.h"

#include <stdlib.h>

/* The y that a fill reaches. */
static HoistUnits fill_level(const Point *points, size_t count, PolylineFill fill)
{
    HoistUnits level = points[0].y;
    for (size_t i = 1; i < count; i++) {
        level = fill == FILL_ABOVE ? MIN(level, points[i].y) : MAX(level, points[i].y);
    }
    return level;
}

/* A rectangle cannot be empty, so a level piece with no thickness is given one unit, on the side
 * that a body does not touch. */
static Piece piece_across(Point left, Point right, PolylineFill fill, HoistUnits level)
{
    Piece piece = {left.x, right.x, {left.y, right.y}, {left.y, right.y}};
    bool is_level = left.y == right.y;
    if (fill == FILL_ABOVE) {
        piece.top[0] = piece.top[1] = MIN(level, left.y - is_level);
    } else if (fill == FILL_BELOW) {
        piece.bottom[0] = piece.bottom[1] = MAX(level, left.y + is_level);
    } else if (is_level) {
        piece.bottom[0] = piece.bottom[1] = left.y + 1;
    }
    return piece;
}

/* A wall that is one unit thick. */
static Piece piece_upright(Point a, Point b)
{
    HoistUnits top = MIN(a.y, b.y);
    HoistUnits bottom = MAX(a.y, b.y);
    return (Piece){a.x, a.x + 1, {top, top}, {bottom, bottom}};
}

bool polyline_create(Polyline *line, const Point *points, size_t count, PolylineFill fill,
                     Surface surface)
{
    *line = (Polyline){.surface = surface, .pieces = calloc(count + 1, sizeof(Piece))};
    HoistUnits level = count > 0 ? fill_level(points, count, fill) : 0;

    /* With a fill, an upright segment is the side of the piece next to it. */
    bool has_walls = fill == FILL_NONE && surface.flags != HOIST_TILE_ONE_WAY;
    for (size_t i = 1; line->pieces && i < count; i++) {
        bool forward = points[i - 1].x < points[i].x;
        Point left = points[forward ? i - 1 : i];
        Point right = points[forward ? i : i - 1];
        if (left.x != right.x) {
            line->pieces[line->piece_count++] = piece_across(left, right, fill, level);
        } else if (has_walls && left.y != right.y) {
            line->pieces[line->piece_count++] = piece_upright(left, right);
        }
    }
    return line->pieces != NULL;
}

void polyline_free(Polyline *line)
{
    free(line->pieces);
    *line = (Polyline){0};
}

static int add_piece(MapBuilder *builder, Place place, Piece piece, Point origin)
{
    piece.left += origin.x;
    piece.right += origin.x;
    for (size_t side = 0; side < 2; side++) {
        piece.top[side] += origin.y;
        piece.bottom[side] += origin.y;
    }
    if (!piece_is_box(&piece)) {
        return builder_add_slope(builder, place, piece);
    }
    HoistRect rect = {bounds_box(slope_bounds(&piece)), piece.flags, piece.material};
    return builder_add_rect(builder, place, rect);
}

int polyline_place(MapBuilder *builder, const Polyline *line, Place place, Point origin)
{
    uint16_t material;
    int status = materials_use(builder, place, line->surface.material, &material);
    for (size_t i = 0; !status && i < line->piece_count; i++) {
        Piece piece = line->pieces[i];
        piece.flags = line->surface.flags;
        piece.material = material;
        status = add_piece(builder, place, piece, origin);
    }
    return status;
}

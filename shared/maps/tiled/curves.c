#include "shared/maps/tiled/curves.h"

#include "shared/sim/integer_math.h"

enum { FEWEST_CHORDS = 4, MOST_CHORDS = 64 }; /* in a quarter of the curve */

bool curves_is_round(const TiledObject *object)
{
    return (object->shape == TILED_ELLIPSE || object->shape == TILED_CAPSULE) && !object->use.gid &&
           object->w != 0 && object->h != 0;
}

/* Enough to stay within a quarter of a pixel of the curve. Each of n chords of a quarter circle is
 * at most 0.31 / (n * n) of the radius from it. */
static size_t chord_count(int64_t radius)
{
    int64_t chords = FEWEST_CHORDS;
    while (chords < MOST_CHORDS && radius * 31 / (100 * chords * chords) > HOIST_PIXEL / 4) {
        chords++;
    }
    return (size_t)chords;
}

/* How far in from the side of its box a curve is, `step` chords before it touches that side. */
static int64_t inset(int64_t radius, size_t step, size_t chords)
{
    int64_t cosine = (int64_t)quarter_sine((uint64_t)FRACTION_ONE * (chords - step) / chords);
    return step == 0 ? 0 : radius - (radius * cosine + FRACTION_ONE / 2) / FRACTION_ONE;
}

/* Both shapes are boxes with rounded corners. They are traced clockwise from the left. */
void curves_trace(Contour *contour, const TiledObject *object, Vertex offset)
{
    Area box = shape_area(object);
    Vertex radius = {(box.right - box.left + 1) / 2, (box.bottom - box.top + 1) / 2};
    if (object->shape == TILED_CAPSULE) {
        radius.x = radius.y = MIN(radius.x, radius.y);
    }
    size_t chords = chord_count(MAX(radius.x, radius.y));
    size_t quarter = chords + 1;
    for (size_t step = 0; step <= chords; step++) {
        int64_t x = inset(radius.x, step, chords);
        int64_t y = inset(radius.y, chords - step, chords);
        int64_t left = box.left + x;
        int64_t right = MAX(box.right - x, left);
        int64_t top = box.top + y;
        int64_t bottom = MAX(box.bottom - y, top);
        contour->corners[step] = (Vertex){left, top};
        contour->corners[2 * quarter - 1 - step] = (Vertex){right, top};
        contour->corners[2 * quarter + step] = (Vertex){right, bottom};
        contour->corners[4 * quarter - 1 - step] = (Vertex){left, bottom};
    }
    contour->count = 4 * quarter;
    contour->closed = true;
    contour_place(contour, object, offset);
}

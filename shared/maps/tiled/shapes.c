#include "shared/maps/tiled/shapes.h"

#include <math.h>
#include <string.h>

#include "shared/sim/integer_math.h"

int vertex_compare(Vertex a, Vertex b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

bool area_has_inside(Area area)
{
    return area.left < area.right && area.top < area.bottom;
}

Area area_moved(Area area, Vertex by)
{
    return (Area){area.left + by.x, area.top + by.y, area.right + by.x, area.bottom + by.y};
}

Area area_union(Area a, Area b)
{
    return (Area){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                  MAX(a.bottom, b.bottom)};
}

static Area area_between(Vertex a, Vertex b)
{
    return (Area){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
}

/* value * times / over, to the nearest. What would overflow is far past every limit anyway. */
static int64_t scaled(int64_t value, int64_t times, int64_t over)
{
    const double most = 0x1p44;
    double result = (double)value * (double)times / (double)over;
    return times == over ? value : llround(CLAMP(result, -most, most));
}

Area shape_area(const TiledObject *object)
{
    Area area = area_between((Vertex){0, 0}, (Vertex){object->w, object->h});
    if (!object->use.gid) {
        return area;
    }
    const char *anchor = object->use.tileset ? object->use.tileset->alignment : NULL;
    if (!anchor || strcmp(anchor, "unspecified") == 0) {
        anchor = "bottomleft";
    }
    int64_t halves_x = strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 2 : 1;
    int64_t halves_y = strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 2 : 1;
    return area_moved(area, (Vertex){-object->w * halves_x / 2, -object->h * halves_y / 2});
}

/* (a * p + b * q) to the nearest, for fractions p and q, without overflow. */
static int64_t weighted_sum(int64_t a, int64_t p, int64_t b, int64_t q)
{
    int64_t whole = a / FRACTION_ONE * p + b / FRACTION_ONE * q;
    int64_t rest = a % FRACTION_ONE * p + b % FRACTION_ONE * q;
    return whole + (rest + (rest < 0 ? -FRACTION_ONE : FRACTION_ONE) / 2) / FRACTION_ONE;
}

/* The cosine and sine of an angle, as fractions. They are exact for quarter turns, and do not come
 * from libm, so that a map has one hash on every machine. */
static Vertex direction_of(int64_t angle)
{
    const int64_t quarter = 90 * TILED_ONE;
    int64_t turns = divide_down(angle, quarter);
    uint64_t share = (uint64_t)((angle - turns * quarter) * FRACTION_ONE / quarter);
    Vertex direction = {FRACTION_ONE, 0};
    if (share > 0) {
        direction =
            (Vertex){(int64_t)quarter_sine(FRACTION_ONE - share), (int64_t)quarter_sine(share)};
    }
    for (turns = (turns % 4 + 4) % 4; turns > 0; turns--) {
        direction = (Vertex){-direction.y, direction.x};
    }
    return direction;
}

void contour_place(Contour *contour, const TiledObject *object, Vertex offset)
{
    Vertex axis = direction_of(object->rotation);
    for (size_t i = 0; i < contour->count; i++) {
        Vertex point = contour->corners[i];
        contour->corners[i] =
            (Vertex){weighted_sum(point.x, axis.x, -point.y, axis.y) + object->x + offset.x,
                     weighted_sum(point.x, axis.y, point.y, axis.x) + object->y + offset.y};
    }
}

static void set_contour(Contour *contour, const Vertex *points, size_t count,
                        const TiledObject *object, Vertex offset)
{
    contour->count = count;
    memcpy(contour->corners, points, count * sizeof *points);
    contour_place(contour, object, offset);
}

void contour_of_area(Contour *contour, Area area, const TiledObject *object, Vertex offset)
{
    const Vertex box[] = {{area.left, area.top},
                          {area.right, area.top},
                          {area.right, area.bottom},
                          {area.left, area.bottom}};
    const Vertex line[] = {box[0], box[2]};
    contour->closed = area_has_inside(area);
    set_contour(contour, contour->closed ? box : line, contour->closed ? 4 : 2, object, offset);
}

void contour_of_object(Contour *contour, const TiledObject *object, Vertex offset)
{
    if (object->point_count == 0) {
        contour_of_area(contour, shape_area(object), object, offset);
        return;
    }
    set_contour(contour, object->points, object->point_count, object, offset);
    contour->closed = object->shape == TILED_POLYGON && area_has_inside(contour_bounds(contour));
}

Area contour_bounds(const Contour *contour)
{
    Area bounds = area_between(contour->corners[0], contour->corners[0]);
    for (size_t i = 1; i < contour->count; i++) {
        bounds = area_union(bounds, area_between(contour->corners[i], contour->corners[i]));
    }
    return bounds;
}

size_t contour_edge_count(const Contour *contour)
{
    return contour->closed ? contour->count : contour->count - 1;
}

bool contour_is_upright(const Contour *contour)
{
    for (size_t i = 0; i < contour_edge_count(contour); i++) {
        Vertex from = contour->corners[i];
        Vertex to = contour->corners[(i + 1) % contour->count];
        if (from.x != to.x && from.y != to.y) {
            return false;
        }
    }
    return true;
}

/* The largest part of `frame`, about its centre, that has the proportions of `size`. */
static Area fitted(Area frame, Vertex size)
{
    int64_t w = frame.right - frame.left;
    int64_t h = frame.bottom - frame.top;
    int64_t spare_x = MAX(w - scaled(h, size.x, size.y), 0) / 2;
    int64_t spare_y = MAX(h - scaled(w, size.y, size.x), 0) / 2;
    return (Area){frame.left + spare_x, frame.top + spare_y, frame.right - spare_x,
                  frame.bottom - spare_y};
}

Vertex vertex_in_frame(Vertex point, Vertex size, TileUse use, Area frame)
{
    const char *fill_mode = use.tileset ? use.tileset->fill_mode : NULL;
    Vertex offset = use.tileset ? use.tileset->offset : (Vertex){0, 0};
    if (fill_mode && strcmp(fill_mode, "preserve-aspect-fit") == 0) {
        frame = fitted(frame, size);
    }
    int64_t w = frame.right - frame.left;
    int64_t h = frame.bottom - frame.top;
    Vertex corner = {frame.left + scaled(offset.x, w, size.x),
                     frame.top + scaled(offset.y, h, size.y)};
    point = (Vertex){scaled(point.x, w, size.x), scaled(point.y, h, size.y)};
    /* The diagonal flip comes first. It swaps the sides, and keeps the bottom-left corner. */
    if (use.gid & TILED_FLIP_DIAGONAL) {
        point = (Vertex){point.y, point.x};
        corner.y += h - w;
        w = h;
        h = frame.right - frame.left;
    }
    return (Vertex){corner.x + (use.gid & TILED_FLIP_X ? w - point.x : point.x),
                    corner.y + (use.gid & TILED_FLIP_Y ? h - point.y : point.y)};
}

Area shape_in_frame(Area area, Vertex size, TileUse use, Area frame)
{
    return area_between(vertex_in_frame((Vertex){area.left, area.top}, size, use, frame),
                        vertex_in_frame((Vertex){area.right, area.bottom}, size, use, frame));
}

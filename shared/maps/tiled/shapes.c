#include "shared/maps/tiled/shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

/* Quarter turns are exact. Any other angle is only ever approximated. */
static Vertex turned(Vertex point, int64_t angle)
{
    const int64_t quarter = 90 * TILED_ONE;
    if (angle % quarter == 0) {
        for (int64_t turns = (angle / quarter % 4 + 4) % 4; turns > 0; turns--) {
            point = (Vertex){-point.y, point.x};
        }
        return point;
    }
    double radians = (double)angle / (double)quarter * M_PI_2;
    double x = (double)point.x;
    double y = (double)point.y;
    return (Vertex){llround(x * cos(radians) - y * sin(radians)),
                    llround(x * sin(radians) + y * cos(radians))};
}

void contour_place(Contour *contour, const TiledObject *object, Vertex offset)
{
    for (size_t i = 0; i < contour->count; i++) {
        Vertex point = turned(contour->corners[i], object->rotation);
        contour->corners[i] =
            (Vertex){point.x + object->x + offset.x, point.y + object->y + offset.y};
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
    contour->closed = area.left < area.right && area.top < area.bottom;
    set_contour(contour, contour->closed ? box : line, contour->closed ? 4 : 2, object, offset);
}

void contour_of_object(Contour *contour, const TiledObject *object, Vertex offset)
{
    if (object->point_count == 0) {
        contour_of_area(contour, shape_area(object), object, offset);
        return;
    }
    set_contour(contour, object->points, object->point_count, object, offset);
    Area bounds = contour_bounds(contour);
    contour->closed =
        object->shape == TILED_POLYGON && bounds.left < bounds.right && bounds.top < bounds.bottom;
}

Area contour_bounds(const Contour *contour)
{
    Area bounds = area_between(contour->corners[0], contour->corners[0]);
    for (size_t i = 1; i < contour->count; i++) {
        bounds = area_union(bounds, area_between(contour->corners[i], contour->corners[i]));
    }
    return bounds;
}

static size_t edge_count(const Contour *contour)
{
    return contour->closed ? contour->count : contour->count - 1;
}

/* An edge that runs from left to right. */
typedef struct Edge {
    Vertex from, to;
} Edge;

static Edge edge_at(const Contour *contour, size_t index)
{
    Vertex a = contour->corners[index];
    Vertex b = contour->corners[(index + 1) % contour->count];
    return a.x <= b.x ? (Edge){a, b} : (Edge){b, a};
}

bool contour_is_upright(const Contour *contour)
{
    for (size_t i = 0; i < edge_count(contour); i++) {
        Edge edge = edge_at(contour, i);
        if (edge.from.x != edge.to.x && edge.from.y != edge.to.y) {
            return false;
        }
    }
    return true;
}

/* The box round the part of an edge that lies between two values of x. */
static Area edge_between(Edge edge, int64_t left, int64_t right)
{
    int64_t run = edge.to.x - edge.from.x;
    int64_t rise = edge.to.y - edge.from.y;
    return area_between((Vertex){left, edge.from.y + scaled(rise, left - edge.from.x, run)},
                        (Vertex){right, edge.from.y + scaled(rise, right - edge.from.x, run)});
}

static int cut_edge(Edge edge, int64_t step, AreaVisitor *visit, void *user)
{
    if (edge.from.x == edge.to.x && edge.from.y == edge.to.y) {
        return HOIST_OK;
    }
    if (edge.from.x == edge.to.x || edge.from.y == edge.to.y) {
        return visit(user, area_between(edge.from, edge.to));
    }
    int status = HOIST_OK;
    for (int64_t x = edge.from.x; x < edge.to.x && !status; x += step) {
        status = visit(user, edge_between(edge, x, MIN(x + step, edge.to.x)));
    }
    return status;
}

/* A line that sweeps a polygon from left to right. */
typedef struct Sweep {
    Edge edges[TILED_MAX_POINTS]; /* in order of their left ends, but for those it has reached */
    size_t count, reached;
    size_t crossing; /* those that it crosses now are the first */
} Sweep;

static int compare_left_ends(const void *a, const void *b)
{
    int64_t first = ((const Edge *)a)->from.x;
    int64_t second = ((const Edge *)b)->from.x;
    return (first > second) - (first < second);
}

static void sweep_begin(Sweep *sweep, const Contour *contour)
{
    sweep->count = contour->count;
    sweep->reached = sweep->crossing = 0;
    for (size_t i = 0; i < contour->count; i++) {
        sweep->edges[i] = edge_at(contour, i);
    }
    qsort(sweep->edges, sweep->count, sizeof(Edge), compare_left_ends);
}

static void sweep_to(Sweep *sweep, int64_t x)
{
    while (sweep->reached < sweep->count && sweep->edges[sweep->reached].from.x <= x) {
        sweep->edges[sweep->crossing++] = sweep->edges[sweep->reached++];
    }
    size_t kept = 0;
    for (size_t i = 0; i < sweep->crossing; i++) {
        if (sweep->edges[i].to.x > x) {
            sweep->edges[kept++] = sweep->edges[i];
        }
    }
    sweep->crossing = kept;
}

/* Where the strip that starts at `left` ends: at the next corner, or after one step of a slope. */
static int64_t strip_end(const Sweep *sweep, int64_t left, int64_t step)
{
    int64_t right = sweep->reached < sweep->count ? sweep->edges[sweep->reached].from.x : INT64_MAX;
    for (size_t i = 0; i < sweep->crossing; i++) {
        Edge edge = sweep->edges[i];
        right = MIN(right, edge.to.x);
        if (edge.from.y != edge.to.y) {
            right = MIN(right, left + step);
        }
    }
    return right;
}

static int compare_heights(const void *a, const void *b)
{
    const Area *first = a;
    const Area *second = b;
    int64_t difference = (first->top + first->bottom) - (second->top + second->bottom);
    return difference ? (difference > 0) - (difference < 0)
                      : (first->top > second->top) - (first->top < second->top);
}

/* From the top down, the edges that cross a strip enter and leave the polygon in turn. */
static int cut_strip(const Sweep *sweep, int64_t left, int64_t right, AreaVisitor *visit,
                     void *user)
{
    Area crossings[TILED_MAX_POINTS];
    size_t count = sweep->crossing;
    for (size_t i = 0; i < count; i++) {
        crossings[i] = edge_between(sweep->edges[i], left, right);
    }
    qsort(crossings, count, sizeof crossings[0], compare_heights);
    int status = HOIST_OK;
    for (size_t i = 0; i + 1 < count && !status; i += 2) {
        status = visit(user, area_union(crossings[i], crossings[i + 1]));
    }
    return status;
}

int contour_cut(const Contour *contour, int64_t step, AreaVisitor *visit, void *user)
{
    int status = HOIST_OK;
    if (!contour->closed) {
        for (size_t i = 0; i < edge_count(contour) && !status; i++) {
            status = cut_edge(edge_at(contour, i), step, visit, user);
        }
        return status;
    }
    Area bounds = contour_bounds(contour);
    Sweep sweep;
    sweep_begin(&sweep, contour);
    for (int64_t left = bounds.left, right; left < bounds.right && !status; left = right) {
        sweep_to(&sweep, left);
        right = strip_end(&sweep, left, step);
        status = cut_strip(&sweep, left, right, visit, user);
    }
    return status;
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

Area shape_in_frame(Area area, Vertex size, TileUse use, Area frame)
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
    area = (Area){scaled(area.left, w, size.x), scaled(area.top, h, size.y),
                  scaled(area.right, w, size.x), scaled(area.bottom, h, size.y)};
    /* The diagonal flip comes first. It swaps the sides, and keeps the bottom-left corner. */
    if (use.gid & TILED_FLIP_DIAGONAL) {
        area = (Area){area.top, area.left, area.bottom, area.right};
        corner.y += h - w;
        w = h;
        h = frame.right - frame.left;
    }
    if (use.gid & TILED_FLIP_X) {
        area = (Area){w - area.right, area.top, w - area.left, area.bottom};
    }
    if (use.gid & TILED_FLIP_Y) {
        area = (Area){area.left, h - area.bottom, area.right, h - area.top};
    }
    return area_moved(area, corner);
}

#include "shared/maps/tiled/trapezoids.h"

#include <stdlib.h>

/* An edge that runs from left to right. */
typedef struct Edge {
    Vertex from, to;
} Edge;

/* An edge where it passes through a strip. */
typedef struct Crossing {
    size_t edge;
    int64_t y[2]; /* at the strip's left and right */
} Crossing;

/* A piece that grows for as long as it lies between the same two edges. */
typedef struct OpenPiece {
    Trapezoid piece;
    size_t bottom_edge;
} OpenPiece;

enum { NO_EDGE = TILED_MAX_POINTS };

/* Goes over a polygon from left to right, in strips that have no corner inside them. */
typedef struct Sweep {
    const TrapezoidSink *sink;
    Edge edges[TILED_MAX_POINTS];     /* in order of their left ends */
    OpenPiece open[TILED_MAX_POINTS]; /* the piece under each edge */
    size_t edge_count, reached;
    int64_t left, right;                  /* of the present strip */
    Crossing crossings[TILED_MAX_POINTS]; /* of that strip, from the top down */
    size_t crossing_count;
    size_t work; /* on that strip */
} Sweep;

/* It is rounded down the map, so that the top of a piece is never above its edge. */
static int64_t y_at(Edge edge, int64_t x)
{
    int64_t rise = edge.from.y - edge.to.y;
    return edge.from.y - divide_down(rise * (x - edge.from.x), edge.to.x - edge.from.x);
}

Area trapezoid_bounds(Trapezoid piece)
{
    return (Area){piece.left, MIN(piece.top[0], piece.top[1]), piece.right,
                  MAX(piece.bottom[0], piece.bottom[1])};
}

bool trapezoid_is_level(Trapezoid piece)
{
    return piece.top[0] == piece.top[1] && piece.bottom[0] == piece.bottom[1];
}

Trapezoid trapezoid_between(Trapezoid piece, int64_t left, int64_t right)
{
    Edge top = {{piece.left, piece.top[0]}, {piece.right, piece.top[1]}};
    Edge bottom = {{piece.left, piece.bottom[0]}, {piece.right, piece.bottom[1]}};
    return (Trapezoid){left,
                       right,
                       {y_at(top, left), y_at(top, right)},
                       {y_at(bottom, left), y_at(bottom, right)}};
}

static Edge edge_at(const Contour *contour, size_t index)
{
    Vertex a = contour->corners[index];
    Vertex b = contour->corners[(index + 1) % contour->count];
    return a.x < b.x || (a.x == b.x && a.y < b.y) ? (Edge){a, b} : (Edge){b, a};
}

static Trapezoid line_along(Edge edge)
{
    return (Trapezoid){edge.from.x, edge.to.x, {edge.from.y, edge.to.y}, {edge.from.y, edge.to.y}};
}

static bool falls_right_from(const Contour *contour, size_t index, Vertex corner)
{
    Edge edge = edge_at(contour, index);
    return vertex_compare(edge.from, corner) == 0 && edge.to.x > corner.x && edge.to.y > corner.y;
}

/* An upright line is a unit thick on its right, unless that would put a step on a slope. */
static Trapezoid upright_line(const Contour *contour, size_t index)
{
    Edge edge = edge_at(contour, index);
    bool is_at_peak =
        (index > 0 && falls_right_from(contour, index - 1, edge.from)) ||
        (index + 2 < contour->count && falls_right_from(contour, index + 1, edge.from));
    int64_t x = edge.from.x - is_at_peak;
    return (Trapezoid){x, x, {edge.from.y, edge.from.y}, {edge.to.y, edge.to.y}};
}

static int cut_line(const Contour *contour, const TrapezoidSink *sink)
{
    int status = sink->count_work(sink->user, contour->count);
    for (size_t i = 0; i < contour_edge_count(contour) && !status; i++) {
        Edge edge = edge_at(contour, i);
        if (edge.from.x < edge.to.x) {
            status = sink->add(sink->user, line_along(edge));
        } else if (edge.from.y < edge.to.y) {
            status = sink->add(sink->user, upright_line(contour, i));
        }
    }
    return status;
}

static int compare_edges(const void *a, const void *b)
{
    const Edge *first = a;
    const Edge *second = b;
    int order = vertex_compare(first->from, second->from);
    return order ? order : vertex_compare(first->to, second->to);
}

static void sweep_begin(Sweep *sweep, const Contour *contour, const TrapezoidSink *sink)
{
    sweep->sink = sink;
    sweep->edge_count = contour->count;
    sweep->reached = sweep->crossing_count = 0;
    for (size_t i = 0; i < contour->count; i++) {
        sweep->edges[i] = edge_at(contour, i);
        sweep->open[i].bottom_edge = NO_EDGE;
    }
    qsort(sweep->edges, sweep->edge_count, sizeof(Edge), compare_edges);
    sweep->right = sweep->edges[0].from.x;
}

/* Starts a strip where the last one ended, and ends it at the next corner. */
static void next_strip(Sweep *sweep)
{
    int64_t left = sweep->right;
    while (sweep->reached < sweep->edge_count && sweep->edges[sweep->reached].from.x <= left) {
        sweep->crossings[sweep->crossing_count++].edge = sweep->reached++;
    }
    int64_t right =
        sweep->reached < sweep->edge_count ? sweep->edges[sweep->reached].from.x : INT64_MAX;
    size_t kept = 0;
    for (size_t i = 0; i < sweep->crossing_count; i++) {
        int64_t end = sweep->edges[sweep->crossings[i].edge].to.x;
        if (end > left) {
            sweep->crossings[kept++] = sweep->crossings[i];
            right = MIN(right, end);
        }
    }
    sweep->crossing_count = kept;
    sweep->left = left;
    sweep->right = right;
    sweep->work = 0;
}

static bool is_above(Crossing a, Crossing b)
{
    return a.y[0] != b.y[0] ? a.y[0] < b.y[0] : a.y[1] < b.y[1];
}

/* They are nearly in order from the last strip, so this is an insertion sort. */
static void order_crossings(Sweep *sweep)
{
    for (size_t i = 0; i < sweep->crossing_count; i++) {
        Crossing crossing = sweep->crossings[i];
        crossing.y[0] = y_at(sweep->edges[crossing.edge], sweep->left);
        crossing.y[1] = y_at(sweep->edges[crossing.edge], sweep->right);
        size_t to = i;
        for (; to > 0 && is_above(crossing, sweep->crossings[to - 1]); to--) {
            sweep->crossings[to] = sweep->crossings[to - 1];
        }
        sweep->crossings[to] = crossing;
        sweep->work += 1 + i - to;
    }
}

/* The x at which two edges first change places, rounded down, or else the strip's right side. */
static int64_t first_intersection(const Sweep *sweep)
{
    int64_t width = sweep->right - sweep->left;
    int64_t first = sweep->right;
    for (size_t i = 1; i < sweep->crossing_count; i++) {
        int64_t gap = sweep->crossings[i].y[0] - sweep->crossings[i - 1].y[0];
        int64_t overshoot = sweep->crossings[i - 1].y[1] - sweep->crossings[i].y[1];
        if (overshoot > 0) {
            first = MIN(first, sweep->left + width * gap / (gap + overshoot));
        }
    }
    return first;
}

/* Ends the strip before any edges intersect. False if they do so within its first unit. */
static bool narrow_strip(Sweep *sweep)
{
    for (;;) {
        order_crossings(sweep);
        int64_t x = first_intersection(sweep);
        if (x == sweep->right || sweep->right == sweep->left + 1) {
            return x == sweep->right;
        }
        sweep->right = MAX(x, sweep->left + 1);
    }
}

/* Has edges that intersect in the strip exchange their right ends, so that they only touch. */
static void untangle(Sweep *sweep)
{
    for (size_t i = 1; i < sweep->crossing_count; i++) {
        int64_t y = sweep->crossings[i].y[1];
        size_t to = i;
        for (; to > 0 && y < sweep->crossings[to - 1].y[1]; to--) {
            sweep->crossings[to].y[1] = sweep->crossings[to - 1].y[1];
        }
        sweep->crossings[to].y[1] = y;
        sweep->work += i - to;
    }
}

/* Rounding can make a sliver too steep to walk on, although its edge is not. */
static bool is_steep_sliver(Trapezoid piece, Edge top)
{
    int64_t width = piece.right - piece.left;
    return width < HOIST_PIXEL / 4 && llabs(piece.top[1] - piece.top[0]) * (top.to.x - top.from.x) >
                                          llabs(top.to.y - top.from.y) * width;
}

/* Over such a sliver goes its edge, as a line, for bodies to walk on in its place. */
static int close_piece(const Sweep *sweep, size_t top_edge)
{
    const TrapezoidSink *sink = sweep->sink;
    const OpenPiece *open = &sweep->open[top_edge];
    if (open->bottom_edge == NO_EDGE) {
        return HOIST_OK;
    }
    int status = sink->add(sink->user, open->piece);
    if (!status && is_steep_sliver(open->piece, sweep->edges[top_edge])) {
        status = sink->add(sink->user, line_along(sweep->edges[top_edge]));
    }
    return status;
}

static int extend_piece(Sweep *sweep, size_t top_edge, size_t bottom_edge, Trapezoid piece)
{
    OpenPiece *open = &sweep->open[top_edge];
    if (open->bottom_edge == bottom_edge && open->piece.right == piece.left) {
        open->piece.right = piece.right;
        open->piece.top[1] = piece.top[1];
        open->piece.bottom[1] = piece.bottom[1];
        return HOIST_OK;
    }
    int status = close_piece(sweep, top_edge);
    *open = (OpenPiece){piece, bottom_edge};
    return status;
}

/* From the top down, the edges that cross a strip enter and leave the polygon in turn. */
static int cut_strip(Sweep *sweep, bool extends)
{
    const TrapezoidSink *sink = sweep->sink;
    if (!narrow_strip(sweep)) {
        untangle(sweep);
        extends = false;
    }
    int status = sink->count_work(sink->user, sweep->work);
    for (size_t i = 0; i + 1 < sweep->crossing_count && !status; i += 2) {
        Crossing top = sweep->crossings[i];
        Crossing bottom = sweep->crossings[i + 1];
        Trapezoid piece = {
            sweep->left, sweep->right, {top.y[0], top.y[1]}, {bottom.y[0], bottom.y[1]}};
        status = extends ? extend_piece(sweep, top.edge, bottom.edge, piece)
                         : sink->add(sink->user, piece);
    }
    return status;
}

/* A polygon with no slope stays in strips, which become tiles wherever they fit the grid. */
static int cut_polygon(const Contour *contour, const TrapezoidSink *sink)
{
    bool extends = !contour_is_upright(contour);
    int64_t end = contour_bounds(contour).right;
    int status = HOIST_OK;
    Sweep sweep;
    sweep_begin(&sweep, contour, sink);
    while (sweep.right < end && !status) {
        next_strip(&sweep);
        status = cut_strip(&sweep, extends);
    }
    for (size_t i = 0; i < sweep.edge_count && !status; i++) {
        status = close_piece(&sweep, i);
    }
    return status;
}

int trapezoids_cut(const Contour *contour, const TrapezoidSink *sink)
{
    return contour->closed ? cut_polygon(contour, sink) : cut_line(contour, sink);
}

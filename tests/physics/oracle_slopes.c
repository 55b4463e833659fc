/* Slopes by brute force, and a slow second opinion on walks. It takes a walker a unit at a time,
 * where the simulation goes from corner to corner. */
#include <math.h>
#include <stdlib.h>

#include "tests/physics/oracle.h"

enum { MOST_UNITS = 2000, MOST_PIECES = 64 };

/* Where an edge is at x, times the slope's width. */
static int64_t scaled_y(const HoistSlope *slope, const HoistUnits edge[2], int64_t x)
{
    x = CLAMP(x, slope->left, slope->right);
    return edge[0] * (slope->right - x) + edge[1] * (x - slope->left);
}

static int64_t scaled_top(const HoistSlope *slope, HoistBox box)
{
    return MIN(scaled_y(slope, slope->top, box.x), scaled_y(slope, slope->top, box.x + box.w));
}

static bool is_over(const HoistSlope *slope, HoistBox box)
{
    return spans_meet(box.x, box.w, slope->left, slope->right - slope->left);
}

/* As if the slope's ends were level beyond its sides. */
static HoistUnits top_near(const HoistSlope *slope, HoistBox box)
{
    int64_t width = slope->right - slope->left;
    int64_t top = scaled_top(slope, box);
    return (HoistUnits)(top / width - (top % width < 0));
}

HoistUnits oracle_slope_top(const HoistSlope *slope, HoistBox box)
{
    return is_over(slope, box) ? top_near(slope, box) : INT32_MAX;
}

bool oracle_is_in_slope(const HoistSlope *slope, HoistBox box)
{
    int64_t width = slope->right - slope->left;
    return is_over(slope, box) && (box.y + box.h) * width > scaled_top(slope, box) &&
           box.y * width < MAX(scaled_y(slope, slope->bottom, box.x),
                               scaled_y(slope, slope->bottom, box.x + box.w));
}

bool oracle_is_on_steep_part(const HoistMap *map, const HoistSlope *slope, HoistBox box)
{
    double angle = atan2(abs(slope->top[1] - slope->top[0]), slope->right - slope->left);
    HoistUnits peak = slope->top[0] < slope->top[1] ? slope->left : slope->right;
    return angle * 180 / M_PI > (double)map->tuning.max_slope / HOIST_DEGREE + 1e-9 &&
           !(box.x < peak && peak < box.x + box.w);
}

/* The terrain around a walk. */
typedef struct Pieces {
    const HoistMap *map;
    HoistBox area;
    unsigned flags, adding;
    size_t count;
    HoistSlope items[MOST_PIECES];
} Pieces;

static void add_piece(Pieces *pieces, HoistSlope piece)
{
    if ((piece.flags & pieces->flags) && boxes_meet(box_of_slope(&piece), pieces->area)) {
        pieces->items[MIN(pieces->count, MOST_PIECES - 1)] = piece;
        pieces->count++;
    }
}

static bool add_box(const void *subject, HoistBox box)
{
    Pieces *pieces = (Pieces *)subject;
    add_piece(pieces, (HoistSlope){box.x,
                                   box.x + box.w,
                                   {box.y, box.y},
                                   {box.y + box.h, box.y + box.h},
                                   (uint16_t)pieces->adding});
    return false;
}

/* Returns whether they all fit in the list. */
static bool find_pieces(Pieces *pieces)
{
    const HoistMap *map = pieces->map;
    for (size_t i = 0; i < map->slope_count; i++) {
        add_piece(pieces, map->slopes[i]);
    }
    pieces->adding = HOIST_TILE_SOLID;
    oracle_finds(map, pieces->area, pieces->adding, add_box, pieces);
    pieces->adding = HOIST_TILE_ONE_WAY;
    oracle_finds(map, pieces->area, pieces->adding, add_box, pieces);
    for (size_t i = 0; i < map->ladder_count; i++) {
        add_box(pieces, map->ladders[i]);
    }
    return pieces->count <= MOST_PIECES;
}

typedef enum UnitStep { STEP_TAKEN, STEP_OFF_GROUND, STEP_BLOCKED } UnitStep;

static bool is_in_solid_piece(const Pieces *pieces, HoistBox box)
{
    for (size_t i = 0; i < pieces->count; i++) {
        const HoistSlope *piece = &pieces->items[i];
        if ((piece->flags & HOIST_TILE_SOLID) && oracle_is_in_slope(piece, box)) {
            return true;
        }
    }
    return false;
}

/* `slack` is how much of the head may be in a ceiling. */
static UnitStep step_one_unit(const Pieces *pieces, HoistBox *box, int direction, int slack)
{
    HoistBox next = box_shifted(*box, direction, 0);
    HoistBox both = box_around(*box, next);
    HoistUnits feet = box->y + box->h;
    HoistUnits floors[2] = {INT32_MAX, INT32_MAX}; /* walkable, and steep */
    bool unbroken = false;
    for (size_t i = 0; i < pieces->count; i++) {
        const HoistSlope *piece = &pieces->items[i];
        if (!is_over(piece, both)) {
            continue;
        }
        if (top_near(piece, *box) >= feet) {
            bool steep = oracle_is_on_steep_part(pieces->map, piece, both) &&
                         (piece->top[0] - piece->top[1]) * direction > 0;
            floors[steep] = MIN(floors[steep], top_near(piece, next));
            unbroken |=
                top_near(piece, *box) == feet && !oracle_is_on_steep_part(pieces->map, piece, both);
        } else if ((piece->flags & HOIST_TILE_SOLID) && !is_over(piece, *box) &&
                   oracle_is_in_slope(piece, next)) {
            return STEP_BLOCKED;
        }
    }
    if (!unbroken) {
        return STEP_OFF_GROUND;
    }
    next.y = floors[0] - box->h;
    HoistBox below_slack = {next.x, next.y + slack, next.w, next.h - slack};
    if (floors[1] < floors[0] || is_in_solid_piece(pieces, below_slack) || next.x < 0 ||
        next.x + next.w > pieces->map->grid.columns * pieces->map->grid.tile_w) {
        return STEP_BLOCKED;
    }
    *box = next;
    return STEP_TAKEN;
}

static bool stands_on_walkable(const Pieces *pieces, HoistBox box)
{
    for (size_t i = 0; i < pieces->count; i++) {
        if (oracle_slope_top(&pieces->items[i], box) == box.y + box.h &&
            !oracle_is_on_steep_part(pieces->map, &pieces->items[i], box)) {
            return true;
        }
    }
    return false;
}

static bool was_stopped(const BodyTick *body_tick, int direction)
{
    HoistButtons sideways = body_tick->after.held & (HOIST_BUTTON_LEFT | HOIST_BUTTON_RIGHT);
    return sideways == (direction < 0 ? HOIST_BUTTON_LEFT : HOIST_BUTTON_RIGHT) &&
           body_tick->map->tuning.run_speed > 0 && body_tick->before.vx * direction > 0 &&
           body_tick->after.vx == 0 && body_tick->before.dash_ticks == 0;
}

bool oracle_walks_alike(const BodyTick *body_tick)
{
    const HoistBody *after = &body_tick->after;
    HoistBox box = body_tick->before.box;
    HoistUnits dx = after->box.x - box.x;
    int direction = (dx != 0 ? dx : body_tick->before.vx) < 0 ? -1 : 1;
    HoistUnits margin = 60 * (abs(dx) + 1);
    Pieces pieces = {
        body_tick->map,
        {box.x - abs(dx) - 1, box.y - margin, box.w + 2 * abs(dx) + 2, box.h + 2 * margin},
        after->held & HOIST_BUTTON_DOWN ? HOIST_TILE_SOLID : HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY};
    if (abs(dx) > MOST_UNITS || !find_pieces(&pieces) || !stands_on_walkable(&pieces, box)) {
        return true;
    }
    while (box.x != after->box.x) {
        /* On the way through a gap that it fits on paper, there may be no whole y at which it does.
         */
        UnitStep step = step_one_unit(&pieces, &box, direction, 1);
        if (step != STEP_TAKEN) {
            return step == STEP_OFF_GROUND || body_tick->map->tuning.step_up > 0;
        }
    }
    if (!stands_on_walkable(&pieces, box)) {
        return true;
    }
    return after->support == HOIST_SUPPORT_TILE && after->box.y == box.y &&
           (!was_stopped(body_tick, direction) ||
            step_one_unit(&pieces, &box, direction, 0) != STEP_TAKEN);
}

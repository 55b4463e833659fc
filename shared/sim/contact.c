#include "shared/sim/contact.h"

#include <stdlib.h>

typedef struct GroundSearch {
    const Obstacles *obstacles;
    Bounds box;
    Ground ground;
    HoistUnits least_belt, most_belt;
    int32_t least_gradient, most_gradient;
} GroundSearch;

static HoistUnits top_under(const HoistSlope *piece, Bounds box)
{
    return slope_top(piece, box.min[AXIS_X], box.max[AXIS_X]);
}

/* The side of the corner with which a box rests on a slope, or 0 if it rests on its flat. */
static unsigned resting_corner(const HoistSlope *piece, Bounds box)
{
    if (piece->top[1] < piece->top[0]) {
        return box.max[AXIS_X] <= piece->right ? HOIST_SIDE_RIGHT : 0;
    }
    return piece->top[1] > piece->top[0] && box.min[AXIS_X] >= piece->left ? HOIST_SIDE_LEFT : 0;
}

static void add_material(GroundSearch *search, const HoistMaterial *material)
{
    HoistMaterial *sum = &search->ground.material;
    sum->bounce = MAX(sum->bounce, material->bounce);
    sum->grip = MAX(sum->grip, material->grip);
    search->least_belt = MIN(search->least_belt, material->belt);
    search->most_belt = MAX(search->most_belt, material->belt);
}

static void add_ground(void *user, const HoistSlope *piece)
{
    GroundSearch *search = user;
    if (top_under(piece, search->box) != search->box.max[AXIS_Y]) {
        return;
    }
    unsigned corner = resting_corner(piece, search->box);
    if (corner && slope_is_steeper(piece, search->obstacles->max_gradient)) {
        search->ground.steep |= corner;
        return;
    }
    search->ground.walkable = true;
    if (search->obstacles->map) {
        add_material(search, map_material(search->obstacles->map, piece->material));
    }
    int32_t gradient = corner ? (int32_t)slope_gradient(piece) : 0;
    search->least_gradient = MIN(search->least_gradient, gradient);
    search->most_gradient = MAX(search->most_gradient, gradient);
}

Ground ground_under(const Obstacles *obstacles, Bounds box)
{
    GroundSearch search = {obstacles, box};
    obstacles_visit(obstacles, bounds_below(box, 1), add_ground, &search);
    Ground ground = search.ground;
    ground.material.belt = search.least_belt + search.most_belt;
    ground.material.grip = ground.material.grip > 0 ? ground.material.grip : HOIST_FULL_GRIP;
    ground.gradient = search.least_gradient + search.most_gradient;
    return ground;
}

bool terrain_is_steep(const HoistMap *map, const Bounds *box, unsigned floors)
{
    Obstacles terrain = obstacles_of_map(map, NULL, !(floors & HOIST_TILE_ONE_WAY));
    return !ground_under(&terrain, *box).walkable;
}

/* A search for the greatest of some distance from a box. */
typedef struct Probe {
    int32_t max_gradient;
    Bounds box;
    HoistUnits depth;
    unsigned sides;
    HoistUnits greatest;
} Probe;

static void measure_depth(void *user, const HoistSlope *piece)
{
    Probe *probe = user;
    Bounds box = probe->box;
    if (piece->top[0] != piece->top[1] && !slope_is_steeper(piece, probe->max_gradient) &&
        top_under(piece, box) >= box.max[AXIS_Y] &&
        top_under(piece, box) < box.max[AXIS_Y] + probe->depth) {
        /* With the sides swapped, this is the lowest point under the box and not the highest. */
        HoistUnits lowest = slope_top(piece, box.max[AXIS_X], box.min[AXIS_X]);
        probe->greatest = MAX(probe->greatest, lowest + 1 - box.max[AXIS_Y]);
        probe->sides |= top_under(piece, box) == box.max[AXIS_Y] ? HOIST_SIDE_BOTTOM : 0;
    }
}

HoistUnits ground_depth(const Obstacles *obstacles, Bounds box)
{
    HoistUnits most = gradient_rise(obstacles->max_gradient, bounds_size(box, AXIS_X)) + 1;
    Probe probe = {obstacles->max_gradient, box, most};
    obstacles_visit(obstacles, bounds_below(box, most), measure_depth, &probe);
    return probe.sides ? MIN(probe.greatest, most) : 0;
}

static bool has_side_beside(const HoistSlope *piece, int end, Bounds box)
{
    return piece->top[end] < piece->bottom[end] && piece->top[end] < box.max[AXIS_Y] &&
           piece->bottom[end] > box.min[AXIS_Y];
}

static void add_wall(void *user, const HoistSlope *piece)
{
    Probe *probe = user;
    if (!(piece->flags & HOIST_TILE_SOLID)) {
        return;
    }
    if (piece->left == probe->box.max[AXIS_X] && has_side_beside(piece, 0, probe->box)) {
        probe->sides |= HOIST_SIDE_RIGHT;
    }
    if (piece->right == probe->box.min[AXIS_X] && has_side_beside(piece, 1, probe->box)) {
        probe->sides |= HOIST_SIDE_LEFT;
    }
}

unsigned walls_beside(const Obstacles *obstacles, Bounds box)
{
    Probe probe = {.box = box};
    obstacles_visit(obstacles, bounds_grown(box, 1, 0), add_wall, &probe);
    return probe.sides;
}

/* How far the box must go sideways to be clear of a steep slope, once it is `depth` lower. */
static void measure_clearance(void *user, const HoistSlope *piece)
{
    Probe *probe = user;
    Bounds box = probe->box;
    Bounds part;
    if (side_toward(piece->top[0] - piece->top[1]) == probe->sides &&
        top_under(piece, box) >= box.max[AXIS_Y] && slope_is_steeper(piece, probe->max_gradient) &&
        slope_in_path(piece, bounds_below(box, probe->depth), AXIS_X, &part)) {
        probe->greatest = MAX(probe->greatest, probe->sides == HOIST_SIDE_RIGHT
                                                   ? box.max[AXIS_X] - part.min[AXIS_X]
                                                   : part.max[AXIS_X] - box.min[AXIS_X]);
    }
}

/* The move sideways, of `most` at most, that lets a box with one corner on a steep slope fall by
 * `depth`, or else 0. Clearing one piece of the slope may bring the box over the next. */
static HoistUnits slide_for(const Obstacles *obstacles, Bounds box, unsigned corner,
                            HoistUnits depth, HoistUnits most)
{
    HoistUnits dx = 0;
    for (Probe probe = {.greatest = 1}; probe.greatest > 0;) {
        probe = (Probe){obstacles->max_gradient, bounds_moved(box, AXIS_X, dx), depth, corner};
        obstacles_visit(obstacles, bounds_below(probe.box, depth), measure_clearance, &probe);
        dx += corner == HOIST_SIDE_RIGHT ? -probe.greatest : probe.greatest;
        if (abs(dx) > most) {
            return 0;
        }
    }
    bool is_clear =
        obstacles_sweep(obstacles, box, AXIS_X, dx) == dx &&
        obstacles_sweep(obstacles, bounds_moved(box, AXIS_X, dx), AXIS_Y, depth) == depth;
    return is_clear ? dx : 0;
}

bool ground_slide(const Obstacles *obstacles, Bounds box, HoistUnits dy, HoistUnits *dx)
{
    HoistUnits gap = obstacles_sweep(obstacles, box, AXIS_Y, dy);
    box = bounds_moved(box, AXIS_Y, gap);
    Ground ground = gap < dy ? ground_under(obstacles, box) : (Ground){0};
    if (ground.walkable || !ground.steep) {
        return false;
    }
    /* The deepest slide that is clear, and no faster sideways than the fall. */
    *dx = 0;
    HoistUnits clear = 0;
    HoistUnits blocked = dy - gap + 1;
    for (HoistUnits depth = dy - gap; depth > clear; depth = (clear + blocked) / 2) {
        HoistUnits slide = slide_for(obstacles, box, ground.steep, depth, dy);
        if (slide != 0) {
            *dx = slide;
            clear = depth;
        } else {
            blocked = depth;
        }
    }
    return true;
}

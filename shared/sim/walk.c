#include "shared/sim/walk.h"

#include <stdlib.h>

#include "shared/sim/terrain.h"

enum { MOST_LEGS = 1 << 13 }; /* bounds the time that a walk takes; a box stops after them */

#define NO_FLOOR INT32_MAX

/* What a box would meet on a leg. A leg to the left is mirrored, so each rule is written once. */
typedef struct Survey {
    int32_t max_gradient;
    bool mirrored;
    Bounds box;
    HoistUnits length;
    HoistUnits next_corner; /* how far it goes before one of its edges passes a corner */
    HoistUnits wall_top;    /* of the highest wall that stops it at once */
    bool on_ground;         /* it starts on something walkable */
    HoistUnits floor;       /* at the end: the highest of what it would walk onto */
    HoistUnits steep_floor; /* of what rises too steeply for that */
    HoistUnits ceiling;     /* and the lowest of what is above it */
} Survey;

static void note_corner(Survey *survey, HoistUnits distance)
{
    if (distance > 0) {
        survey->next_corner = MIN(survey->next_corner, distance);
    }
}

static void note_floor(Survey *survey, const HoistSlope *piece, bool touches)
{
    HoistUnits left = survey->box.min[AXIS_X];
    HoistUnits right = survey->box.max[AXIS_X];
    HoistUnits top = slope_top(piece, left + survey->length, right + survey->length);
    bool rises = piece->top[1] < piece->top[0];
    /* A box that is over the top corner of a slope rests on that, as on the flat. */
    bool is_over_peak = rises ? right >= piece->right : left < piece->left;
    bool steep = !is_over_peak && slope_is_steeper(piece, survey->max_gradient);
    if (steep && rises) {
        survey->steep_floor = MIN(survey->steep_floor, top);
    } else {
        survey->floor = MIN(survey->floor, top);
        survey->on_ground |= touches && !steep;
    }
}

static void survey_piece(void *user, const HoistSlope *given)
{
    Survey *survey = user;
    HoistSlope piece = survey->mirrored ? slope_mirrored(given) : *given;
    HoistUnits left = survey->box.min[AXIS_X];
    HoistUnits right = survey->box.max[AXIS_X];
    note_corner(survey, piece.left - right);
    if (piece.left > right) {
        return;
    }
    note_corner(survey, piece.right - left);
    if (!slope_is_level(&piece)) {
        note_corner(survey, piece.left - left);
        note_corner(survey, piece.right - right);
    }
    HoistUnits top = slope_top(&piece, left, right);
    if (top >= survey->box.max[AXIS_Y]) {
        note_floor(survey, &piece, top == survey->box.max[AXIS_Y]);
    } else if (!(piece.flags & HOIST_TILE_SOLID)) {
        return;
    } else if (slope_bottom(&piece, left, right) <= survey->box.min[AXIS_Y]) {
        HoistUnits bottom = slope_bottom(&piece, left + survey->length, right + survey->length);
        survey->ceiling = MAX(survey->ceiling, bottom);
    } else if (piece.left == right) {
        survey->wall_top = MIN(survey->wall_top, top);
    }
}

/* Its floors and ceiling are right only if no corner comes before the end. */
static Survey survey_leg(const Walk *walk, Bounds box, HoistUnits length)
{
    const Obstacles *obstacles = walk->obstacles;
    bool mirrored = walk->direction < 0;
    Survey survey = {.max_gradient = obstacles->max_gradient,
                     .mirrored = mirrored,
                     .box = mirrored ? bounds_mirrored(box) : box,
                     .length = length,
                     .next_corner = length,
                     .wall_top = NO_FLOOR,
                     .floor = NO_FLOOR,
                     .steep_floor = NO_FLOOR,
                     .ceiling = -LIMIT_EXTENT};
    Bounds area = bounds_swept(box, AXIS_X, walk->direction * length);
    area = bounds_grown(area, 0, gradient_rise(obstacles->max_gradient, length) + 1);
    obstacles_visit(obstacles, area, survey_piece, &survey);
    return survey;
}

static HoistUnits feet_at_end(const Walk *walk, const Survey *survey)
{
    bool follows = walk->grounded && survey->on_ground;
    return follows ? survey->floor : MIN(survey->floor, survey->box.max[AXIS_Y]);
}

static bool is_clear(const Walk *walk, const Survey *survey)
{
    HoistUnits feet = feet_at_end(walk, survey);
    return survey->wall_top == NO_FLOOR && feet <= survey->steep_floor &&
           feet - bounds_size(walk->box, AXIS_Y) >= survey->ceiling;
}

/* Finds how much of a leg is clear, when a steep slope or a ceiling blocks the whole. */
static Move shorten_leg(const Walk *walk, HoistUnits blocked)
{
    Move clear = {0, 0};
    for (HoistUnits length = 0; blocked - length > 1;) {
        Survey survey = survey_leg(walk, walk->box, (length + blocked) / 2);
        if (is_clear(walk, &survey)) {
            length = survey.length;
            clear.dx = walk->direction * length;
            clear.dy = feet_at_end(walk, &survey) - walk->box.max[AXIS_Y];
        } else {
            blocked = survey.length;
        }
    }
    return clear;
}

/* How high the step in front of the box is, or 0 if it cannot take that step. */
static HoistUnits step_height(const Walk *walk, HoistUnits wall_top)
{
    HoistUnits most = MIN(walk->step_up, walk->step_budget);
    while (wall_top != NO_FLOOR && walk->box.max[AXIS_Y] - wall_top <= most) {
        HoistUnits dy = wall_top - walk->box.max[AXIS_Y];
        Survey survey = survey_leg(walk, bounds_moved(walk->box, AXIS_Y, dy), 1);
        if (is_clear(walk, &survey)) {
            return obstacles_sweep(walk->obstacles, walk->box, AXIS_Y, dy) == dy ? -dy : 0;
        }
        wall_top = survey.wall_top;
    }
    return 0;
}

static Move plan_leg(Walk *walk)
{
    const Grid *grid = walk->obstacles->grid;
    HoistUnits length = grid ? MIN(walk->remaining, grid->lines[AXIS_X].size) : walk->remaining;
    Survey survey = survey_leg(walk, walk->box, length);
    if (survey.wall_top != NO_FLOOR) {
        HoistUnits height = step_height(walk, survey.wall_top);
        walk->step_budget -= height;
        return (Move){0, -height};
    }
    if (survey.next_corner < length) {
        survey = survey_leg(walk, walk->box, survey.next_corner);
    }
    if (!is_clear(walk, &survey)) {
        walk->legs_left = 0;
        return shorten_leg(walk, survey.length);
    }
    return (Move){walk->direction * survey.length,
                  feet_at_end(walk, &survey) - walk->box.max[AXIS_Y]};
}

Walk walk_begin(const Obstacles *obstacles, Bounds box, HoistUnits dx, bool grounded,
                HoistUnits step_up)
{
    if (obstacles->map) {
        dx = terrain_sweep_edges(obstacles->map, &box, AXIS_X, dx);
    }
    return (Walk){.obstacles = obstacles,
                  .box = box,
                  .direction = dx < 0 ? -1 : 1,
                  .remaining = abs(dx),
                  .grounded = grounded,
                  .step_up = grounded ? step_up : 0,
                  .step_budget = step_up + abs(dx),
                  .legs_left = MOST_LEGS};
}

bool walk_next_leg(Walk *walk, Move *leg)
{
    if (walk->remaining == 0 || walk->legs_left == 0) {
        return false;
    }
    walk->legs_left--;
    *leg = plan_leg(walk);
    walk->box = bounds_offset(walk->box, leg->dx, leg->dy);
    walk->remaining -= abs(leg->dx);
    return leg->dx != 0 || leg->dy != 0;
}

Bounds walk_to_end(Walk walk)
{
    for (Move leg; walk_next_leg(&walk, &leg);) {
    }
    return walk.box;
}

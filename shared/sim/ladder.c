#include "shared/sim/ladder.h"

#include "shared/sim/body.h"
#include "shared/sim/buttons.h"
#include "shared/sim/contact.h"

/* The ladders that a body's centre line overlaps or stands on, taken as one. */
typedef struct Ladder {
    bool found;
    Bounds box;
} Ladder;

/* The centre line is two units wide if it lies between two units, so that neither side is favoured.
 */
static Bounds centre_line(Bounds box)
{
    HoistUnits half = (bounds_size(box, AXIS_X) - 1) / 2;
    return bounds_grown(box, -half, 0);
}

static Ladder ladder_at(const Movement *movement)
{
    Ladder ladder = {false};
    Bounds line = centre_line(movement->box);
    line.max[AXIS_Y]++;
    AreaSearch search = area_search(&movement->map->index->ladders, line);
    for (const AreaItem *item; (item = area_next(&search)); ladder.found = true) {
        ladder.box = ladder.found ? bounds_hull(ladder.box, item->box) : item->box;
    }
    return ladder;
}

/* On a slope, the centre line is in the air however solid the ground is. */
static bool is_over_solid_ground(const Movement *movement)
{
    Obstacles solids = obstacles_of_map(movement->map, &movement->nearby, true);
    Ground ground = ground_under(&solids, movement->box);
    return ground.gradient != 0 || ground.steep ||
           obstacles_sweep(&solids, centre_line(movement->box), AXIS_Y, 1) == 0;
}

static bool may_take_hold(const Movement *movement, Bounds ladder, int climb)
{
    HoistUnits feet = movement->box.max[AXIS_Y];
    if (climb == 0 || movement->jumped || movement->body->left_ladder) {
        return false;
    }
    if (climb < 0) {
        return feet > ladder.min[AXIS_Y];
    }
    return !movement_is_grounded(movement) ||
           (ladder.max[AXIS_Y] > feet && !is_over_solid_ground(movement));
}

/* The speed that takes a body toward the middle of its ladder, and no farther. */
static HoistUnits speed_to_middle(const Movement *movement, Bounds ladder)
{
    HoistUnits most = movement->map->tuning.climb_speed;
    int64_t offset = ((int64_t)ladder.min[AXIS_X] + ladder.max[AXIS_X] - movement->box.min[AXIS_X] -
                      movement->box.max[AXIS_X]) /
                     2;
    return (HoistUnits)CLAMP(offset * HOIST_TICK_RATE, -most, most);
}

static void set_climbing_speed(const Movement *movement, HoistBody *body, Bounds ladder)
{
    HoistUnits speed = movement->map->tuning.climb_speed;
    int across = buttons_across(body->held);
    int climb = buttons_climb(body->held);
    body->vx = across == 0 && climb != 0 ? speed_to_middle(movement, ladder) : across * speed;
    body->vy = climb * speed;
}

bool movement_steer_on_ladder(Movement *movement, HoistBody *body)
{
    Body *state = movement->body;
    int climb = buttons_climb(body->held);
    bool holds = state->info.support == HOIST_SUPPORT_LADDER;
    state->left_ladder = state->left_ladder && climb != 0 && body->vy < 0;
    if (!holds && climb == 0) {
        return false;
    }
    Ladder ladder = ladder_at(movement);
    if (!ladder.found || (!holds && !may_take_hold(movement, ladder.box, climb))) {
        if (holds) {
            body_lose_support(state, 0);
        }
        return false;
    }
    body_set_support(&state->info, HOIST_SUPPORT_LADDER, -1);
    body_end_jump(state);
    state->steer_wait = 0;
    set_climbing_speed(movement, body, ladder.box);
    return true;
}

HoistUnits movement_ladder_above(const Movement *movement)
{
    Ladder ladder = ladder_at(movement);
    return ladder.found ? movement->box.max[AXIS_Y] - ladder.box.min[AXIS_Y] : INT32_MAX;
}

void movement_climb(Movement *movement, HoistUnits dy)
{
    Body *body = movement->body;
    movement_go(movement, AXIS_Y, dy);
    HoistUnits below_top = movement_ladder_above(movement);
    if (below_top == INT32_MAX) {
        body_lose_support(body, 0);
    } else if (below_top == 0 && !movement->drops) {
        body_set_support(&body->info, HOIST_SUPPORT_TILE, -1);
        body->info.vy = 0;
        body->spare[AXIS_Y] = 0;
    }
}

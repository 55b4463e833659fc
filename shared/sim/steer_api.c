/* What a game's `steer` may ask and do: the hoist_step_ functions for the body that is steered. */
#include "shared/sim/contact.h"
#include "shared/sim/dash.h"
#include "shared/sim/jump.h"
#include "shared/sim/steer.h"

/* Shows the rules' copy of a body what a call has changed, besides its speed. */
static void update_copy(const Movement *movement, HoistBody *copy)
{
    const HoistBody *body = &movement->body->info;
    body_set_support(copy, body->support, body->platform);
    copy->wall = body->wall;
    copy->air_jumps = body->air_jumps;
    copy->dash_ticks = body->dash_ticks;
}

void hoist_step_steer(HoistStep *step, HoistBody *body)
{
    if (step->steered) {
        body->vx = speed_clamped(body->vx);
        body->vy = speed_clamped(body->vy);
        movement_steer_by_default(step->steered, body);
        update_copy(step->steered, body);
    }
}

bool hoist_step_can_jump(const HoistStep *step)
{
    return step->steered && step->steered->body->grace > 0;
}

void hoist_step_jump(HoistStep *step, HoistBody *body, HoistUnits speed)
{
    if (step->steered) {
        movement_start_jump(step->steered, body, CLAMP(speed, 0, LIMIT_SPEED),
                            body->held & HOIST_BUTTON_JUMP);
        update_copy(step->steered, body);
    }
}

void hoist_step_dash(HoistStep *step, HoistBody *body, HoistUnits speed, int32_t ticks)
{
    Movement *movement = step->steered;
    if (!movement) {
        return;
    }
    if (ticks > 0) {
        movement_start_dash(movement, body, CLAMP(speed, 0, LIMIT_SPEED),
                            MIN(ticks, LIMIT_DASH_TICKS));
    } else if (movement->body->info.dash_ticks > 0) {
        movement_end_dash(movement, body);
    }
    update_copy(movement, body);
}

void hoist_step_renew(HoistStep *step, HoistBody *body)
{
    if (step->steered) {
        body_renew(step->steered->body);
        step->steered->body->dash_wait = 0;
        update_copy(step->steered, body);
    }
}

unsigned hoist_step_walls(const HoistStep *step)
{
    if (!step->steered) {
        return 0;
    }
    Obstacles obstacles = movement_obstacles(step->steered);
    return walls_beside(&obstacles, step->steered->box);
}

const HoistMaterial *hoist_step_material(const HoistStep *step)
{
    return step->steered ? &step->steered->material : map_material(step->world->map, 0);
}

int32_t hoist_step_gradient(const HoistStep *step)
{
    if (!step->steered || !movement_is_grounded(step->steered)) {
        return 0;
    }
    Obstacles obstacles = movement_obstacles(step->steered);
    return ground_under(&obstacles, step->steered->box).gradient;
}

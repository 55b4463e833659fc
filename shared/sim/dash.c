#include "shared/sim/dash.h"

#include "shared/sim/body.h"
#include "shared/sim/buttons.h"

static void keep_dashing(const Body *state, HoistBody *body)
{
    body->vx = state->dash_vx;
    body->vy = 0;
}

void movement_start_dash(Movement *movement, HoistBody *body, HoistUnits speed, int32_t ticks)
{
    Body *state = movement->body;
    if (state->info.support == HOIST_SUPPORT_LADDER) {
        body_lose_support(state, 0);
    }
    state->info.dash_ticks = (uint16_t)ticks;
    state->dash_vx = body->facing < 0 ? -speed : speed;
    state->air_dashed = state->info.support == HOIST_SUPPORT_AIR;
    state->steer_wait = state->dash_wait = 0;
    body_end_jump(state);
    keep_dashing(state, body);
}

void movement_end_dash(Movement *movement, HoistBody *body)
{
    Body *state = movement->body;
    HoistUnits run_speed = movement->map->tuning.run_speed;
    body->vx = CLAMP(state->dash_vx, -run_speed, run_speed);
    state->info.dash_ticks = 0;
    state->dash_vx = 0;
    state->dash_wait = DASH_WAIT_TICKS;
}

void movement_count_dash(Movement *movement)
{
    Body *state = movement->body;
    if (state->dash_wait > 0) {
        state->dash_wait--;
    }
    if (state->info.dash_ticks == 1) {
        movement_end_dash(movement, &state->info);
    } else if (state->info.dash_ticks > 1) {
        state->info.dash_ticks--;
    }
}

static bool may_dash(const Movement *movement)
{
    const Body *state = movement->body;
    return movement->map->tuning.dash_ticks > 0 && state->info.dash_ticks == 0 &&
           state->dash_wait == 0 && !state->air_dashed && !movement->jumped;
}

bool movement_steer_dash(Movement *movement, HoistBody *body)
{
    const HoistTuning *tuning = &movement->map->tuning;
    if ((body->pressed & HOIST_BUTTON_DASH) && may_dash(movement)) {
        int across = buttons_across(body->held);
        body->facing = (int8_t)(across != 0 ? across : body->facing);
        movement_start_dash(movement, body, tuning->dash_speed, tuning->dash_ticks);
    } else if (movement->body->info.dash_ticks > 0) {
        keep_dashing(movement->body, body);
    }
    return movement->body->info.dash_ticks > 0;
}

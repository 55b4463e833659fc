#include "shared/sim/steer.h"

#include <string.h>

#include "shared/sim/body.h"

enum { JUMP_CUT_DIVISOR = 2 }; /* of what is left of a jump's speed, when the button is let go */

static void run(const HoistMap *map, HoistBody *body)
{
    int direction = !!(body->held & HOIST_BUTTON_RIGHT) - !!(body->held & HOIST_BUTTON_LEFT);
    HoistUnits most = map->index->run_acceleration;
    HoistUnits lacking = direction * map->tuning.run_speed - body->vx;
    body->vx += CLAMP(lacking, -most, most);
    if (direction != 0) {
        body->facing = (int8_t)direction;
    }
}

static void start_jump(Movement *movement, HoistBody *body, HoistUnits speed, bool can_be_cut)
{
    Body *state = movement->body;
    movement->jumped = true;
    body->vy = -speed;
    state->spare[AXIS_Y] = 0;
    state->grace = state->jump_wish = 0;
    state->boost = 0;
    state->jumping = can_be_cut;
}

static void cut_jump(Body *state, HoistBody *body)
{
    HoistUnits own = body->vy - state->boost;
    if (own >= 0) {
        body_end_jump(state);
    } else if (!(body->held & HOIST_BUTTON_JUMP)) {
        body->vy = state->boost + own / JUMP_CUT_DIVISOR;
        body_end_jump(state);
    }
}

/* Gravity gives no more than max_fall, and takes nothing from a body that is already faster. */
static void fall(const HoistMap *map, HoistBody *body)
{
    if (body->vy < map->tuning.max_fall) {
        body->vy = MIN(body->vy + map->index->tick_gravity, map->tuning.max_fall);
    }
}

/* `body` is the public part of the movement's body, or the copy of it that the rules were given. */
static inline void steer_by_default(Movement *movement, HoistBody *body)
{
    const HoistTuning *tuning = &movement->map->tuning;
    Body *state = movement->body;
    run(movement->map, body);
    if (state->jumping) {
        cut_jump(state, body);
    }
    if (state->jump_wish > 0 && state->grace > 0 && body->vy > -tuning->jump_speed) {
        start_jump(movement, body, tuning->jump_speed, true);
    }
    fall(movement->map, body);
}

/* The rules get a copy, so that they cannot break what the step relies on. */
OUT_OF_LINE static void steer_by_rules(Movement *movement, HoistStep *step)
{
    HoistBody *body = &movement->body->info;
    body->box = bounds_box(movement->box);
    HoistBody copy = *body;
    step->steered = movement;
    step->world->rules.steer(step, &copy);
    step->steered = NULL;
    body->vx = speed_clamped(copy.vx);
    body->vy = speed_clamped(copy.vy);
    body->facing = copy.facing < 0 ? -1 : 1;
    memcpy(body->vars, copy.vars, sizeof body->vars);
}

/* A window of ticks that opens anew while `open` holds, and otherwise runs down. */
static uint8_t window(uint8_t left, bool open, int ticks)
{
    return (uint8_t)(open ? ticks + 1 : MAX(left - 1, 0));
}

/* Leaves the ground with the speed at which it was rising. */
static void take_off(Movement *movement)
{
    Body *body = movement->body;
    HoistUnits boost = speed_clamped((int64_t)-movement->risen * HOIST_TICK_RATE);
    body->info.vy = speed_clamped((int64_t)body->info.vy + boost);
    body->boost = body->jumping ? boost : 0;
    body->grace = 0;
    movement->descent = 0;
    body_set_support(&body->info, HOIST_SUPPORT_AIR, -1);
}

void movement_boost_jump(Movement *movement, HoistUnits rise)
{
    Body *body = movement->body;
    HoistUnits gained = movement_stood(movement) ? movement->risen : 0; /* at take-off */
    int64_t boost = (int64_t)MIN(gained - rise, 0) * HOIST_TICK_RATE;
    body->info.vy = speed_clamped(body->info.vy + boost);
    body->boost = body->jumping ? speed_clamped(body->boost + boost) : 0;
}

void movement_steer(Movement *movement, HoistStep *step)
{
    Body *body = movement->body;
    bool pressed = body->info.pressed & HOIST_BUTTON_JUMP;
    body->grace = window(body->grace, movement_stood(movement), GRACE_TICKS);
    body->jump_wish = window(body->jump_wish, pressed, JUMP_WISH_TICKS);
    if (step->world->rules.steer) {
        steer_by_rules(movement, step);
    } else {
        steer_by_default(movement, &body->info);
    }
    if (movement_stood(movement) && body->info.vy < 0) {
        take_off(movement);
    }
}

void hoist_step_steer(HoistStep *step, HoistBody *body)
{
    if (step->steered) {
        body->vx = speed_clamped(body->vx);
        body->vy = speed_clamped(body->vy);
        steer_by_default(step->steered, body);
    }
}

bool hoist_step_can_jump(const HoistStep *step)
{
    return step->steered && step->steered->body->grace > 0;
}

void hoist_step_jump(HoistStep *step, HoistBody *body, HoistUnits speed)
{
    if (step->steered) {
        start_jump(step->steered, body, CLAMP(speed, 0, LIMIT_SPEED),
                   body->held & HOIST_BUTTON_JUMP);
    }
}

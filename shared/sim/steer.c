/* Steering: buttons and gravity become speed. */
#include <string.h>

#include "shared/sim/step.h"

enum { JUMP_CUT_DIVISOR = 2 }; /* of what is left of a jump's speed, when the button is let go */

static void run(const HoistMap *map, HoistBody *body)
{
    int direction = !!(body->held & HOIST_BUTTON_RIGHT) - !!(body->held & HOIST_BUTTON_LEFT);
    HoistUnits grip = map->index->grip;
    HoistUnits lacking = direction * map->tuning.run_speed - body->vx;
    body->vx += CLAMP(lacking, -grip, grip);
    if (direction != 0) {
        body->facing = (int8_t)direction;
    }
}

static void start_jump(Mover *mover, HoistBody *body, HoistUnits speed, bool can_be_cut)
{
    Body *state = mover->body;
    mover->jumped = true;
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
        body->vy = MIN(body->vy + map->index->pull, map->tuning.max_fall);
    }
}

/* `body` is the shown part of the mover's body, or the copy of it that the rules were given. */
static inline void steer_by_default(Mover *mover, HoistBody *body)
{
    const HoistTuning *tuning = &mover->map->tuning;
    Body *state = mover->body;
    run(mover->map, body);
    if (state->jumping) {
        cut_jump(state, body);
    }
    if (state->jump_wish > 0 && state->grace > 0 && body->vy > -tuning->jump_speed) {
        start_jump(mover, body, tuning->jump_speed, true);
    }
    fall(mover->map, body);
}

/* The rules get a copy, so that they cannot break what the step relies on. */
OUT_OF_LINE static void steer_by_rules(Mover *mover, HoistStep *step)
{
    HoistBody *body = &mover->body->shown;
    body->box = bounds_box(mover->box);
    HoistBody copy = *body;
    step->steered = mover;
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
static void take_off(Mover *mover)
{
    Body *body = mover->body;
    HoistUnits boost = speed_clamped((int64_t)-mover->risen * HOIST_TICK_RATE);
    body->shown.vy = speed_clamped((int64_t)body->shown.vy + boost);
    body->boost = body->jumping ? boost : 0;
    body->grace = 0;
    mover->descent = 0;
    body_set_support(&body->shown, HOIST_SUPPORT_AIR, -1);
}

void mover_boost_jump(Mover *mover, HoistUnits rise)
{
    Body *body = mover->body;
    HoistUnits gained = mover->stood ? mover->risen : 0; /* at take-off */
    int64_t boost = (int64_t)MIN(gained - rise, 0) * HOIST_TICK_RATE;
    body->shown.vy = speed_clamped(body->shown.vy + boost);
    body->boost = body->jumping ? speed_clamped(body->boost + boost) : 0;
}

void mover_steer(Mover *mover, HoistStep *step)
{
    Body *body = mover->body;
    bool pressed = body->shown.pressed & HOIST_BUTTON_JUMP;
    body->grace = window(body->grace, mover->stood, GRACE_TICKS);
    body->jump_wish = window(body->jump_wish, pressed, JUMP_WISH_TICKS);
    if (step->world->rules.steer) {
        steer_by_rules(mover, step);
    } else {
        steer_by_default(mover, &body->shown);
    }
    if (mover->stood && body->shown.vy < 0) {
        take_off(mover);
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

#include "client/terminal/controls.h"

#include "shared/base/macros.h"

enum {
    SIDEWAYS = HOIST_BUTTON_LEFT | HOIST_BUTTON_RIGHT,
    REPEATS_OF_A_HELD_KEY = 3 /* faster than anyone taps */
};

typedef struct Binding {
    uint32_t code;
    HoistButtons button;
    bool brief; /* a short tap, on any terminal */
} Binding;

static const Binding bindings[] = {
    {KEY_LEFT, HOIST_BUTTON_LEFT},   {'a', HOIST_BUTTON_LEFT},      {',', HOIST_BUTTON_LEFT, true},
    {KEY_RIGHT, HOIST_BUTTON_RIGHT}, {'d', HOIST_BUTTON_RIGHT},     {'.', HOIST_BUTTON_RIGHT, true},
    {KEY_UP, HOIST_BUTTON_JUMP},     {'w', HOIST_BUTTON_JUMP},      {' ', HOIST_BUTTON_JUMP},
    {'z', HOIST_BUTTON_JUMP, true},  {KEY_DOWN, HOIST_BUTTON_DOWN}, {'s', HOIST_BUTTON_DOWN},
    {'x', HOIST_BUTTON_GAME},        {'c', HOIST_BUTTON_GAME << 1},
};

static const HoistTime brief_tap = 90 * MILLISECOND;
static const HoistTime drop_tap = 150 * MILLISECOND;
static const HoistTime early_press = 100 * MILLISECOND; /* a jump may start this long after it */
static const HoistTime gap_between_taps = 35 * MILLISECOND; /* two ticks, so that both count */
static const HoistTime late_stop = 400 * MILLISECOND; /* after a release, down still means stop */
static const HoistTime longest_repeat = 120 * MILLISECOND;

void controls_tune(Controls *controls, const HoistTuning *tuning)
{
    controls->rise = MIN(tuning->jump_speed * SECOND / MAX(tuning->gravity, 1), 2 * SECOND);
}

static Tap *tap_of(Controls *controls, HoistButtons button)
{
    size_t bit = 0;
    while (button >> (bit + 1)) {
        bit++;
    }
    return &controls->taps[bit];
}

/* Presses the button again, unless that would cut short a press of less than `at_least`. */
static void tap_again(Tap *tap, HoistTime now, HoistTime length, HoistTime at_least)
{
    if (now < tap->until && now - tap->from < at_least) {
        return;
    }
    HoistTime released = MIN(tap->until, now);
    HoistTime from = tap->until ? MAX(now, released + gap_between_taps) : now;
    *tap = (Tap){from, from + length};
}

static void press_without_release(Controls *controls, const Binding *binding, HoistTime now)
{
    Tap *tap = tap_of(controls, binding->button);
    if (binding->button & SIDEWAYS) {
        controls->heading = binding->brief ? 0 : binding->button;
        *tap = (Tap){now, binding->brief ? now + brief_tap : now};
    } else if (binding->button == HOIST_BUTTON_DOWN) {
        bool stops = controls->heading || now < controls->stopping_until;
        *tap = (Tap){now, stops ? now : now + drop_tap};
        controls->heading = 0;
        controls->stopping_until = 0;
    } else if (binding->button == HOIST_BUTTON_JUMP && !binding->brief) {
        tap_again(tap, now, controls->rise + early_press, controls->rise);
    } else {
        tap_again(tap, now, brief_tap, brief_tap);
    }
}

static void follow_key(Controls *controls, const Binding *binding, KeyAction action)
{
    uint32_t bit = 1U << (binding - bindings);
    if (action == KEY_RELEASE) {
        controls->keys_down &= ~bit;
        return;
    }
    controls->keys_down |= bit;
    if (action == KEY_PRESS && (binding->button & SIDEWAYS)) {
        controls->heading = binding->button;
    }
}

void controls_key(Controls *controls, const Key *key, HoistTime now)
{
    /* A release always counts, even if a modifier such as Ctrl was pressed in the meantime. */
    uint32_t code = key_command(key->action == KEY_RELEASE ? &(Key){key->code} : key);
    controls->has_releases |= code == KEY_HAS_RELEASES || key->action == KEY_RELEASE;
    if (code == KEY_FOCUS_LOST) {
        controls_release(controls);
    }
    bool repeated = code == controls->last_code && now - controls->last_time < longest_repeat;
    controls->repeats = repeated ? controls->repeats + 1 : 0;
    controls->last_code = code;
    controls->last_time = now;
    for (const Binding *binding = bindings; binding < bindings + COUNT_OF(bindings); binding++) {
        if (binding->code != code) {
            continue;
        }
        if (controls->has_releases && !binding->brief) {
            follow_key(controls, binding, key->action);
        } else if (key->action != KEY_RELEASE) {
            press_without_release(controls, binding, now);
        }
    }
}

static HoistButtons buttons_of_keys(const Controls *controls)
{
    HoistButtons held = 0;
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        held |= controls->keys_down >> i & 1 ? bindings[i].button : 0;
    }
    return (held & SIDEWAYS) == SIDEWAYS ? held ^ SIDEWAYS ^ controls->heading : held;
}

/* Infers that a direction key was released, when it stops repeating and no other key was pressed.
 */
static void notice_release(Controls *controls, HoistTime now)
{
    if (controls->repeats < REPEATS_OF_A_HELD_KEY || now - controls->last_time < longest_repeat) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        if (bindings[i].code == controls->last_code && bindings[i].button == controls->heading) {
            controls->heading = 0;
            controls->stopping_until = now + late_stop;
        }
    }
}

HoistButtons controls_buttons(Controls *controls, HoistTime now)
{
    if (!controls->has_releases) {
        notice_release(controls, now);
    }
    HoistButtons held = controls->has_releases ? buttons_of_keys(controls) : controls->heading;
    for (unsigned bit = 0; bit < CONTROLS_TAPS; bit++) {
        if (now >= controls->taps[bit].from && now < controls->taps[bit].until) {
            held |= (HoistButtons)(1U << bit);
        }
    }
    return held;
}

void controls_release(Controls *controls)
{
    *controls = (Controls){.has_releases = controls->has_releases, .rise = controls->rise};
}

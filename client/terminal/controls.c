#include "client/terminal/controls.h"

#include <string.h>

#include "shared/base/macros.h"
#include "shared/sim/map_data.h"
#include "shared/sim/map_index.h"

enum {
    SIDEWAYS = HOIST_BUTTON_LEFT | HOIST_BUTTON_RIGHT,
    UP_OR_JUMP = HOIST_BUTTON_UP | HOIST_BUTTON_JUMP,
    REPEATS_OF_A_HELD_KEY = 3 /* faster than anyone taps */
};

_Static_assert(HOIST_BUTTONS_ALL == (1 << CONTROLS_TAPS) - 1, "each button needs a tap");

typedef struct Binding {
    uint32_t code;
    HoistButtons button;
    bool brief; /* a short tap, on any terminal */
} Binding;

static const Binding bindings[] = {
    {KEY_LEFT, HOIST_BUTTON_LEFT},  {'a', HOIST_BUTTON_LEFT},
    {',', HOIST_BUTTON_LEFT, true}, {KEY_RIGHT, HOIST_BUTTON_RIGHT},
    {'d', HOIST_BUTTON_RIGHT},      {'.', HOIST_BUTTON_RIGHT, true},
    {KEY_UP, UP_OR_JUMP},           {'w', UP_OR_JUMP},
    {' ', HOIST_BUTTON_JUMP},       {'z', HOIST_BUTTON_JUMP, true},
    {KEY_DOWN, HOIST_BUTTON_DOWN},  {'s', HOIST_BUTTON_DOWN},
    {'x', HOIST_BUTTON_GAME},       {'c', HOIST_BUTTON_GAME << 1},
    {'f', HOIST_BUTTON_DASH},
};

static const HoistTime brief_tap = 90 * MILLISECOND;
static const HoistTime drop_tap = 150 * MILLISECOND;
static const HoistTime early_press = 100 * MILLISECOND; /* a jump may start this long after it */
static const HoistTime gap_between_taps = 35 * MILLISECOND; /* two ticks, so that both count */
static const HoistTime late_stop = 400 * MILLISECOND; /* after a release, down still means stop */
static const HoistTime longest_repeat = 120 * MILLISECOND;
static const HoistTime first_repeat = 700 * MILLISECOND; /* a held key repeats within this */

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

static HoistTime game_time(const Controls *controls, HoistTime now)
{
    return now - controls->lag;
}

static Tap tap_for(const Controls *controls, HoistTime now, HoistTime length)
{
    return (Tap){game_time(controls, now), game_time(controls, now) + length};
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

static void tap_jump(Controls *controls, HoistTime now)
{
    tap_again(tap_of(controls, HOIST_BUTTON_JUMP), game_time(controls, now),
              controls->rise + early_press, controls->rise);
}

/* On a ladder, a tap starts a climb, or stops one that goes the other way. */
static void press_on_ladder(Controls *controls, HoistButtons way)
{
    bool stops = controls->heading ? way == HOIST_BUTTON_DOWN : controls->climb & ~way;
    controls->climb = stops ? 0 : way;
    controls->heading = 0;
}

/* A jump keeps up held until it is back at its own level, to catch any ladder on its way. */
static void press_up(Controls *controls, HoistTime now)
{
    Tap *tap = tap_of(controls, HOIST_BUTTON_UP);
    if (controls->ladder == LADDER_HELD) {
        press_on_ladder(controls, HOIST_BUTTON_UP);
    } else if (controls->ladder == LADDER_IN_REACH) {
        *tap = tap_for(controls, now, drop_tap);
        controls->climb = HOIST_BUTTON_UP;
        controls->heading = 0;
    } else if (now >= controls->climbing_until) {
        *tap = tap_for(controls, now, 2 * controls->rise);
        controls->climb = HOIST_BUTTON_UP;
        tap_jump(controls, now);
        return;
    }
    bool is_first = controls->ladder != LADDER_AWAY && controls->repeats == 0;
    controls->climbing_until = now + (is_first ? first_repeat : longest_repeat);
}

static void press_down(Controls *controls, HoistTime now)
{
    if (controls->ladder == LADDER_HELD) {
        press_on_ladder(controls, HOIST_BUTTON_DOWN);
        return;
    }
    bool stops = controls->heading || now < controls->stopping_until;
    *tap_of(controls, HOIST_BUTTON_DOWN) = tap_for(controls, now, stops ? 0 : drop_tap);
    controls->climb = HOIST_BUTTON_DOWN;
    controls->heading = 0;
    controls->stopping_until = 0;
}

static void press_without_release(Controls *controls, const Binding *binding, HoistTime now)
{
    Tap *tap = tap_of(controls, binding->button);
    bool is_vertical = binding->button & (HOIST_BUTTON_UP | HOIST_BUTTON_DOWN);
    if (controls->ladder == LADDER_HELD && !is_vertical) {
        controls->climb = 0; /* or a jump would take hold again at its peak */
    }
    if (binding->button & SIDEWAYS) {
        controls->heading = binding->brief ? 0 : binding->button;
        *tap = tap_for(controls, now, binding->brief ? brief_tap : 0);
    } else if (binding->button == UP_OR_JUMP) {
        press_up(controls, now);
    } else if (binding->button == HOIST_BUTTON_DOWN) {
        press_down(controls, now);
    } else if (binding->button == HOIST_BUTTON_JUMP && !binding->brief) {
        tap_jump(controls, now);
    } else {
        tap_again(tap, game_time(controls, now), brief_tap, brief_tap);
    }
}

static LadderPlace ladder_place(const HoistMap *map, const HoistBody *body)
{
    if (body->support == HOIST_SUPPORT_LADDER) {
        return LADDER_HELD;
    }
    Bounds centre_line =
        bounds_of_any((HoistBox){body->box.x + body->box.w / 2, body->box.y, 1, body->box.h});
    AreaSearch search = area_search(&map->index->ladders, centre_line);
    return area_next(&search) ? LADDER_IN_REACH : LADDER_AWAY;
}

/* The keys that led to the ladder now only climb it. So a latched run stops, and jump is free to be
 * pressed again. */
static void take_hold(Controls *controls)
{
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        controls->keys_climbing |= bindings[i].button == UP_OR_JUMP ? 1U << i : 0;
    }
    if (!controls->has_releases) {
        controls->heading = 0;
        memset(controls->taps, 0, sizeof controls->taps);
    }
}

void controls_locate(Controls *controls, const HoistMap *map, const HoistBody *body)
{
    LadderPlace place = ladder_place(map, body);
    if (place == LADDER_HELD && controls->ladder != LADDER_HELD) {
        take_hold(controls);
    }
    controls->ladder = place;
}

static void follow_key(Controls *controls, const Binding *binding, KeyAction action)
{
    uint32_t bit = 1U << (binding - bindings);
    if (action == KEY_RELEASE) {
        controls->keys_down &= ~bit;
        return;
    }
    if (!(controls->keys_down & bit)) {
        controls->keys_climbing &= ~bit;
        controls->keys_climbing |= binding->button == UP_OR_JUMP && controls->ladder ? bit : 0;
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
        HoistButtons button =
            controls->keys_climbing >> i & 1 ? HOIST_BUTTON_UP : bindings[i].button;
        held |= controls->keys_down >> i & 1 ? button : 0;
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
        HoistButtons button = bindings[i].code == controls->last_code ? bindings[i].button : 0;
        if (button & controls->heading) {
            controls->heading = 0;
            controls->stopping_until = now + late_stop;
        } else if ((button & controls->climb) && controls->ladder == LADDER_HELD) {
            controls->climb = 0;
        }
    }
}

static HoistButtons latched_buttons(const Controls *controls)
{
    return controls->heading | (controls->ladder == LADDER_HELD ? controls->climb : 0);
}

HoistButtons controls_buttons(Controls *controls, HoistTime now)
{
    if (!controls->has_releases) {
        notice_release(controls, now);
    }
    HoistButtons held =
        controls->has_releases ? buttons_of_keys(controls) : latched_buttons(controls);
    HoistTime time = game_time(controls, now);
    for (unsigned bit = 0; bit < CONTROLS_TAPS; bit++) {
        if (time >= controls->taps[bit].from && time < controls->taps[bit].until) {
            held |= (HoistButtons)(1U << bit);
        }
    }
    return held;
}

void controls_release(Controls *controls)
{
    *controls = (Controls){.has_releases = controls->has_releases,
                           .rise = controls->rise,
                           .lag = controls->lag,
                           .ladder = controls->ladder};
}

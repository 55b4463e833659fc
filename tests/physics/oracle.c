/* The invariants of a tick. */
#include "tests/physics/oracle.h"

#include <stdlib.h>

#include "shared/sim/limits.h"

/* The simulation may cut a tick into slices, and round each. */
enum { SLICE_ROUNDING = 256 };

/* A body's tick, and what follows from it. */
typedef struct Trial {
    const BodyTick *body_tick;
    const HoistMap *map;
    HoistBox from, to;
    bool died, drops;
    bool solid_near;
    int left, right;             /* the most that platforms could have moved the body each way */
    int up, down;                /* likewise */
    int own_x, own_up, own_down; /* the most that its own speed could have */
} Trial;

static bool has_event(const BodyTick *body_tick, HoistEventType type, int32_t index)
{
    for (size_t i = 0; i < body_tick->event_count; i++) {
        const HoistEvent *event = &body_tick->events[i];
        if (event->body == body_tick->before.id && event->type == type && event->index == index) {
            return true;
        }
    }
    return false;
}

static int per_tick(int speed)
{
    return MAX(speed, 0) / HOIST_TICK_RATE + 1;
}

static void bound_own_motion(Trial *trial)
{
    const HoistTuning *tuning = &trial->map->tuning;
    const HoistBody *body = &trial->body_tick->before;
    trial->own_x = per_tick(MAX(abs(body->vx), tuning->run_speed));
    trial->own_up = per_tick(MAX(-body->vy, tuning->jump_speed));
    trial->own_down = per_tick(MAX(body->vy, 0) + per_tick(tuning->gravity));
}

static int slack_of(const Trial *trial)
{
    return trial->solid_near ? SLICE_ROUNDING : 0;
}

/* All that the body could have reached. */
static HoistBox reach_of(const Trial *trial)
{
    int x = trial->own_x + slack_of(trial);
    return box_around(
        box_shifted(trial->from, -trial->left - x, -trial->up - trial->own_up - slack_of(trial)),
        box_shifted(trial->from, trial->right + x,
                    trial->down + trial->own_down + slack_of(trial)));
}

/* Platforms that move the body may bring it to others, so this widens until it finds no more. */
static void bound_platform_motion(Trial *trial)
{
    bool counted[SCENARIO_PLATFORMS] = {false};
    for (size_t i = 0; i < trial->map->platform_count; i++) {
        const PlatformTick *seen = &trial->body_tick->platforms[i];
        if (!counted[i] && boxes_meet(reach_of(trial), box_around(seen->before, seen->after))) {
            counted[i] = true;
            trial->solid_near |= seen->solid && seen->is_there;
            trial->left = MAX(trial->left, seen->before.x - seen->after.x);
            trial->right = MAX(trial->right, seen->after.x - seen->before.x);
            trial->up = MAX(trial->up, seen->before.y - seen->after.y);
            trial->down = MAX(trial->down, seen->after.y - seen->before.y);
            i = SIZE_MAX;
        }
    }
}

static bool is_outside_solid_terrain(const Trial *trial)
{
    return !oracle_is_in_solid(trial->map, trial->from) &&
           !oracle_is_in_solid(trial->map, trial->to);
}

static bool enters_no_solid_platform(const Trial *trial)
{
    for (size_t i = 0; !trial->died && i < trial->map->platform_count; i++) {
        const PlatformTick *seen = &trial->body_tick->platforms[i];
        if (seen->solid && seen->is_there && boxes_meet(trial->to, seen->after) &&
            !boxes_meet(trial->from, seen->before)) {
            return false;
        }
    }
    return true;
}

static bool is_crushed_only_if_finer_steps_agree(const Trial *trial)
{
    return !has_event(trial->body_tick, HOIST_EVENT_DIED, HOIST_DEATH_CRUSHED) ||
           oracle_crushes(trial->body_tick, reach_of(trial));
}

/* Whether the body was over a span of x all through the tick, however it was moved. */
static bool stays_within_x(const Trial *trial, HoistBox box)
{
    return spans_meet(trial->from.x - trial->left, trial->from.w, box.x, box.w) &&
           spans_meet(trial->from.x + trial->right, trial->from.w, box.x, box.w) &&
           spans_meet(trial->to.x, trial->to.w, box.x, box.w);
}

/* The same for y, up to the end of its sideways motion. */
static bool stays_within_y(const Trial *trial, HoistBox box)
{
    return spans_meet(trial->from.y - trial->up, trial->from.h, box.y, box.h) &&
           spans_meet(trial->from.y + trial->down, trial->from.h, box.y, box.h);
}

/* Whether any path that the body could have taken goes into the box. Platforms may have moved it
 * anywhere within their bounds; it then went sideways, and then up or down. */
static bool must_have_met(const void *subject, HoistBox box)
{
    const Trial *trial = subject;
    HoistBox span = box_around(trial->from, trial->to);
    bool still = trial->up == 0 && trial->down == 0;
    return (stays_within_y(trial, box) && spans_meet(span.x, span.w, box.x, box.w)) ||
           ((still ? spans_meet(trial->to.x, trial->to.w, box.x, box.w)
                   : stays_within_x(trial, box)) &&
            spans_meet(span.y, span.h, box.y, box.h));
}

static bool must_have_fallen_through(const void *subject, HoistBox box)
{
    const Trial *trial = subject;
    return trial->from.y + trial->from.h <= box.y && trial->to.y + trial->to.h > box.y &&
           stays_within_x(trial, box);
}

static bool passes_no_terrain(const Trial *trial)
{
    HoistBox span = box_around(trial->from, trial->to);
    return trial->died ||
           (!oracle_finds(trial->map, span, HOIST_TILE_SOLID | HOIST_TILE_HAZARD, must_have_met,
                          trial) &&
            (trial->drops || trial->solid_near ||
             !oracle_finds(trial->map, span, HOIST_TILE_ONE_WAY, must_have_fallen_through, trial)));
}

static bool has_head_against_something(const Trial *trial)
{
    HoistBox higher = box_shifted(trial->to, 0, -1);
    for (size_t i = 0; i < trial->map->platform_count; i++) {
        const PlatformTick *seen = &trial->body_tick->platforms[i];
        if (seen->solid && seen->is_there && boxes_meet(higher, seen->after) &&
            !boxes_meet(trial->to, seen->after)) {
            return true;
        }
    }
    return oracle_is_in_solid(trial->map, higher);
}

static bool changes_sides(const Trial *trial, const PlatformTick *seen)
{
    HoistBox before = seen->before;
    HoistBox after = seen->after;
    return (stays_within_x(trial, before) && stays_within_x(trial, after) &&
            (trial->from.y < before.y) != (trial->to.y < after.y)) ||
           (stays_within_y(trial, before) && stays_within_y(trial, after) &&
            (trial->from.x < before.x) != (trial->to.x < after.x));
}

static bool passes_no_platform(const Trial *trial)
{
    for (size_t i = 0; !trial->died && i < trial->map->platform_count; i++) {
        const PlatformTick *seen = &trial->body_tick->platforms[i];
        if (!seen->is_there) {
            continue;
        }
        if (seen->solid && !boxes_meet(trial->from, seen->before) && changes_sides(trial, seen)) {
            return false;
        }
        if (!seen->solid && !trial->drops && trial->from.y + trial->from.h <= seen->before.y &&
            trial->to.y + trial->to.h > seen->after.y &&
            spans_meet(trial->to.x, trial->to.w, seen->after.x, seen->after.w) &&
            !has_head_against_something(trial)) {
            return false;
        }
    }
    return true;
}

static bool reports_what_it_enters(const Trial *trial)
{
    static const HoistEventType types[] = {[HOIST_ROLE_CHECKPOINT] = HOIST_EVENT_CHECKPOINT,
                                           [HOIST_ROLE_GOAL] = HOIST_EVENT_GOAL,
                                           [HOIST_ROLE_DOOR] = HOIST_EVENT_DOOR,
                                           [HOIST_ROLE_ZONE] = HOIST_EVENT_ZONE};
    size_t missed = 0;
    size_t reported = 0;
    for (uint32_t i = 0; !trial->died && i < trial->map->object_count; i++) {
        const HoistObject *object = &trial->map->objects[i].info;
        if (object->role < HOIST_ROLE_CHECKPOINT) {
            continue;
        }
        bool fired = has_event(trial->body_tick, types[object->role], (int32_t)i);
        bool began_inside = boxes_meet(trial->from, object->box);
        if (began_inside && fired) {
            return false;
        }
        reported += fired;
        missed += !began_inside && !fired &&
                  (boxes_meet(trial->to, object->box) || must_have_met(trial, object->box));
    }
    return missed == 0 || reported == HOIST_MAX_TOUCHES;
}

static bool stands_exactly_on_its_support(const Trial *trial)
{
    const HoistBody *body = &trial->body_tick->after;
    if (body->support == HOIST_SUPPORT_PLATFORM) {
        const PlatformTick *seen = &trial->body_tick->platforms[body->platform];
        return seen->is_there && box_stands_on(body->box, seen->after);
    }
    return body->platform == -1 &&
           (body->support == HOIST_SUPPORT_AIR || oracle_is_on_terrain(trial->map, body->box));
}

static bool moves_no_farther_than_explained(const Trial *trial)
{
    int dx = trial->to.x - trial->from.x;
    int dy = trial->to.y - trial->from.y;
    int slack = slack_of(trial);
    /* Only a jump adds to a platform's rise. */
    bool may_jump =
        trial->body_tick->before.support != HOIST_SUPPORT_AIR || trial->body_tick->has_grace;
    int rise = may_jump ? trial->own_up + trial->up : MAX(trial->own_up, trial->up);
    return trial->died || (dx <= trial->own_x + trial->right + slack &&
                           -dx <= trial->own_x + trial->left + slack &&
                           dy <= trial->own_down + trial->down + slack && -dy <= rise + slack);
}

static bool idle_rider_keeps_its_place(const Trial *trial)
{
    const HoistBody *body = &trial->body_tick->before;
    if (trial->died || trial->solid_near || body->platform < 0 || body->held || body->vx ||
        trial->body_tick->after.platform != body->platform) {
        return true;
    }
    const PlatformTick *seen = &trial->body_tick->platforms[body->platform];
    HoistBox carried = box_shifted(trial->from, seen->after.x - seen->before.x, 0);
    return trial->to.x == carried.x ||
           oracle_is_in_solid(trial->map, box_around(trial->from, carried));
}

static bool jumps_when_pressed(const Trial *trial)
{
    const HoistTuning *tuning = &trial->map->tuning;
    const HoistBody *before = &trial->body_tick->before;
    const HoistBody *after = &trial->body_tick->after;
    bool beats_gravity = tuning->jump_speed > per_tick(tuning->gravity);
    bool can_outrun = (int64_t)trial->up * HOIST_TICK_RATE + tuning->jump_speed <= LIMIT_SPEED;
    if (trial->died || before->support == HOIST_SUPPORT_AIR || before->vy < 0 || !beats_gravity ||
        !can_outrun || !(after->pressed & HOIST_BUTTON_JUMP)) {
        return true;
    }
    return (after->support == HOIST_SUPPORT_AIR && after->vy < 0) ||
           has_head_against_something(trial);
}

/* Whether a cloud was under the feet all through the tick, however the body was moved. */
static bool is_sure_to_catch(const Trial *trial, const PlatformTick *seen)
{
    HoistBox from = trial->from;
    int left = MAX(seen->before.x, seen->after.x);
    int right = MIN(seen->before.x, seen->after.x) + seen->after.w;
    return seen->is_there && !seen->solid && from.y + from.h <= seen->before.y &&
           from.x + from.w - trial->left - trial->own_x > left &&
           from.x + trial->right + trial->own_x < right;
}

static bool meets_no_hazard_under_a_cloud(const Trial *trial)
{
    if (trial->drops || trial->solid_near ||
        !has_event(trial->body_tick, HOIST_EVENT_DIED, HOIST_DEATH_HAZARD)) {
        return true;
    }
    HoistBox reach = reach_of(trial);
    for (size_t i = 0; i < trial->map->platform_count; i++) {
        const PlatformTick *seen = &trial->body_tick->platforms[i];
        if (is_sure_to_catch(trial, seen)) {
            reach.h = MIN(reach.h, MAX(seen->after.y, trial->from.y + trial->from.h) - reach.y);
        }
    }
    return oracle_finds(trial->map, reach, HOIST_TILE_HAZARD, NULL, NULL);
}

const char *oracle_check(const BodyTick *body_tick)
{
    static const struct {
        const char *name;
        bool (*holds)(const Trial *trial);
        bool even_frozen;
    } invariants[] = {
        {"a body is never inside solid terrain", is_outside_solid_terrain, true},
        {"a body's feet are exactly on its support", stands_exactly_on_its_support, true},
        {"a body never enters a solid platform", enters_no_solid_platform},
        {"finer steps give the same crush", is_crushed_only_if_finer_steps_agree},
        {"nothing tunnels through terrain", passes_no_terrain},
        {"nothing tunnels through a platform", passes_no_platform},
        {"a touch is reported when it begins", reports_what_it_enters},
        {"speed and platforms explain all motion", moves_no_farther_than_explained, true},
        {"an idle rider keeps its place", idle_rider_keeps_its_place},
        {"no jump from a support is lost", jumps_when_pressed},
        {"a cloud shields a body from hazards under it", meets_no_hazard_under_a_cloud},
    };
    Trial trial = {body_tick,
                   body_tick->map,
                   body_tick->before.box,
                   body_tick->after.box,
                   .died = body_tick->after.deaths != body_tick->before.deaths,
                   .drops = body_tick->before.held & HOIST_BUTTON_DOWN};
    bound_own_motion(&trial);
    bound_platform_motion(&trial);
    for (size_t i = 0; i < COUNT_OF(invariants); i++) {
        if ((invariants[i].even_frozen || !body_tick->before.frozen) &&
            !invariants[i].holds(&trial)) {
            return invariants[i].name;
        }
    }
    return NULL;
}

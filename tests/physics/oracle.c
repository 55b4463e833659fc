/* The invariants of a tick on a plain map. */
#include "tests/physics/oracle.h"

#include <stdlib.h>

#include "shared/sim/limits.h"

/* The simulation may cut a tick into slices, and round each. */
enum { SLICE_ROUNDING = 256 };

/* A body's tick, and what follows from it. */
typedef struct TickFacts {
    const BodyTick *body_tick;
    const HoistMap *map;
    HoistBox from, to;
    bool died, drops;
    bool solid_near;
    int left, right;             /* the most that platforms could have moved the body each way */
    int up, down;                /* likewise */
    int own_x, own_up, own_down; /* the most that its own speed could have */
} TickFacts;

static int per_tick(int speed)
{
    return MAX(speed, 0) / HOIST_TICK_RATE + 1;
}

static void bound_own_motion(TickFacts *facts)
{
    const HoistTuning *tuning = &facts->map->tuning;
    const HoistBody *body = &facts->body_tick->before;
    facts->own_x = per_tick(MAX(abs(body->vx), tuning->run_speed));
    facts->own_up = per_tick(MAX(-body->vy, tuning->jump_speed));
    facts->own_down = per_tick(MAX(body->vy, 0) + per_tick(tuning->gravity));
}

static int slack_of(const TickFacts *facts)
{
    return facts->solid_near ? SLICE_ROUNDING : 0;
}

/* All that the body could have reached. */
static HoistBox reach_of(const TickFacts *facts)
{
    int x = facts->own_x + slack_of(facts);
    return box_around(
        box_shifted(facts->from, -facts->left - x, -facts->up - facts->own_up - slack_of(facts)),
        box_shifted(facts->from, facts->right + x,
                    facts->down + facts->own_down + slack_of(facts)));
}

/* Platforms that move the body may bring it to others, so this widens until it finds no more. */
static void bound_platform_motion(TickFacts *facts)
{
    bool counted[SCENARIO_PLATFORMS] = {false};
    for (size_t i = 0; i < facts->map->platform_count; i++) {
        const PlatformTick *seen = &facts->body_tick->platforms[i];
        if (!counted[i] && boxes_meet(reach_of(facts), box_around(seen->before, seen->after))) {
            counted[i] = true;
            facts->solid_near |= seen->solid && seen->is_there;
            facts->left = MAX(facts->left, seen->before.x - seen->after.x);
            facts->right = MAX(facts->right, seen->after.x - seen->before.x);
            facts->up = MAX(facts->up, seen->before.y - seen->after.y);
            facts->down = MAX(facts->down, seen->after.y - seen->before.y);
            i = SIZE_MAX;
        }
    }
}

static bool is_outside_solid_terrain(const TickFacts *facts)
{
    return !oracle_is_in_solid(facts->map, facts->from) &&
           !oracle_is_in_solid(facts->map, facts->to);
}

static bool enters_no_solid_platform(const TickFacts *facts)
{
    for (size_t i = 0; !facts->died && i < facts->map->platform_count; i++) {
        const PlatformTick *seen = &facts->body_tick->platforms[i];
        if (seen->solid && seen->is_there && boxes_meet(facts->to, seen->after) &&
            !boxes_meet(facts->from, seen->before)) {
            return false;
        }
    }
    return true;
}

static bool is_crushed_only_if_finer_steps_agree(const TickFacts *facts)
{
    return !oracle_has_event(facts->body_tick, HOIST_EVENT_DIED, HOIST_DEATH_CRUSHED) ||
           oracle_crushes(facts->body_tick, reach_of(facts));
}

/* Whether the body was over a span of x all through the tick, however it was moved. */
static bool stays_within_x(const TickFacts *facts, HoistBox box)
{
    return spans_meet(facts->from.x - facts->left, facts->from.w, box.x, box.w) &&
           spans_meet(facts->from.x + facts->right, facts->from.w, box.x, box.w) &&
           spans_meet(facts->to.x, facts->to.w, box.x, box.w);
}

/* The same for y, up to the end of its sideways motion. */
static bool stays_within_y(const TickFacts *facts, HoistBox box)
{
    return spans_meet(facts->from.y - facts->up, facts->from.h, box.y, box.h) &&
           spans_meet(facts->from.y + facts->down, facts->from.h, box.y, box.h);
}

/* Whether any path that the body could have taken goes into the box. Platforms may have moved it
 * anywhere within their bounds; it then went sideways, and then up or down. */
static bool must_have_met(const void *subject, HoistBox box)
{
    const TickFacts *facts = subject;
    HoistBox span = box_around(facts->from, facts->to);
    bool still = facts->up == 0 && facts->down == 0;
    return (stays_within_y(facts, box) && spans_meet(span.x, span.w, box.x, box.w)) ||
           ((still ? spans_meet(facts->to.x, facts->to.w, box.x, box.w)
                   : stays_within_x(facts, box)) &&
            spans_meet(span.y, span.h, box.y, box.h));
}

static bool must_have_fallen_through(const void *subject, HoistBox box)
{
    const TickFacts *facts = subject;
    return facts->from.y + facts->from.h <= box.y && facts->to.y + facts->to.h > box.y &&
           stays_within_x(facts, box);
}

static bool passes_no_terrain(const TickFacts *facts)
{
    HoistBox span = box_around(facts->from, facts->to);
    return facts->died ||
           (!oracle_finds(facts->map, span, HOIST_TILE_SOLID | HOIST_TILE_HAZARD, must_have_met,
                          facts) &&
            (facts->drops || facts->solid_near ||
             !oracle_finds(facts->map, span, HOIST_TILE_ONE_WAY, must_have_fallen_through, facts)));
}

static bool has_head_against_something(const TickFacts *facts)
{
    HoistBox higher = box_shifted(facts->to, 0, -1);
    for (size_t i = 0; i < facts->map->platform_count; i++) {
        const PlatformTick *seen = &facts->body_tick->platforms[i];
        if (seen->solid && seen->is_there && boxes_meet(higher, seen->after) &&
            !boxes_meet(facts->to, seen->after)) {
            return true;
        }
    }
    return oracle_is_in_solid(facts->map, higher);
}

static bool changes_sides(const TickFacts *facts, const PlatformTick *seen)
{
    HoistBox before = seen->before;
    HoistBox after = seen->after;
    return (stays_within_x(facts, before) && stays_within_x(facts, after) &&
            (facts->from.y < before.y) != (facts->to.y < after.y)) ||
           (stays_within_y(facts, before) && stays_within_y(facts, after) &&
            (facts->from.x < before.x) != (facts->to.x < after.x));
}

static bool passes_no_platform(const TickFacts *facts)
{
    for (size_t i = 0; !facts->died && i < facts->map->platform_count; i++) {
        const PlatformTick *seen = &facts->body_tick->platforms[i];
        if (!seen->is_there) {
            continue;
        }
        if (seen->solid && !boxes_meet(facts->from, seen->before) && changes_sides(facts, seen)) {
            return false;
        }
        if (!seen->solid && !facts->drops && facts->from.y + facts->from.h <= seen->before.y &&
            facts->to.y + facts->to.h > seen->after.y &&
            spans_meet(facts->to.x, facts->to.w, seen->after.x, seen->after.w) &&
            !has_head_against_something(facts)) {
            return false;
        }
    }
    return true;
}

static bool reports_what_it_enters(const TickFacts *facts)
{
    static const HoistEventType types[] = {[HOIST_ROLE_CHECKPOINT] = HOIST_EVENT_CHECKPOINT,
                                           [HOIST_ROLE_GOAL] = HOIST_EVENT_GOAL,
                                           [HOIST_ROLE_DOOR] = HOIST_EVENT_DOOR,
                                           [HOIST_ROLE_ZONE] = HOIST_EVENT_ZONE};
    size_t missed = 0;
    size_t reported = 0;
    for (uint32_t i = 0; !facts->died && i < facts->map->object_count; i++) {
        const HoistObject *object = &facts->map->objects[i].info;
        if (object->role < HOIST_ROLE_CHECKPOINT) {
            continue;
        }
        bool fired = oracle_has_event(facts->body_tick, types[object->role], (int32_t)i);
        bool began_inside = boxes_meet(facts->from, object->box);
        if (began_inside && fired) {
            return false;
        }
        reported += fired;
        missed += !began_inside && !fired &&
                  (boxes_meet(facts->to, object->box) || must_have_met(facts, object->box));
    }
    return missed == 0 || reported == HOIST_MAX_TOUCHES;
}

static bool stands_exactly_on_its_support(const TickFacts *facts)
{
    const HoistBody *body = &facts->body_tick->after;
    if (body->support == HOIST_SUPPORT_PLATFORM) {
        const PlatformTick *seen = &facts->body_tick->platforms[body->platform];
        return seen->is_there && box_stands_on(body->box, seen->after);
    }
    return body->platform == -1 &&
           (body->support == HOIST_SUPPORT_AIR || oracle_is_on_terrain(facts->map, body->box));
}

static bool moves_no_farther_than_explained(const TickFacts *facts)
{
    int dx = facts->to.x - facts->from.x;
    int dy = facts->to.y - facts->from.y;
    int slack = slack_of(facts);
    /* Only a jump adds to a platform's rise. */
    bool may_jump =
        facts->body_tick->before.support != HOIST_SUPPORT_AIR || facts->body_tick->has_grace;
    int rise = may_jump ? facts->own_up + facts->up : MAX(facts->own_up, facts->up);
    return facts->died || (dx <= facts->own_x + facts->right + slack &&
                           -dx <= facts->own_x + facts->left + slack &&
                           dy <= facts->own_down + facts->down + slack && -dy <= rise + slack);
}

static bool idle_rider_keeps_its_place(const TickFacts *facts)
{
    const HoistBody *body = &facts->body_tick->before;
    if (facts->died || facts->solid_near || body->platform < 0 || body->held || body->vx ||
        facts->body_tick->after.platform != body->platform) {
        return true;
    }
    const PlatformTick *seen = &facts->body_tick->platforms[body->platform];
    HoistBox carried = box_shifted(facts->from, seen->after.x - seen->before.x, 0);
    return facts->to.x == carried.x ||
           oracle_is_in_solid(facts->map, box_around(facts->from, carried));
}

static bool jumps_when_pressed(const TickFacts *facts)
{
    const HoistTuning *tuning = &facts->map->tuning;
    const HoistBody *before = &facts->body_tick->before;
    const HoistBody *after = &facts->body_tick->after;
    bool beats_gravity = tuning->jump_speed > per_tick(tuning->gravity);
    bool can_outrun = (int64_t)facts->up * HOIST_TICK_RATE + tuning->jump_speed <= LIMIT_SPEED;
    if (facts->died || before->support == HOIST_SUPPORT_AIR || before->vy < 0 || !beats_gravity ||
        !can_outrun || !(after->pressed & HOIST_BUTTON_JUMP)) {
        return true;
    }
    return (after->support == HOIST_SUPPORT_AIR && after->vy < 0) ||
           has_head_against_something(facts);
}

/* Whether a cloud was under the feet all through the tick, however the body was moved. */
static bool is_sure_to_catch(const TickFacts *facts, const PlatformTick *seen)
{
    HoistBox from = facts->from;
    int left = MAX(seen->before.x, seen->after.x);
    int right = MIN(seen->before.x, seen->after.x) + seen->after.w;
    return seen->is_there && !seen->solid && from.y + from.h <= seen->before.y &&
           from.x + from.w - facts->left - facts->own_x > left &&
           from.x + facts->right + facts->own_x < right;
}

static bool meets_no_hazard_under_a_cloud(const TickFacts *facts)
{
    if (facts->drops || facts->solid_near ||
        !oracle_has_event(facts->body_tick, HOIST_EVENT_DIED, HOIST_DEATH_HAZARD)) {
        return true;
    }
    HoistBox reach = reach_of(facts);
    for (size_t i = 0; i < facts->map->platform_count; i++) {
        const PlatformTick *seen = &facts->body_tick->platforms[i];
        if (is_sure_to_catch(facts, seen)) {
            reach.h = MIN(reach.h, MAX(seen->after.y, facts->from.y + facts->from.h) - reach.y);
        }
    }
    return oracle_finds(facts->map, reach, HOIST_TILE_HAZARD, NULL, NULL);
}

const char *oracle_check(const BodyTick *body_tick)
{
    static const struct {
        const char *name;
        bool (*holds)(const TickFacts *facts);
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
    TickFacts facts = {body_tick,
                       body_tick->map,
                       body_tick->before.box,
                       body_tick->after.box,
                       .died = body_tick->after.deaths != body_tick->before.deaths,
                       .drops = body_tick->before.held & HOIST_BUTTON_DOWN};
    bound_own_motion(&facts);
    bound_platform_motion(&facts);
    for (size_t i = 0; i < COUNT_OF(invariants); i++) {
        if ((invariants[i].even_frozen || !body_tick->before.frozen) &&
            !invariants[i].holds(&facts)) {
            return invariants[i].name;
        }
    }
    return NULL;
}

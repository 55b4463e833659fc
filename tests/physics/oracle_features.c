/* The invariants of a tick on a map with slopes, ladders, materials, switches or bodies that
 * collide. */
#include <math.h>
#include <stdlib.h>

#include "shared/sim/limits.h"
#include "tests/physics/oracle.h"

enum { SLICE_ROUNDING = 256, FARTHEST = LIMIT_EXTENT / 4 };

typedef struct Facts {
    const BodyTick *tick;
    const HoistMap *map;
    HoistBox from, to;
    bool warped;    /* it died, or a switch sent it back */
    int across, up; /* the most that anything could have moved it sideways, and up or down */
    int carried;    /* the part of `across` that platforms and belts could have given */
    HoistBox reach;
} Facts;

static bool collide(const HoistMap *map, const HoistBody *a, const HoistBody *b)
{
    bool are_players = a->id < HOIST_MAX_SEATS && b->id < HOIST_MAX_SEATS;
    return a->id != b->id && !a->frozen && !b->frozen && (a->crate || a->id < HOIST_MAX_SEATS) &&
           (b->crate || b->id < HOIST_MAX_SEATS) && (!are_players || map->tuning.bodies_collide);
}

static HoistBox box_grown(HoistBox box, int x, int y)
{
    return (HoistBox){box.x - x, box.y - y, box.w + 2 * x, box.h + 2 * y};
}

static int64_t own_speed_across(const HoistTuning *tuning, const HoistBody *body)
{
    int64_t speed = MAX(abs(body->vx), MAX(tuning->run_speed, tuning->climb_speed));
    return MAX(speed, MAX(tuning->dash_speed, tuning->wall_jump_x));
}

static int64_t own_speed_up(const HoistTuning *tuning, const HoistBody *body)
{
    int64_t speed = MAX(abs(body->vy) + tuning->gravity / HOIST_TICK_RATE, tuning->jump_speed);
    return MAX(speed, MAX(tuning->climb_speed, tuning->wall_jump_y));
}

static double steepest_walkable(const HoistMap *map)
{
    return map->slope_count > 0 ? tan(map->tuning.max_slope * M_PI / 180 / HOIST_DEGREE) : 0;
}

/* Any platform, belt or body of the map may have had a part in it. */
static void bound_motion(Facts *facts)
{
    const HoistMap *map = facts->map;
    int64_t own[2] = {map->tuning.push_speed, 0};
    int64_t given[2] = {0, 0};
    int64_t belt = 0;
    for (size_t i = 0; i < map->material_count; i++) {
        belt = MAX(belt, abs(map->materials[i].belt));
        own[1] = MAX(own[1], map->materials[i].bounce);
    }
    for (const HoistBody *body = facts->tick->all_before;
         body < facts->tick->all_before + facts->tick->body_count; body++) {
        if (body->id == facts->tick->before.id || body->crate ||
            collide(map, body, &facts->tick->before) || map->crate_count > 0) {
            own[0] += own_speed_across(&map->tuning, body) +
                      (map->slope_count ? own_speed_up(&map->tuning, body) : 0);
            own[1] = MAX(own[1], own_speed_up(&map->tuning, body));
        }
    }
    for (size_t i = 0; i < map->platform_count; i++) {
        const PlatformTick *seen = &facts->tick->platforms[i];
        given[0] = MAX(given[0], abs(seen->after.x - seen->before.x) + SLICE_ROUNDING);
        given[1] = MAX(given[1], abs(seen->after.y - seen->before.y) + SLICE_ROUNDING);
    }
    int64_t across = (own[0] + belt) / HOIST_TICK_RATE + SCENARIO_BODIES + given[0];
    int64_t steps = map->tuning.step_up > 0 ? map->tuning.step_up + across : 0;
    /* A load that steps off a falling stack falls with it, and by its own speed too. */
    int64_t up = 2 * own[1] / HOIST_TICK_RATE + 2 + 2 * given[1] + steps +
                 (int64_t)(steepest_walkable(map) * (double)across);
    facts->carried = (int)(given[0] + belt / HOIST_TICK_RATE);
    facts->across = (int)MIN(across, FARTHEST);
    facts->up = (int)MIN(up, FARTHEST);
    facts->reach = box_grown(facts->from, facts->across, facts->up);
}

static bool is_outside_solid_terrain(const Facts *facts)
{
    return !oracle_is_in_solid(facts->map, facts->from) &&
           !oracle_is_in_solid(facts->map, facts->to);
}

static bool is_on_ladder(const HoistMap *map, HoistBox box)
{
    for (size_t i = 0; i < map->ladder_count; i++) {
        HoistBox ladder = map->ladders[i];
        if (2 * box.x + box.w >= 2 * ladder.x && 2 * box.x + box.w <= 2 * (ladder.x + ladder.w) &&
            spans_meet(box.y, box.h + 1, ladder.y, ladder.h)) {
            return true;
        }
    }
    return false;
}

static bool is_on_body(const Facts *facts)
{
    for (size_t i = 0; i < facts->tick->body_count; i++) {
        const HoistBody *other = &facts->tick->all_after[i];
        if (collide(facts->map, other, &facts->tick->after) &&
            box_stands_on(facts->to, other->box)) {
            return true;
        }
    }
    return false;
}

static bool stands_exactly_on_its_support(const Facts *facts)
{
    const HoistBody *body = &facts->tick->after;
    switch (body->support) {
    case HOIST_SUPPORT_PLATFORM:
        return facts->tick->platforms[body->platform].is_there &&
               box_stands_on(body->box, facts->tick->platforms[body->platform].after);
    case HOIST_SUPPORT_TILE:
        return oracle_is_on_terrain(facts->map, body->box);
    case HOIST_SUPPORT_LADDER:
        return is_on_ladder(facts->map, body->box);
    case HOIST_SUPPORT_BODY:
        return is_on_body(facts);
    default:
        return true;
    }
}

static bool moves_no_farther_than_explained(const Facts *facts)
{
    return abs(facts->to.x - facts->from.x) <= facts->across &&
           abs(facts->to.y - facts->from.y) <= facts->up;
}

/* Whether the body has passed through something that it had no time to go around. */
static bool passed_through(const Facts *facts, HoistBox before, HoistBox after)
{
    HoistBox from = facts->from;
    bool flipped_y = (from.y < before.y) != (facts->to.y < after.y);
    bool flipped_x = (from.x < before.x) != (facts->to.x < after.x);
    int across = facts->across * (before.x == after.x ? 1 : 2);
    int up = facts->up * (before.y == after.y ? 1 : 2);
    return !boxes_meet(from, before) &&
           ((flipped_y && spans_meet(from.x - across, from.w, before.x, before.w) &&
             spans_meet(from.x + across, from.w, before.x, before.w)) ||
            (flipped_x && spans_meet(from.y - up, from.h, before.y, before.h) &&
             spans_meet(from.y + up, from.h, before.y, before.h)));
}

static bool passed_through_piece(const void *facts, HoistBox piece)
{
    return passed_through(facts, piece, piece);
}

static bool passed_through_slope(const Facts *facts, const HoistSlope *slope)
{
    HoistUnits left = oracle_slope_top(slope, box_shifted(facts->from, -facts->across, 0));
    HoistUnits right = oracle_slope_top(slope, box_shifted(facts->from, facts->across, 0));
    bool was_above = facts->from.y + facts->from.h <= oracle_slope_top(slope, facts->from);
    bool is_above = facts->to.y + facts->to.h <= oracle_slope_top(slope, facts->to);
    return left != INT32_MAX && right != INT32_MAX && was_above != is_above;
}

static bool passes_no_terrain(const Facts *facts)
{
    for (size_t i = 0; i < facts->map->slope_count; i++) {
        const HoistSlope *slope = &facts->map->slopes[i];
        if ((slope->flags & HOIST_TILE_SOLID) && passed_through_slope(facts, slope)) {
            return false;
        }
    }
    return !oracle_finds(facts->map, box_around(facts->from, facts->to), HOIST_TILE_SOLID,
                         passed_through_piece, facts);
}

static bool keeps_out_of_solid_platforms(const Facts *facts)
{
    for (size_t i = 0; i < facts->map->platform_count; i++) {
        const PlatformTick *seen = &facts->tick->platforms[i];
        if (seen->solid && seen->was_there && seen->is_there &&
            !boxes_meet(facts->from, seen->before) &&
            (boxes_meet(facts->to, seen->after) ||
             passed_through(facts, seen->before, seen->after))) {
            return false;
        }
    }
    return true;
}

static bool has_platform_in(const Facts *facts, HoistBox area, bool moving_solids_only)
{
    for (size_t i = 0; i < facts->map->platform_count; i++) {
        const PlatformTick *seen = &facts->tick->platforms[i];
        bool moves = seen->before.x != seen->after.x || seen->before.y != seen->after.y;
        if (boxes_meet(area, box_around(seen->before, seen->after)) &&
            (!moving_solids_only || (seen->solid && moves))) {
            return true;
        }
    }
    return false;
}

/* Where a body was in the tick, down to any slope under it. One that died may have been anywhere in
 * reach. */
static HoistBox area_crossed(const Facts *facts, size_t index)
{
    const HoistBody *before = &facts->tick->all_before[index];
    const HoistBody *after = &facts->tick->all_after[index];
    int to_slope = (int)(steepest_walkable(facts->map) * before->box.w) + 1;
    HoistBox crossed = box_grown(box_around(before->box, after->box), 1, 1);
    crossed.h += before->support == HOIST_SUPPORT_TILE ? to_slope : 0;
    return before->warps == after->warps ? crossed
                                         : box_grown(before->box, facts->across, facts->up);
}

/* Whether a moving solid pressed on either of two bodies, by itself or through a chain of others.
 */
static bool may_be_squeezed(const Facts *facts, size_t index)
{
    size_t chain[SCENARIO_BODIES] = {index};
    bool listed[SCENARIO_BODIES] = {false};
    listed[index] = true;
    for (size_t done = 0, count = 1; done < count; done++) {
        HoistBox area = area_crossed(facts, chain[done]);
        if (has_platform_in(facts, area, true)) {
            return true;
        }
        for (size_t i = 0; i < facts->tick->body_count; i++) {
            if (!listed[i] && boxes_meet(area, area_crossed(facts, i))) {
                listed[i] = true;
                chain[count++] = i;
            }
        }
    }
    return false;
}

static bool stays_apart_from_bodies(const Facts *facts)
{
    for (size_t i = 0; i < facts->tick->body_count; i++) {
        const HoistBody *before = &facts->tick->all_before[i];
        const HoistBody *after = &facts->tick->all_after[i];
        if (collide(facts->map, before, &facts->tick->before) && before->warps == after->warps &&
            !boxes_meet(facts->from, before->box) && boxes_meet(facts->to, after->box)) {
            return may_be_squeezed(facts, i);
        }
    }
    return true;
}

/* The bodies that it collides with in an area. `last` gets the index of one. */
static size_t count_bodies_in(const Facts *facts, HoistBox area, size_t *last)
{
    size_t count = 0;
    for (size_t i = 0; i < facts->tick->body_count; i++) {
        const HoistBody *other = &facts->tick->all_before[i];
        if (collide(facts->map, other, &facts->tick->before) &&
            boxes_meet(area, box_grown(other->box, facts->across, facts->up))) {
            count++;
            *last = i;
        }
    }
    return count;
}

/* Whether the box is on or beside terrain that is not of the ordinary material. */
static bool is_near_material(const HoistMap *map, HoistBox box)
{
    const HoistGrid *grid = &map->grid;
    box = box_grown(box, 1, 1);
    for (size_t i = 0; i < map->slope_count; i++) {
        if (map->slopes[i].material != 0 && boxes_meet(box, box_of_slope(&map->slopes[i]))) {
            return true;
        }
    }
    for (int32_t column = box.x / grid->tile_w; column <= (box.x + box.w) / grid->tile_w;
         column++) {
        if (hoist_map_tile_material(map, column, (box.y + box.h - 1) / grid->tile_h) != 0) {
            return true;
        }
    }
    return false;
}

static bool walker_stays_grounded(const Facts *facts)
{
    const HoistBody *before = &facts->tick->before;
    const HoistBody *after = &facts->tick->after;
    HoistBox near =
        box_grown(box_around(facts->from, facts->to), 2, abs(facts->to.x - facts->from.x) + 2);
    size_t other;
    bool only_walks = before->support == HOIST_SUPPORT_TILE && before->vy == 0 && after->vy >= 0 &&
                      !(after->held & (HOIST_BUTTON_UP | HOIST_BUTTON_DOWN)) &&
                      !facts->tick->wants_jump;
    return !only_walks || is_near_material(facts->map, facts->from) ||
           has_platform_in(facts, near, false) || count_bodies_in(facts, near, &other) > 0 ||
           oracle_walks_alike(facts->tick);
}

static bool has_terrain_in(const HoistMap *map, HoistBox area)
{
    for (size_t i = 0; i < map->slope_count; i++) {
        if (boxes_meet(area, box_of_slope(&map->slopes[i]))) {
            return true;
        }
    }
    for (size_t i = 0; i < map->ladder_count; i++) {
        if (boxes_meet(area, map->ladders[i])) {
            return true;
        }
    }
    return oracle_is_in_solid(map, area) || oracle_finds(map, area, HOIST_TILE_ONE_WAY, NULL, NULL);
}

static bool idle_load_is_carried_exactly(const Facts *facts)
{
    const HoistBody *body = &facts->tick->before;
    size_t index = 0;
    if (body->support != HOIST_SUPPORT_BODY || body->held || body->vx || body->vy ||
        body->dash_ticks || facts->tick->wants_jump ||
        count_bodies_in(facts, facts->reach, &index) != 1) {
        return true;
    }
    const HoistBody *from = &facts->tick->all_before[index];
    const HoistBody *to = &facts->tick->all_after[index];
    HoistBox carried = box_shifted(facts->from, to->box.x - from->box.x, to->box.y - from->box.y);
    HoistBox path = box_grown(box_around(facts->from, carried), facts->carried + 1, 1);
    return !box_stands_on(facts->from, from->box) || from->warps != to->warps ||
           has_terrain_in(facts->map, box_around(path, facts->to)) ||
           has_platform_in(facts, box_around(path, facts->to), false) ||
           (facts->to.x == carried.x && facts->to.y == carried.y &&
            facts->tick->after.support == HOIST_SUPPORT_BODY);
}

static bool reports_what_it_ends_in(const Facts *facts)
{
    size_t reported = 0;
    size_t missed = 0;
    for (size_t i = 0; i < facts->tick->event_count; i++) {
        const HoistEvent *event = &facts->tick->events[i];
        reported += event->body == facts->tick->before.id &&
                    event->type >= HOIST_EVENT_CHECKPOINT && event->type <= HOIST_EVENT_ZONE;
    }
    for (uint32_t i = 0; i < facts->map->object_count; i++) {
        const HoistObject *zone = &facts->map->objects[i].info;
        missed += zone->role == HOIST_ROLE_ZONE && boxes_meet(facts->to, zone->box) &&
                  !boxes_meet(facts->from, zone->box) &&
                  !oracle_has_event(facts->tick, HOIST_EVENT_ZONE, (int32_t)i);
    }
    return facts->tick->before.crate ? reported == 0 : missed == 0 || reported == HOIST_MAX_TOUCHES;
}

/* A body that has room alone is never crushed, whatever other bodies do. */
static bool is_crushed_only_if_finer_steps_agree(const Facts *facts)
{
    if (!oracle_has_event(facts->tick, HOIST_EVENT_DIED, HOIST_DEATH_CRUSHED)) {
        return true;
    }
    bool is_simple =
        facts->tick->before.support != HOIST_SUPPORT_BODY && facts->map->switch_count == 0;
    for (size_t i = 0; i < facts->map->slope_count; i++) {
        is_simple &= !boxes_meet(facts->reach, box_of_slope(&facts->map->slopes[i]));
    }
    return is_simple ? oracle_crushes(facts->tick, facts->reach)
                     : has_platform_in(facts, facts->reach, true);
}

const char *oracle_check_features(const BodyTick *body_tick)
{
    static const struct {
        const char *name;
        bool (*holds)(const Facts *facts);
        bool always; /* even for one that is frozen, or has been put somewhere */
    } invariants[] = {
        {"a body never overlaps a slope or other solid terrain", is_outside_solid_terrain, true},
        {"a body's feet are exactly on its support", stands_exactly_on_its_support, true},
        {"finer steps give the same crush", is_crushed_only_if_finer_steps_agree, true},
        {"speeds, platforms and belts explain all motion", moves_no_farther_than_explained},
        {"nothing tunnels through terrain", passes_no_terrain},
        {"a body never enters or passes a solid platform", keeps_out_of_solid_platforms},
        {"bodies that were apart stay so, unless a solid squeezes them", stays_apart_from_bodies},
        {"a grounded walker on unbroken ground stays grounded", walker_stays_grounded},
        {"an idle load is carried exactly", idle_load_is_carried_exactly},
        {"a touch is reported when it begins, but never a crate's", reports_what_it_ends_in},
    };
    Facts facts = {body_tick, body_tick->map, body_tick->before.box, body_tick->after.box,
                   .warped = body_tick->after.warps != body_tick->before.warps};
    bound_motion(&facts);
    for (size_t i = 0; i < COUNT_OF(invariants); i++) {
        if ((invariants[i].always || (!body_tick->before.frozen && !facts.warped)) &&
            !invariants[i].holds(&facts)) {
            return invariants[i].name;
        }
    }
    return NULL;
}

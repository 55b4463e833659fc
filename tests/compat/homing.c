#include "homing.h"

#include <stdlib.h>

enum { KIND_PLAYER, KIND_HUNTER, KIND_FOLLOWER };
enum { TOP_SPEED = 100 * HOIST_PIXEL, MESSAGE_TICKS = 2 * HOIST_TICK_RATE };

static HoistUnits distance(const HoistBody *a, const HoistBody *b)
{
    return abs(a->box.x - b->box.x) + abs(a->box.y - b->box.y);
}

static const HoistBody *nearest(const HoistWorld *world, const HoistBody *body, uint16_t kind)
{
    const HoistBody *best = NULL;
    const HoistBody *other;
    for (size_t i = 0; (other = hoist_world_body_at(world, i)); i++) {
        if (other->kind == kind && (!best || distance(body, other) < distance(body, best))) {
            best = other;
        }
    }
    return best;
}

static HoistUnits speed_toward(HoistUnits from, HoistUnits to)
{
    HoistUnits gap = to - from;
    return gap > TOP_SPEED ? TOP_SPEED : gap < -TOP_SPEED ? -TOP_SPEED : gap;
}

/* The hunter flies at the nearest player, and the follower at the hunter: each reads a body that
 * has already moved on this tick. The hunter pulls at the players, who read it before it moves. */
void homing_steer(HoistStep *step, HoistBody *body, const HoistWorld *seen)
{
    const HoistBody *target =
        nearest(seen, body, body->kind == KIND_HUNTER ? KIND_PLAYER : KIND_HUNTER);
    hoist_step_steer(step, body);
    if (target && body->kind == KIND_PLAYER) {
        body->vx += speed_toward(body->box.x, target->box.x) / 16;
    } else if (target) {
        body->vx = speed_toward(body->box.x, target->box.x);
        body->vy = speed_toward(body->box.y, target->box.y);
    }
}

static void steer(HoistStep *step, HoistBody *body)
{
    homing_steer(step, body, hoist_step_world(step));
}

const HoistRules homing_rules = {
    .size = sizeof homing_rules, .game = "homing", .version = 1, .steer = steer};

static void add_enemies(HoistRoom *room)
{
    hoist_room_add_body(room, KIND_HUNTER, -1);
    hoist_room_add_body(room, KIND_FOLLOWER, -1);
}

/* So that a recording holds messages of the game's own. */
static void send_message(HoistRoom *room)
{
    static const uint8_t message[] = {0x00, 0x7f, 0xff};
    if (hoist_world_tick(hoist_room_world(room)) % MESSAGE_TICKS == 0) {
        hoist_room_send(room, NULL, message, sizeof message);
    }
}

const HoistGame homing_game = {
    .size = sizeof homing_game, .rules = &homing_rules, .open = add_enemies, .tick = send_message};

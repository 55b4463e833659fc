/* The kinds of body. All that differs between a player, a crate and a game's own body is here. */
#ifndef SHARED_SIM_BODY_KIND_H
#define SHARED_SIM_BODY_KIND_H

#include <hoist/world.h>

#include "shared/sim/map_data.h"

enum { LAYER_PLAYERS = 1, LAYER_CRATES = 2 };

typedef struct BodyKind {
    uint8_t layer;         /* its LAYER_ flag, or 0 */
    uint8_t collides_with; /* LAYER_ flags. Two bodies collide only if each names the other */
    bool has_buttons;
    bool pushes, is_pushed;
    bool touches; /* hazards and triggers */
    bool presses; /* switches */
} BodyKind;

static inline const BodyKind *body_kind(const HoistMap *map, const HoistBody *body)
{
    static const BodyKind crate = {LAYER_CRATES, LAYER_PLAYERS | LAYER_CRATES, .is_pushed = true,
                                   .presses = true};
    static const BodyKind players[] = {{LAYER_PLAYERS, LAYER_CRATES, .has_buttons = true,
                                        .pushes = true, .touches = true, .presses = true},
                                       {LAYER_PLAYERS, LAYER_PLAYERS | LAYER_CRATES,
                                        .has_buttons = true, .pushes = true, .touches = true,
                                        .presses = true}};
    static const BodyKind games_own = {.has_buttons = true, .touches = true};
    if (body->id < HOIST_MAX_SEATS) {
        return &players[map->tuning.bodies_collide];
    }
    return body->crate ? &crate : &games_own;
}

static inline bool kinds_collide(const BodyKind *a, const BodyKind *b)
{
    return (a->collides_with & b->layer) && (b->collides_with & a->layer);
}

/* Whether any two bodies on this map could collide. */
static inline bool map_has_colliders(const HoistMap *map)
{
    return map->crate_count > 0 || map->tuning.bodies_collide;
}

#endif

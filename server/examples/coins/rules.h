/* The shared rules of Coins: a double jump, a dash, and coins to pick up. The server and the client
 * both link them, so the client predicts them. */
#ifndef COINS_RULES_H
#define COINS_RULES_H

#include <hoist/world.h>

enum { BUTTON_DASH = HOIST_BUTTON_GAME };

/* The kinds of body. */
enum { KIND_PLAYER, KIND_COIN, KIND_GUARD };

/* What a player's vars hold. */
enum {
    VAR_COINS,      /* how many it has picked up */
    VAR_AIR_JUMPED, /* 1 once it has used its second jump */
    VAR_DASH        /* ticks until it can dash again */
};

/* A coin is a zone of the map, with a frozen body in it until it is taken. Any client can draw
 * that. The body's id is FIRST_COIN plus the zone's index. */
enum { FIRST_COIN = HOIST_MAX_SEATS + 32 };

extern const HoistRules coins_rules;

#endif

/* Tries a move in a private world, to see where it would end. */
#ifndef CLIENT_BOTS_REHEARSAL_H
#define CLIENT_BOTS_REHEARSAL_H

#include <hoist/scene.h>

/* A run, a jump or a wait. Times are ticks from its start. It lasts until the body is on its feet
 * again, and for `least` at least. */
typedef struct Move {
    HoistButtons steer; /* left, right, down or none */
    int steer_from, steer_until;
    int jump_from, jump_until;
    int least;
} Move;

typedef struct Outcome {
    bool fatal, wins;
    bool crumbling; /* it ends on what will not last */
    HoistBox box;   /* where the body comes to rest */
    int ticks;
} Outcome;

typedef struct Rehearsal {
    HoistWorld *clock; /* has no bodies, and keeps the platforms a tick behind the scene */
    HoistWorld *start, *trial;
    HoistButtons held;
} Rehearsal;

HoistButtons move_buttons(const Move *move, int tick);
bool move_is_over(const Move *move, int tick, const HoistBody *body);

/* The map must outlive it. False if memory ran out; free it even so. */
bool rehearsal_init(Rehearsal *rehearsal, const HoistMap *map);
void rehearsal_free(Rehearsal *rehearsal);

/* Sets the stage as the scene has it, with this body alone on it. False if it has not caught up
 * with the scene's tick yet, which takes a few calls in an old room. */
bool rehearsal_prepare(Rehearsal *rehearsal, const HoistScene *scene, const HoistBody *body);

/* `lag` is how many ticks pass before the move's buttons take effect. */
Outcome rehearsal_try(Rehearsal *rehearsal, const Move *move, int lag);

#endif

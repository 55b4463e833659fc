/* Simulates a move in a separate world, to see where it would end. */
#ifndef CLIENT_BOTS_MOVE_SIMULATOR_H
#define CLIENT_BOTS_MOVE_SIMULATOR_H

#include <hoist/scene.h>

/* A run, a jump, a climb or a wait. Times are ticks from its start. It lasts until the body is
 * standing or on a ladder, and for at least `min_ticks`. */
typedef struct Move {
    HoistButtons steer; /* left, right, down or none */
    int steer_from, steer_until;
    int jump_from, jump_until;
    int min_ticks;
    HoistButtons
        climb; /* up or down, held throughout. On a ladder, it takes the place of `steer` */
} Move;

typedef struct Outcome {
    bool fatal, wins;
    bool crumbling; /* it ends on a crumbling platform */
    HoistBox box;   /* where the body comes to rest */
    int ticks;
} Outcome;

typedef struct MoveSimulator {
    HoistWorld *platforms; /* has no bodies, and keeps the platforms a tick behind the scene */
    HoistWorld *start, *trial;
    HoistButtons held;
} MoveSimulator;

HoistButtons move_buttons(const Move *move, int tick, const HoistBody *body);
bool move_is_over(const Move *move, int tick, const HoistBody *body);

/* The map must outlive it. False if memory ran out; free it even so. */
bool move_simulator_init(MoveSimulator *simulator, const HoistMap *map);
void move_simulator_free(MoveSimulator *simulator);

/* Copies the scene's platforms, this body and those that may block it into the starting world.
 * False if the platforms have not reached the scene's tick yet, which takes a few calls in a room
 * that has run for long. */
bool move_simulator_prepare(MoveSimulator *simulator, const HoistScene *scene,
                            const HoistBody *body);

/* `lag` is how many ticks pass before the move's buttons take effect. */
Outcome move_simulator_try(MoveSimulator *simulator, const Move *move, int lag);

#endif

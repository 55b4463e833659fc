/* Plays a body from what the scene shows. Whenever it is on its feet, it rehearses a few dozen runs
 * and jumps, and makes the safe one that ends nearest the goal. If none gains, it waits, and so it
 * comes to catch platforms and ride them. */
#ifndef CLIENT_BOTS_PILOT_H
#define CLIENT_BOTS_PILOT_H

#include <hoist/scene.h>

typedef struct Pilot Pilot;

/* All jump equally well. The less skilled stop more often, and for longer. */
typedef enum PilotSkill {
    PILOT_EXPERT,
    PILOT_NOVICE,
    PILOT_CASUAL,
    PILOT_KEEN,
    PILOT_SKILLS
} PilotSkill;

/* Keeps its own copy of the map. NULL if memory ran out. */
Pilot *pilot_create(const HoistMap *map, PilotSkill skill, uint64_t seed);

/* NULL is allowed. */
void pilot_destroy(Pilot *pilot);

/* The buttons to hold now, for the body with this id. Call it at least once a tick. */
HoistButtons pilot_steer(Pilot *pilot, const HoistScene *scene, int id);

#endif

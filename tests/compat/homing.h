/* A game in which every body's `steer` reads other bodies, so that its recordings depend on the
 * order in which bodies step. Stored recordings need these rules as they are: never change them.
 * It uses only the public API, since each release builds it too. */
#ifndef TESTS_COMPAT_HOMING_H
#define TESTS_COMPAT_HOMING_H

#include <hoist/server.h>

extern const HoistRules homing_rules;
extern const HoistGame homing_game;

/* Steers a body by where the others are in `seen`. The rules pass the world in mid-step. */
void homing_steer(HoistStep *step, HoistBody *body, const HoistWorld *seen);

#endif

/* Whom a spectator follows. */
#ifndef CLIENT_TERMINAL_FOLLOWING_H
#define CLIENT_TERMINAL_FOLLOWING_H

#include <hoist/scene.h>

typedef struct Following {
    const char *wanted; /* the name of a player to follow as soon as there is one, or NULL */
    int seat;           /* or -1 */
} Following;

/* Moves on to the wanted player, or to any if the one that was followed has gone. */
void following_update(Following *following, const HoistScene *scene);

/* Moves to the next (1) or previous (-1) player. */
void following_step(Following *following, const HoistScene *scene, int direction);

#endif

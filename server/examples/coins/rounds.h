/* The server rules of Coins: a guard patrols, and a round lasts until the coins or the time run
 * out. Whoever has the most wins it. */
#ifndef COINS_ROUNDS_H
#define COINS_ROUNDS_H

#include <hoist/server.h>

extern const HoistGame coins_game;

#endif

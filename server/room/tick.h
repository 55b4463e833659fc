/* One tick of a room: the players' inputs, a step of the world, and the game's server rules. */
#ifndef SERVER_ROOM_TICK_H
#define SERVER_ROOM_TICK_H

#include "server/room/state.h"
#include "shared/base/prefetch.h"

/* A room restarts here, which leaves its clients room to predict before a HoistTick wraps. */
#define ROOM_LAST_TICK (UINT32_MAX - 65535)

void room_tick(HoistRoom *room);

/* Asks for the part of a player that every tick uses. */
static inline void player_prefetch(const HoistPlayer *player)
{
    prefetch(player, offsetof(HoistPlayer, inputs.changes[1]));
}

#endif

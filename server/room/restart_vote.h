/* The vote to restart a room's level. It passes once more than half of the room's team has voted
 * within 30 seconds. */
#ifndef SERVER_ROOM_RESTART_VOTE_H
#define SERVER_ROOM_RESTART_VOTE_H

#include "server/room/state.h"

/* Takes a player's vote, and tells the room how it stands, or the player why it does not count. */
void restart_vote_cast(HoistPlayer *player);

/* After each tick. Restarts the room if the vote has passed, as it also does when players leave. */
void restart_vote_update(HoistRoom *room);

#endif

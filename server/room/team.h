/* A room's team: the players that a goal or a door waits for, and who can vote. It leaves out those
 * whose seats are held for a reconnect. It leaves out those who joined with `stay`, as bots do,
 * unless the room has no other kind of player. */
#ifndef SERVER_ROOM_TEAM_H
#define SERVER_ROOM_TEAM_H

#include "server/room/state.h"

typedef struct Team {
    size_t count;
    const HoistPlayer *members[HOIST_MAX_SEATS]; /* in order of seat */
} Team;

/* The team as it is just now. */
Team team_of(const HoistRoom *room);

bool team_has(const Team *team, const HoistPlayer *player);

#endif

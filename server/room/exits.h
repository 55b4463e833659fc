/* Exits that wait: the goals and doors whose property "wait" is "everyone". A player has arrived at
 * the last one that they touched, until they die. It fires once the room's whole team has arrived.
 * All such goals count as one exit, and so do all such doors to one place. */
#ifndef SERVER_ROOM_EXITS_H
#define SERVER_ROOM_EXITS_H

#include "server/room/state.h"

/* Takes an event of a player's body. Returns true if it is an arrival, and is to be held back until
 * the exit fires. */
bool exits_hold_event(HoistPlayer *player, const HoistEvent *event);

/* Receives the events of an exit that fires. */
typedef void ExitHandler(HoistRoom *room, HoistPlayer *player, const HoistEvent *event);

/* After each tick's events. Fires an exit if the team is there, or else tells the room who is. */
void exits_update(HoistRoom *room, ExitHandler *deliver);

#endif

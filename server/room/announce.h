/* What a room tells those who are in it: messages, arrivals, and the state of its seats. */
#ifndef SERVER_ROOM_ANNOUNCE_H
#define SERVER_ROOM_ANNOUNCE_H

#include "server/room/state.h"

/* Sends a message to one player, or to everyone in the room if `to` is NULL. */
void announce_message(HoistRoom *room, HoistPlayer *to, const Message *message);

/* These go around the game's `join`. The arrival is announced at the end, so that one message has
 * all that the game set, or else before the first message that the game sends. */
void announce_hold_arrival(HoistPlayer *player, bool joined);
void announce_finish_arrival(HoistPlayer *player);

/* Marks the seat as changed, for announce_seats. */
void announce_seat_later(HoistPlayer *player);

void announce_seat_if_changed(HoistPlayer *player);

/* After each tick. A changed seat is recorded and told to its owner at once, and to the others in
 * the next batch that has space. */
void announce_seats(HoistRoom *room);

#endif

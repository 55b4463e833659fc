/* A party: what players know as one room. It is a name, a password and a set of seats, with one
 * HoistRoom for each map that its players are on. So a door is never full. */
#ifndef SERVER_CORE_PARTY_H
#define SERVER_CORE_PARTY_H

#include "server/core/lobby.h"
#include "server/names/room_name.h"

enum { PASSWORD_HASH_SIZE = 32 };

typedef struct Party {
    Lobby *lobby;
    RoomName name;
    Atlas *atlas;      /* the maps as they were when it opened */
    const Chart *home; /* where new players start */
    bool has_password;
    uint8_t password[PASSWORD_HASH_SIZE];
    List rooms, spectators;
    void *data; /* the game's */
    size_t seats, taken;
    HoistPlayer *players[]; /* by seat; NULL where it is free */
} Party;

/* The next sweep closes it again if nobody has taken a seat. NULL if memory ran out. */
Party *party_open(Lobby *lobby, const RoomName *name, const Chart *home, size_t seats,
                  Bytes password);

/* Whether it is neither listed nor matched. */
static inline bool party_is_private(const Party *party)
{
    return party->has_password || party->name.claimed;
}

/* Whether this is its password, or neither has one. */
bool party_opens_to(const Party *party, Bytes password);

/* Its room on a map, which is opened if need be. NULL if memory ran out. */
HoistRoom *party_room(Party *party, const Chart *chart);

/* A player speaks to the whole party. */
void party_chat(const HoistPlayer *player, const char *text);

/* Restarts its rooms on the maps of the same names in another atlas. */
void party_reload(Party *party, Atlas *atlas);

/* Carries out what was put off: leaving, doors, changes of map, and closing what is empty. */
void party_sweep(Party *party);

#endif

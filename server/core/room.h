/* A room: one world on one map, the players whose bodies are in it, and the clients that are sent
 * it. */
#ifndef SERVER_CORE_ROOM_H
#define SERVER_CORE_ROOM_H

#include "server/core/history.h"
#include "server/core/party.h"
#include "server/core/view.h"

enum { ROOM_COMMANDS_MAX = 2048 /* from the game in one tick */ };

/* A room restarts here, which leaves its clients room to predict before a HoistTick wraps. */
#define ROOM_LAST_TICK (UINT32_MAX - 65535)

struct HoistRoom {
    Lobby *lobby;
    Party *party;
    const Chart *chart;
    const Chart *next_chart; /* the next sweep moves everyone there */
    HoistWorld *world;
    List players;  /* in order of seat */
    List watchers; /* peers: the players' and the spectators' */
    bool seats_changed;
    bool overflowed; /* a frame has been too large for a delta, and the log says so */
    bool loading;    /* a watcher is owed a map or a full snapshot */
    unsigned phase;  /* staggers its snapshots against those of other rooms */
    Frame frame;     /* of the next step */
    HoistEvent *events;
    size_t event_count, event_capacity;
    Recording *recording;
    ViewCache view;
    History history;
    max_align_t data[]; /* the game's */
};

/* NULL if memory ran out. */
HoistRoom *room_open(Party *party, const Chart *chart);

/* It must have no players and no watchers. */
void room_close(HoistRoom *room);

/* Adds the player's body at the map's object `place`, or at a spawn if that is -1. */
bool room_add_player(HoistRoom *room, HoistPlayer *player, int place);
void room_remove_player(HoistPlayer *player, bool for_good);

/* Starts a new epoch for the client, in this room. */
void room_add_watcher(HoistRoom *room, Peer *peer);
void room_remove_watcher(HoistRoom *room, Peer *peer);

/* Removes all watchers, and gives the caller the list. */
List room_take_watchers(HoistRoom *room);

size_t room_spectators(const HoistRoom *room);

void room_broadcast(HoistRoom *room, const Message *message);

/* Shows one client a line of text. */
void room_notify(Peer *peer, const char *text);

/* Takes a step, runs the game, and sends what is due. */
void room_tick(HoistRoom *room);

#endif

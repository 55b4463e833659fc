/* A lobby: all of one worker's connections, rooms and players. It takes bytes and the time, and
 * gives back bytes. It owns no socket and reads no clock. */
#ifndef SERVER_CORE_LOBBY_H
#define SERVER_CORE_LOBBY_H

#include "server/core/atlas.h"
#include "server/core/commons.h"
#include "shared/base/list.h"
#include "shared/wire/channel.h"

typedef struct Lobby Lobby;
typedef struct Peer Peer;
typedef struct Spectator Spectator;

/* How a lobby reaches the outside. A link is whatever the caller gave to peer_open. */
typedef struct LobbyIo {
    bool (*send)(void *link, Channel channel, const uint8_t *data, size_t size);
    size_t (*backlog)(const void *link); /* bytes of reliable packets that are not acknowledged */
    HoistTime (*round_trip)(const void *link);
    void (*close)(void *link); /* once what is queued has gone; the link is not used again */
    /* Has every worker call lobby_list_rooms, and then this one call lobby_send_rooms. */
    void (*gather_rooms)(void *user, uint64_t peer_id);
    /* Has every worker call account_evict. */
    void (*evict)(void *user, const char *account, uint64_t serial);
    void *user;
} LobbyIo;

/* The rows of a listing of rooms, as they are gathered. */
typedef struct Listing {
    Buffer rows;
    size_t count;
} Listing;

struct Lobby {
    Commons *commons;
    size_t index; /* of its worker */
    Summary *summary;
    Metrics *metrics;
    LobbyIo io;
    Atlas *atlas; /* for new rooms */

    /* The caller keeps these current. */
    HoistTime now;
    int64_t unix_seconds;
    bool overloaded;

    List peers, parties, rooms;
    Guard guard;
    uint64_t ticks, serial;
    HoistTime ticked_at;
    bool untidy; /* something has ended or changed, for the end of the tick to see to */
    Unpacker unpacker;
    Buffer packet; /* scratch */
};

Lobby *lobby_create(Commons *commons, size_t index, Atlas *atlas, const LobbyIo *io);

/* Tells everyone that the server has stopped, and closes every room. */
void lobby_stop(Lobby *lobby);

/* NULL is allowed. */
void lobby_destroy(Lobby *lobby);

/* Steps every room, and sends what is due. */
void lobby_tick(Lobby *lobby);

bool lobby_is_empty(const Lobby *lobby);

/* Counts a request to connect, and returns how many half-open connections its address may have. */
size_t lobby_knock(Lobby *lobby, Address address);

/* Serves new rooms from these maps, and if `rooms_too`, restarts the open ones on them. */
void lobby_reload(Lobby *lobby, Atlas *atlas, bool rooms_too);

void lobby_announce(Lobby *lobby, const char *text);

/* Bans an address, and removes whoever is there. Returns false if there is no room for the ban. */
bool lobby_ban(Lobby *lobby, const Ban *ban);

/* Whether a seat that was left at this time is to be held no longer. */
bool lobby_hold_is_over(const Lobby *lobby, HoistTime away_since);

/* Calls `visit` on each player until it returns true, and returns that player, or NULL. */
HoistPlayer *lobby_search(const Lobby *lobby, bool (*visit)(HoistPlayer *, const void *),
                          const void *context);

/* These give NULL for a player who is not here, or is leaving. */
HoistPlayer *lobby_find_player(const Lobby *lobby, uint64_t id);
HoistPlayer *lobby_find_seat(const Lobby *lobby, Bytes resume);

void lobby_list_rooms(const Lobby *lobby, Listing *listing);
void lobby_send_rooms(Lobby *lobby, uint64_t peer_id, const Listing *listing);

/* A number above zero that no other call gives, on any worker. */
uint64_t lobby_new_id(Lobby *lobby);

#define lobby_log(lobby, level, ...)                                                               \
    log_write((lobby)->commons->log, LOG_LEVEL_##level, __VA_ARGS__)

#endif

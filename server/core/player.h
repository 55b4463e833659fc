/* A player: a seat in a party, which outlasts its connection and follows it through doors. */
#ifndef SERVER_CORE_PLAYER_H
#define SERVER_CORE_PLAYER_H

#include "server/auth/token.h"
#include "server/core/pad.h"
#include "server/core/party.h"
#include "server/core/player_names.h"
#include "shared/base/prefetch.h"

struct HoistPlayer {
    HoistRoom *room; /* NULL only between two rooms */
    Peer *peer;      /* NULL while the seat is held */
    int body;        /* the seat's number again, where a tick finds it in the same cache line */
    Pad pad;
    Seat seat;
    Party *party;
    bool seat_changed; /* its room has not been told yet */
    bool stays;        /* doors do not take it */
    bool carried;      /* its whole room is changing map, so its going and coming are no news */
    bool encrypted;
    bool dismissed;          /* the next sweep removes it */
    const HoistObject *door; /* the next sweep takes it through */
    HoistTime away_since;
    Bucket chat, messages; /* kept here, so that a new connection does not refill them */
    uint64_t id;
    Address address;
    uint8_t resume[RESUME_SIZE];
    char identity[TOKEN_MAX_PLAYER + 1];
    uint64_t seat_serial; /* of its account's seats, the one with the highest stays */
    Metric *account_hint; /* its slot in the worker's summary, or NULL */
    NameLooks looks;
    max_align_t data[]; /* the game's */
};

/* Asks for the part of a player that every tick uses. */
static inline void player_prefetch(const HoistPlayer *player)
{
    prefetch(player, offsetof(HoistPlayer, pad.changes[1]));
}

/* Gives a client a free seat, unless the game refuses. */
void player_join(Party *party, Peer *peer, const Applicant *applicant);

/* Puts a player who is in no room on a map, at the door of that name, or else at a spawn. If
 * memory runs out, the player is freed. */
void player_arrive(HoistPlayer *player, const Chart *chart, const char *door);

/* Whether RESUME_SIZE bytes are this player's secret. */
bool player_resumes_by(HoistPlayer *player, const void *secret);

/* Gives the seat to a new connection, and closes any that still has it. */
void player_resume(HoistPlayer *player, Peer *peer);

/* The same for a new join by the player's account. The old secret no longer regains the seat. */
void player_take_over(HoistPlayer *player, Peer *peer, const Join *join);

/* Its connection is gone. Holds the seat. */
void player_detach(HoistPlayer *player);

/* Ends its connection now, with a reason unless that is _NONE, and its seat at the next sweep.
 * `text` may be NULL. */
void player_dismiss(HoistPlayer *player, HoistReason reason, const char *text);

/* Has the room tell everyone of the seat's new state. */
void player_touch_seat(HoistPlayer *player);

/* Takes it through its door, or frees it if it is dismissed or its hold has run out. */
void player_sweep(HoistPlayer *player);

#endif

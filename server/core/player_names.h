/* Keeps the names in a party apart: one that looks like another gets a number. */
#ifndef SERVER_CORE_PLAYER_NAMES_H
#define SERVER_CORE_PLAYER_NAMES_H

#include "server/core/applicant.h"
#include "server/core/lobby.h"

/* How a player's name looks, to compare it with others. */
typedef struct NameLooks {
    NameDigest folded, skeleton;
    bool from_token; /* exactly as a token gave it */
} NameLooks;

/* Names a player who has a seat's number, but is not in the party yet. A name from a token gives
 * way only to another such. */
void player_name_choose(HoistPlayer *player, const Applicant *applicant);

/* The player is in the party now. Numbers anyone who had its name without a token. */
void player_name_enforce(HoistPlayer *player);

#endif

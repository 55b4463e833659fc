/* An account, which a join token names, has one seat on the whole server. */
#ifndef SERVER_LOBBY_ACCOUNTS_H
#define SERVER_LOBBY_ACCOUNTS_H

#include "server/lobby/state.h"

/* The worker on which the account seems to have a seat that a quick match could lead back to, or
 * else this one. It is only a hint, since that worker decides. */
size_t account_worker(const Lobby *lobby, const char *account);

/* The player has just got its seat, or is about to be freed. These keep the hints up to date. */
void account_publish(Lobby *lobby, const HoistPlayer *player);
void account_withdraw(Lobby *lobby, const HoistPlayer *player);

/* Makes this the seat of the player's account, and ends any other on any worker. */
void account_claim_seat(Lobby *lobby, HoistPlayer *player);

/* Ends the account's seats on this worker that were claimed before `serial`. */
void account_evict(Lobby *lobby, const char *account, uint64_t serial);

#endif

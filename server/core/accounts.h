/* An account, which a join token names, has one seat on the whole server. */
#ifndef SERVER_CORE_ACCOUNTS_H
#define SERVER_CORE_ACCOUNTS_H

#include "server/core/lobby.h"

/* The account's seat on this worker, or NULL. The account "" has none. */
HoistPlayer *account_seat(const Lobby *lobby, const char *account);

/* The worker on which the account seems to have a seat that a quick match could lead back to, or
 * else this one. It is only a hint, since that worker decides. */
size_t account_worker(const Lobby *lobby, const char *account);

/* The player has just been seated, or has taken its seat over. Ends its account's other seats. */
void account_seated(HoistPlayer *player);

/* The player is about to be freed. */
void account_unseated(HoistPlayer *player);

/* Ends the account's seats on this worker that were taken before `serial`. */
void account_evict(Lobby *lobby, const char *account, uint64_t serial);

#endif

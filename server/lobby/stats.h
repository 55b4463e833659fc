/* The data of MESSAGE_STATS, which tells a load generator how late the ticks have been. */
#ifndef SERVER_LOBBY_STATS_H
#define SERVER_LOBBY_STATS_H

#include "server/lobby/shared_state.h"

/* Appends the totals over all workers. */
void stats_encode(const SharedState *shared, HoistTime now, Buffer *out);

#endif

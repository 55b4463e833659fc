/* The data of MESSAGE_STATS, which tells a load generator how late the ticks have been. */
#ifndef SERVER_CORE_STATS_H
#define SERVER_CORE_STATS_H

#include "server/core/commons.h"

/* Appends the totals over all workers. */
void stats_encode(const Commons *commons, HoistTime now, Buffer *out);

#endif

/* The data of MESSAGE_STATS, which tells a load generator how late the ticks have been. */
#ifndef CORE_STATS_H
#define CORE_STATS_H

#include "core/commons.h"

/* Appends the totals over all workers. */
void stats_encode(const Commons *commons, HoistTime now, Buffer *out);

#endif

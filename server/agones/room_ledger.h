/* Decides when to lower Agones' `rooms` counter. The allocator raises it before a room's players
 * come, so the counter is the open rooms plus those that are promised. The ledger gives back a room
 * that has closed, and a promise that nobody took up. It reads no clock and sends nothing. */
#ifndef SERVER_AGONES_ROOM_LEDGER_H
#define SERVER_AGONES_ROOM_LEDGER_H

#include <hoist/base.h>

#include "shared/base/macros.h"

/* How long an allocation waits for its players, at least. */
#define ROOM_LEDGER_PATIENCE (60 * SECOND)

/* The server's running totals, and the counter as Agones has it. */
typedef struct RoomCounts {
    int64_t opened, closed, counter;
} RoomCounts;

/* All zeros to begin with. */
typedef struct RoomLedger {
    int64_t settled;  /* the closings that have been dealt with */
    int64_t promised; /* the promises that were waiting at `since`, and still are */
    int64_t opened;   /* the total when last seen */
    HoistTime since;
} RoomLedger;

/* How far to lower the counter now. It never takes it below the number of open rooms. */
int64_t room_ledger_due(RoomLedger *ledger, RoomCounts counts, HoistTime now);

/* Records that Agones has answered for what was due at these counts and this time. Until then, it
 * stays due. */
void room_ledger_settle(RoomLedger *ledger, RoomCounts counts, HoistTime now);

#endif

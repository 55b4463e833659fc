#include "server/agones/room_ledger.h"

static bool has_expired(const RoomLedger *ledger, HoistTime now)
{
    return now - ledger->since >= ROOM_LEDGER_PATIENCE;
}

int64_t room_ledger_due(RoomLedger *ledger, RoomCounts counts, HoistTime now)
{
    int64_t surplus = MAX(counts.counter - (counts.opened - counts.closed), 0);
    int64_t closings = MIN(counts.closed - ledger->settled, surplus);
    int64_t waiting = surplus - closings;

    /* A new room takes up the oldest promise. Once those are gone, the wait starts for the rest. */
    ledger->promised = MIN(ledger->promised - (counts.opened - ledger->opened), waiting);
    ledger->opened = counts.opened;
    if (ledger->promised <= 0) {
        ledger->promised = waiting;
        ledger->since = now;
    }
    return closings + (has_expired(ledger, now) ? ledger->promised : 0);
}

void room_ledger_settle(RoomLedger *ledger, RoomCounts counts, HoistTime now)
{
    ledger->settled = counts.closed;
    if (has_expired(ledger, now)) {
        ledger->promised = 0;
    }
}

/* Moves what one client has counted into its thread's tally. */
#ifndef CLIENT_LOAD_METER_H
#define CLIENT_LOAD_METER_H

#include "client/load/bot_client.h"

/* The client's totals when it was last read. All zeros suits a new client. */
typedef struct Meter {
    HoistTime at;
    uint64_t bytes_down, bytes_up, snapshots, verified, predicted, corrections, desyncs;
} Meter;

/* The time since the last reading counts as played if `playing`. */
void meter_read(Meter *meter, const BotClient *client, bool playing, HoistTime now, Tally *tally);

/* Counts what the bodies in the client's confirmed world stand on. */
void meter_count_supports(const BotClient *client, Tally *tally);

#endif

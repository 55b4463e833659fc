/* The player's inputs: it stamps the buttons with ticks, repeats them until they are acknowledged,
 * and keeps its clock just far enough ahead of the server for the jitter and loss that it sees. */
#ifndef CLIENT_SESSION_UPLINK_H
#define CLIENT_SESSION_UPLINK_H

#include "client/session/clock.h"
#include "shared/wire/input.h"
#include "shared/wire/snapshot.h"

enum { UPLINK_TICKS = 256 };

typedef struct UplinkTick {
    HoistTime due; /* when the clock reached it */
    HoistButtons buttons;
    uint16_t packets; /* sent up to the first that carried it */
} UplinkTick;

/* All zeros is ready for uplink_start. */
typedef struct Uplink {
    TickClock clock; /* its aim is the step that an input sent now would arrive for */
    HoistButtons held, presses;
    HoistTick first, next; /* the ticks that have buttons, from one up to the other */
    HoistTick sent_until, changed_at;
    HoistTime sent_at, round_trip;
    HoistTime last_round_trip; /* the newest sample, as it was before smoothing */
    uint32_t last_heard;       /* the newest snapshot's count of packets, whatever they carried */
    uint16_t packets, packets_at_receipt;
    Receipt receipt;                      /* the newest */
    double recently_sent, recently_heard; /* packets, fading */
    HoistTime unanswered, snapshot_at;    /* how long snapshots have come with no new receipt */
    UplinkTick ticks[UPLINK_TICKS];
} Uplink;

/* Starts an epoch, on hearing that the room is at `tick`. */
void uplink_start(Uplink *uplink, HoistTick tick, HoistTime now);

void uplink_set_buttons(Uplink *uplink, HoistButtons buttons);

/* Gives buttons to the ticks that have come due. */
void uplink_advance(Uplink *uplink, HoistTime now);

/* Fills in the ticks of an input and returns true, if one should be sent now. Unchanged buttons
 * go every `interval` ticks. */
bool uplink_take_input(Uplink *uplink, unsigned interval, HoistTime now, Input *input);

/* Learns from a snapshot. */
void uplink_hear(Uplink *uplink, const SnapshotHead *head, HoistTime now);

/* The buttons for the step from `tick`. */
HoistButtons uplink_buttons(const Uplink *uplink, HoistTick tick);

#endif

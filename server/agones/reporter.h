/* What the server tells the Agones sidecar. Each round compares what Agones holds with what is
 * true and sends the difference, so a sidecar that starts late or restarts needs no special case.
 * The caller passes the time in. */
#ifndef SERVER_AGONES_REPORTER_H
#define SERVER_AGONES_REPORTER_H

#include "server/agones/hooks.h"
#include "server/agones/room_counter.h"
#include "server/log/log.h"
#include "shared/http/http.h"

typedef enum SidecarLink { SIDECAR_UNTRIED, SIDECAR_UP, SIDECAR_DOWN } SidecarLink;

/* Set the first three fields, and leave the rest zero. */
typedef struct Reporter {
    Http *http;
    AgonesHooks hooks;
    Log *log;

    SidecarLink link;
    bool was_reached, reported_ready, told_to_drain;
    bool was_refused, is_refused; /* in the last round, and in this one */
    HoistTime ready_time;         /* when it last reported Ready */
    HoistTime busy_time;          /* when it was last seen to be anything but allocated and idle */
    int64_t players;              /* as last reported */
    RoomCounter rooms;
} Reporter;

/* One round: health, state and counters. It ends at the first request that gets no answer. */
void reporter_report(Reporter *reporter, HoistTime now);

/* Reports the shutdown. Returns whether the sidecar accepted it. */
bool reporter_shut_down(Reporter *reporter);

#endif

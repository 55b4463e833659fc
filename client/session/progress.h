/* Notices a join that gets no further, although the server answers. Reconnecting starts a download
 * again, so only getting further than any earlier attempt counts. */
#ifndef CLIENT_SESSION_PROGRESS_H
#define CLIENT_SESSION_PROGRESS_H

#include <hoist/base.h>

/* All zeros is a join that has just begun. */
typedef struct Progress {
    size_t received, most_received; /* bytes: on this connection, and on any */
    HoistTime received_at, checked_at;
    HoistTime stalled; /* in all, since it last got further */
} Progress;

/* A new connection has joined. */
void progress_restart(Progress *progress, HoistTime now);

/* A part of the room has come. */
void progress_add(Progress *progress, size_t bytes, HoistTime now);

/* Call it on every update. `waiting` is whether the server is there, and owes the room. */
bool progress_is_stuck(Progress *progress, bool waiting, HoistTime now);

#endif

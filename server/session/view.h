/* Views, for thin clients: every body, and the platforms near the one that the client looks at,
 * in pages that each stand alone. */
#ifndef SERVER_SESSION_VIEW_H
#define SERVER_SESSION_VIEW_H

#include "server/session/nearest.h"
#include "server/session/peer.h"
#include "shared/wire/snapshot.h"
#include "shared/wire/switches.h"

/* Encoded items, end to end. */
typedef struct ViewItems {
    Buffer bytes;
    size_t *ends;
    size_t count, capacity;
} ViewItems;

/* What all of a room's views of one tick share. All zeros is empty. */
typedef struct ViewCache {
    HoistTick tick;
    ViewItems bodies, vars;
    SwitchStates switches;
    ViewItems platforms; /* scratch */
    Nearest nearest;
    bool can_search; /* there was memory for that */
} ViewCache;

/* `cache` is that of the peer's room. */
void view_send(ViewCache *cache, Peer *peer, const SnapshotHead *head);
void view_cache_free(ViewCache *cache);

#endif

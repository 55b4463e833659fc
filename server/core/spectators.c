#include "server/core/spectators.h"

#include <sodium.h>

#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "shared/base/text.h"

/* The room of the player that a spectator follows, or else any with a player in it. A move costs a
 * map and a world, so it follows once a second at most. */
static HoistRoom *room_to_watch(const Party *party, const Peer *spectator)
{
    int seat = spectator->feed.follows;
    bool may_move = !spectator->room || spectator->room->players.count == 0 ||
                    party->lobby->now - spectator->feed.entered_at >= SECOND;
    if (may_move && seat >= 0 && (size_t)seat < party->seats && party->players[seat]) {
        return party->players[seat]->room;
    }
    if (spectator->room && spectator->room->players.count > 0) {
        return spectator->room;
    }
    for (size_t i = 0; i < party->seats; i++) {
        if (party->players[i]) {
            return party->players[i]->room;
        }
    }
    return NULL;
}

void spectator_place(Party *party, Peer *peer)
{
    HoistRoom *room = room_to_watch(party, peer);
    if (room == peer->room && room) {
        return;
    }
    if (peer->room) {
        room_remove_watcher(peer->room, peer);
    }
    if (room) {
        room_add_watcher(room, peer);
    } else {
        peer_refuse(peer, HOIST_REASON_NONE, "The room has closed: its last player left.");
    }
}

size_t spectators_count(const Party *party)
{
    size_t count = 0;
    for (size_t i = 0; i < party->rooms.count; i++) {
        count += room_spectators(party->rooms.items[i]);
    }
    return count;
}

static size_t most_spectators(const Party *party)
{
    return (size_t)party->lobby->commons->settings.limits.spectators;
}

static bool has_space(const Party *party, Peer *peer)
{
    if (spectators_count(party) >= most_spectators(party)) {
        peer_refuse(peer, HOIST_REASON_ROOM_FULL, "The room %s takes no more spectators.",
                    text_quote(party->name.text).text);
    }
    return peer->link != NULL;
}

static void attach(Spectator *spectator, Peer *peer)
{
    spectator->peer = peer;
    spectator->encrypted = peer->noise.established;
    peer->spectator = spectator;
    peer->feed.spectator = true;
    metric_add(&peer->lobby->metrics->spectators, 1);
    spectator_place(spectator->party, peer);
}

static void forget(Spectator *spectator)
{
    if (spectator->peer) {
        spectator->peer->spectator = NULL;
    }
    list_remove(&spectator->party->spectators, spectator);
    free(spectator);
}

/* A party holds as many places as it has, so clients that come and vanish cannot grow the list. */
static void make_space(Party *party)
{
    for (size_t i = 0;
         party->spectators.count >= 2 * most_spectators(party) && i < party->spectators.count;
         i++) {
        Spectator *spectator = party->spectators.items[i];
        if (!spectator->peer) {
            forget(spectator);
        }
    }
}

void spectators_add(Party *party, Peer *peer)
{
    if (!has_space(party, peer)) {
        return;
    }
    make_space(party);
    Spectator *spectator = calloc(1, sizeof *spectator);
    if (!spectator || !list_add(&party->spectators, spectator)) {
        free(spectator);
        peer_refuse(peer, HOIST_REASON_SERVER_FULL, NULL);
        return;
    }
    spectator->party = party;
    randombytes_buf(spectator->resume, sizeof spectator->resume);
    attach(spectator, peer);
}

static Spectator *find(const Lobby *lobby, const uint8_t secret[RESUME_SIZE])
{
    for (size_t i = 0; i < lobby->parties.count; i++) {
        const Party *party = lobby->parties.items[i];
        for (size_t j = 0; j < party->spectators.count; j++) {
            Spectator *spectator = party->spectators.items[j];
            if (sodium_memcmp(spectator->resume, secret, RESUME_SIZE) == 0) {
                return spectator;
            }
        }
    }
    return NULL;
}

bool spectators_resume(Peer *peer, Bytes secret)
{
    Spectator *spectator = secret.size == RESUME_SIZE ? find(peer->lobby, secret.data) : NULL;
    if (!spectator || (spectator->encrypted && !peer->noise.established)) {
        return false;
    }
    Peer *old = spectator->peer;
    if (old) {
        peer_refuse(old, HOIST_REASON_REPLACED, NULL);
        if (old->room) {
            room_remove_watcher(old->room, old);
        }
        spectator_detach(old, false);
    }
    if (has_space(spectator->party, peer)) {
        attach(spectator, peer);
    }
    return true;
}

void spectator_detach(Peer *peer, bool left)
{
    Spectator *spectator = peer->spectator;
    peer->spectator = NULL;
    spectator->peer = NULL;
    spectator->away_since = peer->lobby->now;
    if (left) {
        forget(spectator);
    }
}

void spectators_sweep(Party *party, bool closing)
{
    for (size_t i = party->spectators.count; i-- > 0;) {
        Spectator *spectator = party->spectators.items[i];
        if (closing ||
            (!spectator->peer && lobby_hold_is_over(party->lobby, spectator->away_since))) {
            forget(spectator);
        }
    }
}

#include "server/core/match.h"

#include <sodium.h>
#include <string.h>

#include "server/core/accounts.h"
#include "server/core/party.h"
#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "server/core/spectators.h"
#include "shared/base/text.h"

/* FNV-1a, whose upper bits are the well-mixed ones. */
static uint32_t hash_name(const char *name)
{
    uint32_t hash = 2166136261U;
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)*name) * 16777619U;
    }
    return hash ^ hash >> 16;
}

static size_t owner_of(const Lobby *lobby, const RoomName *room)
{
    return room_name_owner(room, commons_workers(lobby->commons));
}

static int64_t clients_of(const Summary *summary)
{
    const Metrics *metrics = &summary->metrics;
    return metric_get(&metrics->players) + metric_get(&metrics->held_seats) +
           metric_get(&metrics->spectators);
}

/* Why this worker takes no new client, if it does not. */
static HoistReason objection(const Lobby *lobby)
{
    if (atomic_load(&lobby->commons->draining)) {
        return HOIST_REASON_DRAINING;
    }
    if (lobby->overloaded) {
        return HOIST_REASON_OVERLOADED;
    }
    bool full = clients_of(lobby->summary) >= lobby->commons->settings.limits.clients;
    return full ? HOIST_REASON_SERVER_FULL : HOIST_REASON_NONE;
}

static bool has_room_for_a_room(const Lobby *lobby)
{
    return lobby->parties.count < (size_t)lobby->commons->settings.limits.rooms;
}

static bool is_open_to_all(const Party *party)
{
    return !party_is_private(party) && party->taken > 0 && party->taken < party->seats;
}

void match_publish(Lobby *lobby)
{
    int64_t fullest[MAP_BUCKETS] = {0};
    bool accepting = objection(lobby) == HOIST_REASON_NONE;
    for (size_t i = 0; accepting && i < lobby->parties.count; i++) {
        const Party *party = lobby->parties.items[i];
        if (is_open_to_all(party)) {
            int64_t *best = &fullest[hash_name(party->home->name) % MAP_BUCKETS];
            *best = MAX(*best, (int64_t)party->taken);
        }
    }
    for (size_t i = 0; i < MAP_BUCKETS; i++) {
        metric_set(&lobby->summary->fullest[i], fullest[i]);
    }
    metric_set(&lobby->summary->accepting, accepting && has_room_for_a_room(lobby));
}

static size_t seats_for(const Lobby *lobby, const Join *join)
{
    size_t most = (size_t)lobby->commons->settings.room_size;
    return join->room_size ? MIN(join->room_size, most) : most;
}

static Party *find_named(const Lobby *lobby, const RoomName *name)
{
    for (size_t i = 0; i < lobby->parties.count; i++) {
        Party *party = lobby->parties.items[i];
        if (name_digests_equal(&party->name.key, &name->key)) {
            return party;
        }
    }
    return NULL;
}

/* A join with a password wants a room of its own. */
static Party *find_fullest(const Lobby *lobby, const Join *join, const Chart *chart)
{
    Party *best = NULL;
    for (size_t i = 0; join->room_password.size == 0 && i < lobby->parties.count; i++) {
        Party *party = lobby->parties.items[i];
        if (is_open_to_all(party) && strcmp(party->home->name, chart->name) == 0 &&
            (!join->room_size || party->seats == seats_for(lobby, join)) &&
            (!best || party->taken > best->taken)) {
            best = party;
        }
    }
    return best;
}

/* The worker with the fullest open room on a map: this one, unless another's is fuller. */
static size_t worker_with_fullest(const Lobby *lobby, const Chart *chart, const Party *here)
{
    size_t best = lobby->index;
    int64_t most = here ? (int64_t)here->taken : 0;
    for (size_t i = 0; i < commons_workers(lobby->commons); i++) {
        const Summary *summary = &lobby->commons->summaries[i];
        int64_t taken = metric_get(&summary->fullest[hash_name(chart->name) % MAP_BUCKETS]);
        if (i != lobby->index && taken > most) {
            best = i;
            most = taken;
        }
    }
    return best;
}

/* The worker to open a new room on: this one, unless another has fewer clients. */
static size_t worker_with_fewest(const Lobby *lobby)
{
    size_t best = lobby->index;
    bool accepting = !objection(lobby) && has_room_for_a_room(lobby);
    int64_t fewest = accepting ? clients_of(lobby->summary) : INT64_MAX;
    for (size_t i = 0; i < commons_workers(lobby->commons); i++) {
        const Summary *summary = &lobby->commons->summaries[i];
        if (i != lobby->index && metric_get(&summary->accepting) && clients_of(summary) < fewest) {
            best = i;
            fewest = clients_of(summary);
        }
    }
    return best;
}

/* The first redirect goes toward the account's seat, or else an open room. If that has filled
 * meanwhile, the second spreads the new rooms out. */
static size_t worker_for_quick_match(const Lobby *lobby, const Applicant *applicant,
                                     const Chart *chart, const Party *here)
{
    const Join *join = applicant->join;
    size_t seated_on = join->redirects ? lobby->index : account_worker(lobby, applicant->account);
    if (seated_on != lobby->index) {
        return seated_on;
    }
    if (join->redirects >= REDIRECTS_MAX) {
        return lobby->index;
    }
    here = objection(lobby) ? NULL : here;
    bool looks_around = join->redirects == 0 && join->room_password.size == 0;
    size_t fullest = looks_around ? worker_with_fullest(lobby, chart, here) : lobby->index;
    return fullest != lobby->index || here ? fullest : worker_with_fewest(lobby);
}

static void redirect(Peer *peer, size_t worker)
{
    const Commons *commons = peer->lobby->commons;
    const NetworkSettings *network = &commons->settings.network;
    Message message = {MESSAGE_REDIRECT};
    text_copy(message.redirect.host, sizeof message.redirect.host, network->public_host);
    message.redirect.port = network->public_port ? (uint32_t)((size_t)network->public_port + worker)
                                                 : commons->summaries[worker].port;
    peer_send(peer, &message);
    peer_close(peer);
}

static RoomName invent_name(const Lobby *lobby)
{
    RoomName name;
    do {
        char text[HOIST_MAX_NAME + 1];
        snprintf(text, sizeof text, "room-%u", 1000 + randombytes_uniform(999000));
        name = room_name_typed(text);
    } while (owner_of(lobby, &name) != lobby->index || find_named(lobby, &name));
    return name;
}

static Party *open_party(Peer *peer, const Applicant *applicant, const Chart *chart)
{
    Lobby *lobby = peer->lobby;
    const Join *join = applicant->join;
    RoomName name = *applicant->room.text ? applicant->room : invent_name(lobby);
    Party *party =
        has_room_for_a_room(lobby)
            ? party_open(lobby, &name, chart, seats_for(lobby, join), join->room_password)
            : NULL;
    if (!party) {
        peer_refuse(peer, HOIST_REASON_SERVER_FULL, "The server has no room for another room.");
    }
    return party;
}

/* Held seats count, or one address could take every seat and go. The seat that the same account is
 * about to give up does not. */
static bool holds_too_many_seats(const Peer *peer, const HoistPlayer *own)
{
    const Lobby *lobby = peer->lobby;
    long seats = 0;
    if (networks_contain(&lobby->commons->trusted, peer->address)) {
        return false;
    }
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        const HoistRoom *room = lobby->rooms.items[i];
        for (size_t j = 0; j < room->players.count; j++) {
            const HoistPlayer *player = room->players.items[j];
            seats += player->address == peer->address && !player->dismissed && player != own;
        }
    }
    return seats >= lobby->commons->settings.limits.per_address;
}

static void enter_party(Peer *peer, Party *party, const Applicant *applicant,
                        const HoistPlayer *own)
{
    const Join *join = applicant->join;
    Quoted name = text_quote(party->name.text);
    if (!party_opens_to(party, join->room_password)) {
        peer_refuse(peer, HOIST_REASON_PASSWORD, "The room %s %s.", name.text,
                    !party->has_password       ? "is already open, with no password"
                    : join->room_password.size ? "has another password"
                                               : "needs a password");
    } else if (join->watch) {
        spectators_add(party, peer);
    } else if (party->taken == party->seats) {
        peer_refuse(peer, HOIST_REASON_ROOM_FULL, "The room %s is full (%zu of %zu seats).",
                    name.text, party->taken, party->seats);
    } else if (holds_too_many_seats(peer, own)) {
        peer_refuse(peer, HOIST_REASON_RATE, "Your address holds too many seats.");
    } else {
        player_join(party, peer, applicant);
    }
}

static void refuse_map(Peer *peer, const char *name)
{
    const Atlas *atlas = peer->lobby->atlas;
    enum { NAMED_MAX = 6 };
    Buffer names = {0};
    for (size_t i = 0; i < MIN(atlas->count, NAMED_MAX); i++) {
        buffer_printf(&names, "%s%s", i ? ", " : "", atlas->charts[i].name);
    }
    peer_refuse(peer, HOIST_REASON_UNKNOWN_MAP, "The server has no map %s; it has %s%s.",
                text_quote(name).text, buffer_text(&names),
                atlas->count > NAMED_MAX ? " and more" : "");
    buffer_free(&names);
}

/* Whether a join asks for the room of this seat, or is a quick match that it would suit. */
static bool leads_to(const Applicant *applicant, const Chart *chart, const HoistPlayer *seat)
{
    const Party *party = seat->party;
    bool suits = *applicant->room.text
                     ? name_digests_equal(&party->name.key, &applicant->room.key)
                     : !party->name.claimed &&
                           (!*applicant->join->map || strcmp(party->home->name, chart->name) == 0);
    return suits && party_opens_to(party, applicant->join->room_password);
}

static void place_anew(Peer *peer, const Applicant *applicant, const Chart *chart,
                       const HoistPlayer *own)
{
    Lobby *lobby = peer->lobby;
    const Join *join = applicant->join;
    bool named = *applicant->room.text || join->watch;
    Party *party = named ? find_named(lobby, &applicant->room) : find_fullest(lobby, join, chart);
    size_t worker = named ? owner_of(lobby, &applicant->room)
                          : worker_for_quick_match(lobby, applicant, chart, party);
    if (worker != lobby->index) {
        redirect(peer, worker);
    } else if (objection(lobby)) {
        peer_refuse(peer, objection(lobby), NULL);
    } else if (join->watch && (!party || party->taken == 0)) {
        peer_refuse(peer, HOIST_REASON_UNKNOWN_ROOM, "There is no room %s.",
                    text_quote(applicant->room.text).text);
    } else if (party || (party = open_party(peer, applicant, chart))) {
        enter_party(peer, party, applicant, own);
    }
}

void match_place(Peer *peer, const Applicant *applicant)
{
    Lobby *lobby = peer->lobby;
    const Join *join = applicant->join;
    const Chart *chart = atlas_find(lobby->atlas, join->map);
    HoistPlayer *own = join->watch ? NULL : account_seat(lobby, applicant->account);
    if (!chart) {
        refuse_map(peer, join->map);
    } else if (own && leads_to(applicant, chart, own)) {
        player_take_over(own, peer, join);
    } else {
        place_anew(peer, applicant, chart, own);
    }
    lobby->untidy = true;
}

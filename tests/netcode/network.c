#include "tests/netcode/network.h"

#include <sodium.h>

#include "server/core/accounts.h"
#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "tests/support/check.h"

static const HoistTime tick_length = SECOND / HOIST_TICK_RATE;

static HoistTime next_tick_at(const Network *network)
{
    return (network->ticks + 1) * SECOND / HOIST_TICK_RATE;
}

static bool server_send(void *link, Channel channel, const uint8_t *data, size_t size)
{
    Wire *wire = link;
    Guest *guest = wire->guest;
    guest->bytes_down += size;
    guest->largest_fast = MAX(guest->largest_fast, channel == CHANNEL_FAST ? size : 0);
    if (wire->line >= 0 && !(guest->lost_channels & 1U << channel)) {
        link_send(&wire->down, &guest->shape, channel, (Bytes){data, size}, wire->network->now);
    }
    return true;
}

static size_t server_backlog(const void *link)
{
    return link_backlog(&((const Wire *)link)->down);
}

static HoistTime server_round_trip(const void *link)
{
    return ((const Wire *)link)->guest->shape.round_trip;
}

static void server_close(void *link)
{
    Wire *wire = link;
    wire->peer = NULL;
    wire->closed = true;
}

static void gather_rooms(void *user, uint64_t peer_id)
{
    Network *network = user;
    Listing listing = {0};
    size_t workers = commons_workers(&network->commons);
    for (size_t i = 0; i < workers; i++) {
        lobby_list_rooms(network->lobbies[i], &listing);
    }
    for (size_t i = 0; i < workers; i++) {
        lobby_send_rooms(network->lobbies[i], peer_id, &listing);
    }
    buffer_free(&listing.rows);
}

static void evict(void *user, const char *account, uint64_t serial)
{
    Network *network = user;
    for (size_t i = 0; i < commons_workers(&network->commons); i++) {
        account_evict(network->lobbies[i], account, serial);
    }
}

Network *network_create(const HoistGame *game, const char *const *options, uint64_t seed)
{
    Network *network = calloc(1, sizeof *network);
    assert_non_null(network);
    Settings settings = settings_default();
    HoistError error = {0};
    LobbyIo io = {server_send, server_backlog, server_round_trip, server_close, gather_rooms,
                  evict,       network};
    Atlas *atlas = NULL;
    if ((options && options_read(&settings_usage, options, &settings, NULL, &error)) ||
        commons_init(&network->commons, &settings, game, &error) ||
        !(atlas = atlas_load(&settings, NULL, &error))) {
        fail_msg("%s", error.message);
    }
    assert_true(settings.network.workers <= NETWORK_WORKERS_MAX);
    for (size_t i = 0; i < commons_workers(&network->commons); i++) {
        network->commons.summaries[i].port = (uint16_t)(NETWORK_FIRST_PORT + i);
        network->lobbies[i] = lobby_create(&network->commons, i, atlas, &io);
    }
    atlas_release(atlas);
    network->random.state = seed;
    return network;
}

void network_destroy(Network *network)
{
    for (size_t i = 0; i < NETWORK_WORKERS_MAX; i++) {
        lobby_destroy(network->lobbies[i]);
    }
    for (size_t i = 0; i < network->guests.count; i++) {
        guest_leave(network->guests.items[i]);
    }
    for (size_t i = 0; i < network->guests.count; i++) {
        Guest *guest = network->guests.items[i];
        buffer_free(&guest->log);
        free(guest);
    }
    for (size_t i = 0; i < network->wires.count; i++) {
        Wire *wire = network->wires.items[i];
        link_clear(&wire->up);
        link_clear(&wire->down);
        free(wire);
    }
    list_free(&network->guests);
    list_free(&network->wires);
    commons_free(&network->commons);
    free(network);
}

/* Like ENet's, a connection takes a round trip, and is tried again after a loss. */
static int client_dial(void *user, int line, const char *host, uint16_t port, HoistError *error)
{
    Guest *guest = user;
    Network *network = guest->network;
    Wire *wire = calloc(1, sizeof *wire);
    size_t worker = (size_t)port - NETWORK_FIRST_PORT;
    (void)host, (void)error;
    assert_true(wire && list_add(&network->wires, wire));
    *wire =
        (Wire){network, guest, line, worker < NETWORK_WORKERS_MAX ? network->lobbies[worker] : NULL,
               .opens_at = INT64_MAX};
    wire->up.random.state = random_next(&network->random);
    wire->down.random.state = random_next(&network->random);
    for (HoistTime wait = 0; wire->lobby && wait < 2 * SECOND; wait += wait + SECOND / 4) {
        if (!link_loses(&wire->up, &guest->shape, network->now + wait) &&
            !link_loses(&wire->down, &guest->shape, network->now + wait)) {
            wire->opens_at = network->now + wait + guest->shape.round_trip;
            break;
        }
    }
    guest->wires[line] = wire;
    return HOIST_OK;
}

static void client_send(void *user, int line, Channel channel, Bytes packet)
{
    Guest *guest = user;
    guest->packets_up++;
    link_send(&guest->wires[line]->up, &guest->shape, channel, packet, guest->network->now);
}

static void client_hang_up(void *user, int line)
{
    Guest *guest = user;
    guest->wires[line]->line = -1;
    guest->wires[line] = NULL;
}

static int client_check_key(void *user, const uint8_t key[NOISE_KEY_SIZE], HoistError *error)
{
    (void)user, (void)key, (void)error;
    return HOIST_OK;
}

Guest *network_connect(Network *network, HoistClientConfig config, LinkShape shape)
{
    Guest *guest = calloc(1, sizeof *guest);
    assert_true(guest && list_add(&network->guests, guest));
    SessionIo io = {guest, client_dial, client_send, client_hang_up, client_check_key};
    HoistError error;
    guest->shape = shape;
    guest->network = network;
    guest->address = 0x7f000001;
    guest->random.state = random_next(&network->random);
    /* No screen runs at quite the server's rate, so every phase between them comes up. */
    guest->frame_time = tick_length + random_between(&guest->random, -60, 60);
    guest->next_frame = network->now + random_between(&guest->random, 1, tick_length);
    guest->clock = random_between(&guest->random, 0, 1000 * SECOND);
    config.size = sizeof config;
    config.address = config.address ? config.address : "server";
    char key[2 * NOISE_KEY_SIZE + 1];
    sodium_bin2hex(key, sizeof key, network->commons.keys.public_key, NOISE_KEY_SIZE);
    if (!config.server_key && (config.room_password || config.server_password || config.token)) {
        config.server_key = key;
    }
    if (session_init(&guest->session, &config, NULL, &io, &error)) {
        fail_msg("%s", error.message);
    }
    return guest;
}

Guest *network_join(Network *network, HoistClientConfig config, LinkShape shape)
{
    Guest *guest = network_connect(network, config, shape);
    while (guest_status(guest)->state == HOIST_STATE_CONNECTING) {
        network_run(network, tick_length);
    }
    return guest;
}

/* Each tick of input that is new to the server was needed when the room stepped from it. */
static void deliver_input(Wire *wire, const Parcel *parcel)
{
    const HoistPlayer *player = wire->peer->player;
    HoistTick from = player ? player->pad.receipt.next : 0;
    peer_receive(wire->peer, parcel->channel, parcel->data, parcel->size);
    if (!player || from == 0 || parcel->channel != CHANNEL_FAST) {
        return;
    }
    double waited = ticks_in(wire->network->now - parcel->at);
    for (HoistTick tick = from; tick < player->pad.receipt.next; tick++) {
        wire->guest->margin_sum += (double)tick - player->room->history.end + waited;
        wire->guest->margin_count++;
    }
}

static void serve_wire(Wire *wire)
{
    Parcel parcel;
    HoistTime now = wire->network->now;
    while (wire->peer && !wire->severed &&
           link_take(&wire->up, &wire->guest->shape, now, &parcel)) {
        deliver_input(wire, &parcel);
        free(parcel.data);
    }
    bool heard = !wire->severed && now >= wire->guest->shape.blackout_until;
    if (wire->peer && wire->line < 0 && wire->up.count == 0 && heard) {
        peer_broke(wire->peer, HOIST_REASON_NONE);
        wire->peer = NULL;
    }
}

static void tick_server(Network *network)
{
    size_t workers = commons_workers(&network->commons);
    network->ticks++;
    if (network->now < network->stalled_until) {
        return;
    }
    for (size_t i = 0; i < workers; i++) {
        network->lobbies[i]->now = network->now;
    }
    for (size_t i = 0; i < network->wires.count; i++) {
        serve_wire(network->wires.items[i]);
    }
    for (size_t i = 0; i < workers; i++) {
        lobby_tick(network->lobbies[i]);
    }
}

static void hear_wire(Guest *guest, Wire *wire)
{
    HoistTime now = guest->network->now;
    Parcel parcel;
    if (wire->severed) {
        return;
    }
    if (now >= wire->opens_at && now >= guest->network->stalled_until) {
        wire->opens_at = INT64_MAX;
        wire->peer = peer_open(wire->lobby, wire, guest->address);
        wire->peer = wire->closed ? NULL : wire->peer;
        session_opened(&guest->session, wire->line);
    }
    while (wire->line >= 0 && link_take(&wire->down, &guest->shape, now, &parcel)) {
        session_receive(&guest->session, wire->line, parcel.channel, parcel.data, parcel.size);
        free(parcel.data);
    }
    if (wire->line >= 0 && wire->closed && wire->down.count == 0) {
        session_broke(&guest->session, wire->line);
    }
}

static void log_events(Guest *guest)
{
    static const char *const names[] = {"entered", "closed",  "joined", "left",   "chat",
                                        "notice",  "message", "world",  "desync", "room"};
    for (const HoistClientEvent *event; (event = events_poll(&guest->session.reports.events));) {
        const HoistRoomInfo *room = event->room;
        if (room) {
            buffer_printf(&guest->log, "room %s: %s %u/%u+%u\n", room->name, room->map,
                          room->players, room->seats, room->spectators);
        } else if (event->type != HOIST_CLIENT_WORLD) {
            bool entered = event->type == HOIST_CLIENT_ENTERED;
            buffer_printf(&guest->log, "%s %s: %s%.*s\n", names[event->type],
                          entered ? guest_status(guest)->map : event->name, event->text,
                          (int)event->size, (const char *)event->data);
        }
        guest->reason = event->type == HOIST_CLIENT_CLOSED ? event->reason : guest->reason;
    }
}

static void run_frame(Guest *guest)
{
    Session *session = &guest->session;
    guest->next_frame += guest->frame_time;
    session_set_time(session,
                     guest->clock + (HoistTime)((double)guest->network->now * (1 + guest->drift)));
    for (int i = 0, first = session->line; i < LINES; i++) {
        if (guest->wires[(first + i) % LINES]) {
            hear_wire(guest, guest->wires[(first + i) % LINES]);
        }
    }
    guest->buttons = guest->brain ? guest->brain(guest) : guest->buttons;
    uplink_set_buttons(&session->uplink, guest->buttons);
    session_update(session);
    log_events(guest);
    if (guest->on_frame) {
        guest->on_frame(guest);
    }
}

static Guest *next_guest(const Network *network)
{
    Guest *next = NULL;
    for (size_t i = 0; i < network->guests.count; i++) {
        Guest *guest = network->guests.items[i];
        if (!guest->gone && (!next || guest->next_frame < next->next_frame)) {
            next = guest;
        }
    }
    return next;
}

void network_run(Network *network, HoistTime duration)
{
    for (HoistTime end = network->now + duration; network->now < end;) {
        Guest *guest = next_guest(network);
        HoistTime frame_at = guest ? guest->next_frame : INT64_MAX;
        HoistTime tick_at = next_tick_at(network);
        network->now = MIN(end, MIN(frame_at, tick_at));
        if (network->now == tick_at) {
            tick_server(network);
        }
        if (guest && network->now == frame_at) {
            run_frame(guest);
        }
    }
}

#include "tests/netcode/network.h"

#include <sodium.h>

#include "client/load/acknowledger.h"
#include "server/lobby/accounts.h"
#include "server/lobby/connections.h"
#include "server/lobby/listing.h"
#include "tests/support/check.h"

static const HoistTime tick_length = SECOND / HOIST_TICK_RATE;

static HoistTime next_tick_at(const Network *network)
{
    return (network->ticks + 1) * SECOND / HOIST_TICK_RATE;
}

static bool server_send(Link *link, Channel channel, Bytes packet)
{
    Wire *wire = (Wire *)link;
    Guest *guest = wire->guest;
    guest->bytes_down += packet.size;
    guest->largest_fast = MAX(guest->largest_fast, channel == CHANNEL_FAST ? packet.size : 0);
    if (wire->line >= 0 && !(guest->lost_channels & 1U << channel)) {
        bad_link_send(&wire->down, &guest->shape, channel, packet, wire->network->now);
    }
    return true;
}

static size_t server_backlog(const Link *link)
{
    return bad_link_backlog(&((const Wire *)link)->down);
}

static HoistTime server_round_trip(const Link *link)
{
    return ((const Wire *)link)->guest->shape.round_trip;
}

static void server_close(Link *link)
{
    Wire *wire = (Wire *)link;
    wire->peer = NULL;
    wire->closed = true;
}

static const LinkOps wire_ops = {server_send, server_backlog, server_round_trip, server_close};

static void gather_rooms(void *user, uint64_t peer_id)
{
    Network *network = user;
    Listing listing = {0};
    size_t workers = shared_state_workers(&network->shared);
    for (size_t i = 0; i < workers; i++) {
        listing_add_rooms(&listing, network->lobbies[i]);
    }
    for (size_t i = 0; i < workers; i++) {
        listing_send(&listing, network->lobbies[i], peer_id);
    }
    buffer_free(&listing.rows);
}

static void evict(void *user, const char *account, uint64_t serial)
{
    Network *network = user;
    for (size_t i = 0; i < shared_state_workers(&network->shared); i++) {
        account_evict(network->lobbies[i], account, serial);
    }
}

Network *network_create(const HoistGame *game, const char *const *options, uint64_t seed)
{
    Network *network = calloc(1, sizeof *network);
    assert_non_null(network);
    Settings settings = settings_default();
    HoistError error = {0};
    LobbyBroadcast broadcast = {network, gather_rooms, evict};
    MapSet *maps = NULL;
    if ((options && options_read(&settings_usage, options, &settings, NULL, &error)) ||
        shared_state_init(&network->shared, &settings, game, &error) ||
        !(maps = map_set_load(&settings.maps, settings.reading, NULL, &error))) {
        fail_msg("%s", error.message);
    }
    assert_true(settings.network.workers <= NETWORK_WORKERS_MAX);
    for (size_t i = 0; i < shared_state_workers(&network->shared); i++) {
        network->shared.summaries[i].port = (uint16_t)(NETWORK_FIRST_PORT + i);
        network->lobbies[i] = lobby_create(&network->shared, i, maps, &broadcast);
    }
    map_set_release(maps);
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
        bad_link_clear(&wire->up);
        bad_link_clear(&wire->down);
        free(wire);
    }
    list_free(&network->guests);
    list_free(&network->wires);
    shared_state_free(&network->shared);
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
    *wire = (Wire){{&wire_ops},
                   network,
                   guest,
                   line,
                   worker < NETWORK_WORKERS_MAX ? network->lobbies[worker] : NULL,
                   .opens_at = INT64_MAX};
    wire->up.random.state = random_next(&network->random);
    wire->down.random.state = random_next(&network->random);
    for (HoistTime wait = 0; wire->lobby && wait < 2 * SECOND; wait += wait + SECOND / 4) {
        if (!bad_link_loses(&wire->up, &guest->shape, network->now + wait) &&
            !bad_link_loses(&wire->down, &guest->shape, network->now + wait)) {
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
    bad_link_send(&guest->wires[line]->up, &guest->shape, channel, packet, guest->network->now);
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

static Guest *add_guest(Network *network, HoistClientConfig config, LinkShape shape, bool simulates)
{
    Guest *guest = calloc(1, sizeof *guest);
    assert_true(guest && list_add(&network->guests, guest));
    SessionIo io = {guest, client_dial, client_send, client_hang_up, client_check_key};
    HoistError error;
    guest->shape = shape;
    guest->network = network;
    guest->address = address_from_ipv4(IPV4_LOOPBACK);
    guest->random.state = random_next(&network->random);
    /* No screen runs at quite the server's rate, so every phase between them comes up. */
    guest->frame_time = tick_length + random_between(&guest->random, -60, 60);
    guest->next_frame = network->now + random_between(&guest->random, 1, tick_length);
    guest->clock = random_between(&guest->random, 0, 1000 * SECOND);
    config.size = sizeof config;
    config.address = config.address ? config.address : "server";
    char key[2 * NOISE_KEY_SIZE + 1];
    sodium_bin2hex(key, sizeof key, network->shared.keys.public_key, NOISE_KEY_SIZE);
    if (!config.server_key && (config.room_password || config.server_password || config.token)) {
        config.server_key = key;
    }
    guest->view.session = &guest->session;
    guest->view.draws_confirmed = config.confirmed;
    SessionSink sink =
        simulates ? world_view_sink(&guest->view) : acknowledger_sink(&guest->reached);
    if (session_init(&guest->session, &config, &io, &sink, &error)) {
        fail_msg("%s", error.message);
    }
    return guest;
}

Guest *network_connect(Network *network, HoistClientConfig config, LinkShape shape)
{
    return add_guest(network, config, shape, true);
}

Guest *network_connect_bot(Network *network, HoistClientConfig config, LinkShape shape)
{
    return add_guest(network, config, shape, false);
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
static void deliver_input(Wire *wire, const DelayedPacket *packet)
{
    const HoistPlayer *player = wire->peer->player;
    HoistTick from = player ? player->inputs.receipt.next : 0;
    connections_handlers(wire->lobby)
        .received(wire->lobby, wire->peer, packet->channel, packet->data, packet->size);
    if (!player || from == 0 || packet->channel != CHANNEL_FAST) {
        return;
    }
    double waited = ticks_in(wire->network->now - packet->at);
    for (HoistTick tick = from; tick < player->inputs.receipt.next; tick++) {
        wire->guest->margin_sum += (double)tick - player->room->history.end + waited;
        wire->guest->margin_count++;
    }
}

static void serve_wire(Wire *wire)
{
    DelayedPacket packet;
    HoistTime now = wire->network->now;
    while (wire->peer && !wire->severed &&
           bad_link_take(&wire->up, &wire->guest->shape, now, &packet)) {
        deliver_input(wire, &packet);
        free(packet.data);
    }
    bool heard = !wire->severed && now >= wire->guest->shape.blackout_until;
    if (wire->peer && wire->line < 0 && wire->up.count == 0 && heard) {
        peer_broke(wire->peer, HOIST_REASON_NONE);
        wire->peer = NULL;
    }
}

static void tick_server(Network *network)
{
    size_t workers = shared_state_workers(&network->shared);
    network->ticks++;
    if (network->now < network->stalled_until) {
        return;
    }
    for (size_t i = 0; i < workers; i++) {
        lobby_set_time(network->lobbies[i], network->now, network->lobbies[i]->unix_seconds);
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
    DelayedPacket packet;
    if (wire->severed) {
        return;
    }
    if (now >= wire->opens_at && now >= guest->network->stalled_until) {
        wire->opens_at = INT64_MAX;
        wire->peer =
            connections_handlers(wire->lobby).opened(wire->lobby, &wire->link, guest->address);
        wire->peer = wire->closed ? NULL : wire->peer;
        session_opened(&guest->session, wire->line);
    }
    while (wire->line >= 0 && bad_link_take(&wire->down, &guest->shape, now, &packet)) {
        session_receive(&guest->session, wire->line, packet.channel, packet.data, packet.size);
        free(packet.data);
    }
    if (wire->line >= 0 && wire->closed && wire->down.count == 0) {
        session_broke(&guest->session, wire->line);
    }
}

static void log_events(Guest *guest)
{
    static const char *const names[] = {"entered", "closed",  "joined", "left",   "chat",
                                        "notice",  "message", "world",  "desync", "room"};
    for (const HoistClientEvent *event; (event = events_poll(&guest->session.events));) {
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
    for (int i = 0, first = session->current; i < CONNECTIONS; i++) {
        if (guest->wires[(first + i) % CONNECTIONS]) {
            hear_wire(guest, guest->wires[(first + i) % CONNECTIONS]);
        }
    }
    guest->buttons = guest->brain ? guest->brain(guest) : guest->buttons;
    input_sender_set_buttons(&session->inputs, guest->buttons);
    session_update(session);
    world_view_advance(&guest->view);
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

#include "server/core/room.h"

#include "server/core/peer.h"
#include "server/core/player.h"
#include "shared/base/text.h"

static const HoistGame *game_of(const HoistRoom *room)
{
    return &room->lobby->commons->game;
}

static void destroy(HoistRoom *room)
{
    list_remove(&room->party->rooms, room);
    list_remove(&room->lobby->rooms, room);
    list_free(&room->players);
    list_free(&room->watchers);
    hoist_world_destroy(room->world);
    frame_free(&room->frame);
    history_free(&room->history);
    view_cache_free(&room->view);
    free(room->events);
    free(room);
}

/* False if memory ran out. */
static bool start_recording(HoistRoom *room)
{
    const Commons *commons = room->lobby->commons;
    RecordingConfig config = {.room = room->party->name.text,
                              .map_name = room->chart->name,
                              .is_private = party_is_private(room->party),
                              .seats = room->party->seats,
                              .rules = &commons->rules.rules,
                              .map_bytes = room->chart->encoded.data,
                              .map_size = room->chart->encoded.size,
                              .metrics = room->lobby->metrics};
    room->recording = recording_open(commons->recorder, &config, room->world);
    return room->recording || !commons->recorder;
}

HoistRoom *room_open(Party *party, const Chart *chart)
{
    Lobby *lobby = party->lobby;
    const Commons *commons = lobby->commons;
    HoistRoom *room = calloc(1, sizeof *room + commons->game.room_data_size);
    if (!room) {
        return NULL;
    }
    room->lobby = lobby;
    room->party = party;
    room->chart = chart;
    room->phase = (unsigned)lobby->rooms.count;
    room->world = hoist_world_create(chart->map, &commons->rules.rules);
    if (!room->world || !list_add(&party->rooms, room) || !list_add(&lobby->rooms, room) ||
        !start_recording(room)) {
        destroy(room);
        return NULL;
    }
    if (commons->game.open) {
        commons->game.open(room);
    }
    return room;
}

void room_close(HoistRoom *room)
{
    if (game_of(room)->close) {
        game_of(room)->close(room);
    }
    recording_close(room->recording);
    destroy(room);
}

static void broadcast_seat(HoistRoom *room, HoistPlayer *player, bool joined)
{
    Message message = {MESSAGE_SEAT, .seat = player->seat};
    message.seat.joined = joined;
    player->seat_changed = false;
    room_broadcast(room, &message);
}

static void announce_seat(HoistRoom *room, HoistPlayer *player)
{
    broadcast_seat(room, player, false);
    recording_seat(room->recording, &player->seat);
}

/* A player may bring a score from another map, so the seat is recorded after the game's `join`. */
static void welcome(HoistRoom *room, HoistPlayer *player)
{
    bool joined = !player->carried;
    player->carried = false;
    broadcast_seat(room, player, joined);
    if (player->peer) {
        room_add_watcher(room, player->peer);
    }
    if (game_of(room)->join) {
        game_of(room)->join(room, player);
    }
    if (player->seat_changed) {
        broadcast_seat(room, player, false);
    }
    Seat seat = player->seat;
    seat.joined = joined;
    recording_seat(room->recording, &seat);
}

bool room_add_player(HoistRoom *room, HoistPlayer *player, int place)
{
    int seat = player->seat.seat;
    size_t index = 0;
    while (index < room->players.count && hoist_player_seat(room->players.items[index]) < seat) {
        index++;
    }
    if (!frame_add(&room->frame,
                   (HoistCommand){HOIST_COMMAND_ADD_BODY, (uint16_t)seat, 0, place}) ||
        !list_insert(&room->players, index, player)) {
        return false;
    }
    player->room = room;
    player->seat.since = room->history.end;
    welcome(room, player);
    return true;
}

void room_remove_player(HoistPlayer *player, bool for_good)
{
    HoistRoom *room = player->room;
    int seat = player->seat.seat;
    if (game_of(room)->leave) {
        game_of(room)->leave(room, player, for_good);
    }
    if (player->seat_changed) {
        announce_seat(room, player);
    }
    if (player->peer) {
        room_remove_watcher(room, player->peer);
    }
    frame_add(&room->frame, (HoistCommand){HOIST_COMMAND_REMOVE_BODY, (uint16_t)seat});
    list_remove(&room->players, player);
    player->room = NULL;

    Message message = {MESSAGE_LEFT, .remark = {.seat = seat}};
    text_copy(message.remark.name, sizeof message.remark.name, player->seat.name);
    if (!player->carried) {
        room_broadcast(room, &message);
    }
    recording_seat_left(room->recording, seat);
}

void room_add_watcher(HoistRoom *room, Peer *peer)
{
    if (!list_add(&room->watchers, peer)) {
        peer_refuse(peer, HOIST_REASON_SERVER_FULL, NULL);
        return;
    }
    peer->room = room;
    peer->stage = PEER_INSIDE;
    feed_enter(peer);
    for (size_t i = 0; i < room->players.count; i++) {
        const HoistPlayer *player = room->players.items[i];
        peer_send(peer, &(Message){MESSAGE_SEAT, .seat = player->seat});
    }
}

void room_remove_watcher(HoistRoom *room, Peer *peer)
{
    list_remove(&room->watchers, peer);
    feed_leave(peer);
    peer->room = NULL;
}

List room_take_watchers(HoistRoom *room)
{
    List watchers = room->watchers;
    room->watchers = (List){0};
    for (size_t i = 0; i < watchers.count; i++) {
        room_remove_watcher(room, watchers.items[i]);
    }
    return watchers;
}

size_t room_spectators(const HoistRoom *room)
{
    size_t count = 0;
    for (size_t i = 0; i < room->watchers.count; i++) {
        const Peer *peer = room->watchers.items[i];
        count += peer->feed.spectator;
    }
    return count;
}

void room_broadcast(HoistRoom *room, const Message *message)
{
    Buffer *packet = &room->lobby->packet;
    buffer_clear(packet);
    message_encode(message, packet);
    for (size_t i = 0; i < room->watchers.count; i++) {
        peer_send_packet(room->watchers.items[i], CHANNEL_CONTROL, packet);
    }
}

void room_notify(Peer *peer, const char *text)
{
    Message message = {MESSAGE_NOTICE};
    text_copy(message.remark.text, sizeof message.remark.text, text);
    peer_send(peer, &message);
}

static void press_buttons(HoistRoom *room)
{
    for (size_t i = 0; i < room->players.count; i++) {
        HoistPlayer *player = room->players.items[i];
        HoistButtons buttons = pad_take(&player->pad, room->history.end);
        const HoistBody *body = hoist_player_body(player);
        if (body && body->held != buttons) {
            frame_add(&room->frame, (HoistCommand){HOIST_COMMAND_BUTTONS, body->id, buttons});
        }
    }
}

/* A game may press the buttons of all its bodies on every tick. Only the changes are sent. */
static void drop_idle_presses(HoistRoom *room)
{
    bool touched[HOIST_MAX_BODIES] = {false};
    Frame *frame = &room->frame;
    size_t kept = 0;
    for (size_t i = 0; i < frame->count; i++) {
        HoistCommand command = frame->commands[i];
        const HoistBody *body = hoist_world_body(room->world, command.target);
        bool known = body && !touched[body->id];
        if (known && command.type == HOIST_COMMAND_BUTTONS && command.a == body->held) {
            continue;
        }
        if (known) {
            touched[body->id] = true;
        }
        frame->commands[kept++] = command;
    }
    frame->count = kept;
}

static void queue_event(void *user, const HoistEvent *event)
{
    HoistRoom *room = user;
    if (array_reserve(&room->events, &room->event_capacity, room->event_count + 1, sizeof *event)) {
        room->events[room->event_count++] = *event;
    }
}

static void step(HoistRoom *room)
{
    if (room->frame.count > 0) {
        drop_idle_presses(room);
    }
    press_buttons(room);
    room->event_count = 0;
    hoist_world_step(room->world, room->frame.commands, room->frame.count, queue_event, room);
    Bytes frame = history_add(&room->history, &room->frame);
    recording_frame(room->recording, frame.data, frame.size, room->world);
    if (frame.size > SNAPSHOT_BODY_MAX && !room->overflowed) {
        room->overflowed = true;
        lobby_log(room->lobby, WARN,
                  "room %s has more commands in a tick than fit a packet, so its clients need "
                  "full snapshots",
                  text_quote(room->party->name.text).text);
    }
    room->frame.count = 0;
}

static void run_game(HoistRoom *room)
{
    const HoistGame *game = game_of(room);
    for (size_t i = 0; i < room->event_count; i++) {
        const HoistEvent *event = &room->events[i];
        HoistPlayer *player = hoist_room_player(room, event->body);
        if (event->type == HOIST_EVENT_DOOR && player && !player->stays) {
            const HoistObject *door = hoist_map_object(room->chart->map, (size_t)event->index);
            player->door = *door->to_map ? door : player->door;
            room->lobby->untidy = true;
        }
        if (game->event) {
            game->event(room, player, event);
        }
    }
    if (game->tick) {
        game->tick(room);
    }
}

static void announce_changed_seats(HoistRoom *room)
{
    for (size_t i = 0; room->seats_changed && i < room->players.count; i++) {
        HoistPlayer *player = room->players.items[i];
        if (player->seat_changed) {
            announce_seat(room, player);
        }
    }
    room->seats_changed = false;
}

static bool is_snapshot_due(const HoistRoom *room)
{
    uint64_t rate = (uint64_t)room->lobby->commons->settings.snapshot_rate;
    return (room->lobby->ticks + room->phase) * rate % HOIST_TICK_RATE < rate;
}

static void prefetch_clients(const HoistRoom *room, bool watchers_too)
{
    for (size_t i = 0; i < room->players.count; i++) {
        player_prefetch(room->players.items[i]);
    }
    for (size_t i = 0; watchers_too && i < room->watchers.count; i++) {
        peer_prefetch(room->watchers.items[i]);
    }
}

static void send_snapshots(const HoistRoom *room)
{
    for (size_t i = 0; i < room->watchers.count; i++) {
        const Peer *peer = room->watchers.items[i];
        if (peer->link) {
            prefetch(peer->link, 1);
        }
    }
    uint32_t hash = (uint32_t)hoist_world_hash(room->world);
    for (size_t i = 0; i < room->watchers.count; i++) {
        feed_snapshot(room->watchers.items[i], hash);
    }
}

static void restart_aged(HoistRoom *room)
{
    lobby_log(room->lobby, INFO, "room %s has used up its ticks, and restarts",
              text_quote(room->party->name.text).text);
    hoist_room_notice(room, NULL, "This room has been open for two years, and starts afresh.");
    hoist_room_change_map(room, room->chart->name);
}

void room_tick(HoistRoom *room)
{
    bool due = is_snapshot_due(room);
    prefetch_clients(room, due);
    step(room);
    run_game(room);
    announce_changed_seats(room);
    if (room->history.end >= ROOM_LAST_TICK && !room->next_chart) {
        restart_aged(room);
    }
    if (room->loading) {
        room->loading = false;
        for (size_t i = 0; i < room->watchers.count; i++) {
            feed_load(room->watchers.items[i]);
        }
    }
    if (due) {
        send_snapshots(room);
    }
}

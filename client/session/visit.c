/* Enters a room, once its map and world have come, and acts on what is heard there. */
#include <sodium.h>
#include <string.h>

#include "client/session/inside.h"
#include "shared/base/error.h"
#include "shared/base/text.h"

static void report(Session *session, HoistClientEvent event)
{
    bool early = session->visit.begun && !session->visit.ready;
    events_add(early ? &session->early : &session->reports.events, &event);
}

static void discard(Download *download)
{
    buffer_free(&download->bytes);
    *download = (Download){0};
}

void visit_discard_downloads(Session *session)
{
    for (size_t i = 0; i < CARGO_COUNT; i++) {
        discard(&session->downloads[i]);
    }
}

static bool is_map(const Download *download, const uint8_t wanted[MAP_HASH_SIZE])
{
    uint8_t hash[MAP_HASH_SIZE];
    return download->complete &&
           crypto_generichash(hash, sizeof hash, download->bytes.data, download->size, NULL, 0) ==
               0 &&
           memcmp(hash, wanted, sizeof hash) == 0;
}

static bool has_map(const Session *session)
{
    const Stage *stage = &session->stage;
    return stage->map && memcmp(stage->map_hash, session->visit.map_hash, MAP_HASH_SIZE) == 0;
}

static bool has_world(const Session *session)
{
    const Download *world = &session->downloads[CARGO_WORLD];
    return world->complete && world->epoch == session->visit.enter.epoch;
}

static int take_map(Session *session, HoistError *error)
{
    Download *download = &session->downloads[CARGO_MAP];
    Stage *stage = &session->stage;
    stage_free(stage);
    stage->map = hoist_map_decode(download->bytes.data, download->size, error);
    memcpy(stage->map_hash, session->visit.map_hash, MAP_HASH_SIZE);
    discard(download);
    return stage->map ? HOIST_OK : HOIST_ERROR_FORMAT;
}

static int take_world(Session *session, HoistError *error)
{
    Download *download = &session->downloads[CARGO_WORLD];
    Full full;
    int status = HOIST_OK;
    if (!full_decode(&session->unpacker, bytes_of(&download->bytes), &full)) {
        status = failure(error, HOIST_ERROR_FORMAT, "the full snapshot is malformed");
    } else if (session->tuning.blind) {
        session->visit.reached = full.tick;
    } else {
        status = stage_take_full(&session->stage, &full, &session->rules.rules, &session->reports,
                                 error);
    }
    discard(download);
    return status;
}

static int set_stage(Session *session, HoistError *error)
{
    const Enter *enter = &session->visit.enter;
    StageKind kind = session->delayed || enter->seat < 0 ? STAGE_DELAYED : STAGE_PREDICTED;
    session->scene_current = false;
    stage_clear(&session->stage);
    if (!has_map(session) && take_map(session, error)) {
        return HOIST_ERROR_FORMAT;
    }
    return stage_open(&session->stage, enter->thin ? STAGE_THIN : kind, &session->rules.rules,
                      enter->seat)
               ? HOIST_OK
               : out_of_memory(error);
}

static void announce_entry(Session *session)
{
    const Enter *enter = &session->visit.enter;
    HoistClientStatus *status = &session->reports.status;
    status->reconnects += status->state == HOIST_STATE_RECONNECTING;
    status->seat = enter->seat;
    status->thin = enter->thin;
    memcpy(session->room, enter->room, sizeof session->room);
    memcpy(session->map, enter->map, sizeof session->map);
    session->visit.ready = true;
    report(session, (HoistClientEvent){HOIST_CLIENT_ENTERED, .seat = enter->seat});
    events_move(&session->reports.events, &session->early);
}

/* The `enter`, the map and the world come on two channels, in any order. Until all are here, the
 * last room stays on show. */
static void use_downloads(Session *session)
{
    const Visit *visit = &session->visit;
    bool entering = !visit->ready;
    bool needs_world = !visit->enter.thin;
    bool needs_map = entering && !session->tuning.blind && !has_map(session);
    HoistError error;
    if (!visit->begun || (needs_world ? !has_world(session) : !entering) ||
        (needs_map && !is_map(&session->downloads[CARGO_MAP], visit->map_hash))) {
        return;
    }
    if ((entering && !session->tuning.blind && set_stage(session, &error)) ||
        (needs_world && take_world(session, &error))) {
        stage_clear(&session->stage);
        session_close(session, HOIST_REASON_MALFORMED, "Cannot enter the room: %s.", error.message);
    } else if (entering) {
        /* A map that is still coming, or is for a later room, is left alone. */
        Download *map = &session->downloads[CARGO_MAP];
        if (map->complete && map->epoch <= visit->enter.epoch) {
            discard(map);
        }
        announce_entry(session);
    }
}

static void take_enter(Session *session, const Enter *enter)
{
    if (enter->map_hash.size != MAP_HASH_SIZE || enter->epoch == 0 || enter->seat < -1 ||
        enter->seat >= HOIST_MAX_SEATS || enter->snapshot_rate == 0) {
        session_close(session, HOIST_REASON_MALFORMED, "The server sent a malformed enter.");
        return;
    }
    session->visit = (Visit){.enter = *enter, .begun = true};
    memcpy(session->visit.map_hash, enter->map_hash.data, MAP_HASH_SIZE);
    Bytes resume = enter->seat < 0 ? enter->watch_resume : enter->resume;
    if (resume.size == RESUME_SIZE) {
        memcpy(session->resume, resume.data, RESUME_SIZE);
        session->has_seat = true;
    }
    progress_add(&session->progress, 1, session->now);
    scene_clear_seats(&session->scene);
    uplink_start(&session->uplink, enter->tick, session->now);
    clock_seed(&session->playout, enter->tick, 0, session->now);
    if (session->follows >= 0) {
        session_follow(session, session->follows);
    }
    use_downloads(session);
}

static void take_listing(Session *session, Bytes listing)
{
    bool failed = false;
    for (Items rows = items_of(unpack(&session->unpacker, listing), &failed); rows.left > 0;) {
        char name[HOIST_MAX_NAME + 1];
        char map[HOIST_MAX_MAP_NAME + 1];
        Items row = items_array(&rows);
        Bytes text = items_bytes(&row);
        text_copy_sized(name, sizeof name, (const char *)text.data, text.size);
        text = items_bytes(&row);
        text_copy_sized(map, sizeof map, (const char *)text.data, text.size);
        HoistRoomInfo room = {name, map, .players = items_uint32(&row)};
        room.seats = items_uint32(&row);
        room.spectators = items_uint32(&row);
        if (!failed) {
            report(session, (HoistClientEvent){HOIST_CLIENT_ROOM, .seat = -1, .room = &room});
        }
    }
    session_close(session, failed ? HOIST_REASON_MALFORMED : HOIST_REASON_NONE, "%s",
                  failed ? "The list of rooms is malformed." : "The rooms are listed.");
}

static void take_chunk(Session *session, const Chunk *chunk)
{
    /* Anything but a map is msgpack, which takes many times its size to parse. */
    uint32_t limit = chunk->cargo == CARGO_MAP ? DOWNLOAD_MAX : DOWNLOAD_MAX / 32;
    Download *download = &session->downloads[chunk->cargo];
    if (chunk->offset == 0) {
        discard(download);
        *download = (Download){.epoch = chunk->epoch, .size = chunk->size};
    }
    if (chunk->size > limit || chunk->offset != download->bytes.size ||
        chunk->data.size > download->size - chunk->offset) {
        session_close(session, HOIST_REASON_MALFORMED, "The server sent a malformed chunk.");
        return;
    }
    buffer_append(&download->bytes, chunk->data.data, chunk->data.size);
    /* Whole worlds keep coming to a client that gets no snapshots, and bring it no further. */
    if (!session->visit.ready) {
        progress_add(&session->progress, chunk->data.size, session->now);
    }
    download->complete = download->bytes.size == download->size;
    if (download->complete && chunk->cargo == CARGO_ROOMS) {
        take_listing(session, bytes_of(&download->bytes));
    } else if (download->complete) {
        use_downloads(session);
    }
}

static void take_seat(Session *session, const Seat *seat)
{
    if (!session->tuning.blind) {
        scene_set_seat(&session->scene, seat);
    }
    if (seat->joined) {
        report(session,
               (HoistClientEvent){HOIST_CLIENT_JOINED, .seat = seat->seat, .name = seat->name});
    }
}

static void report_remark(Session *session, HoistClientEventType type, const Remark *remark)
{
    int seat = type == HOIST_CLIENT_NOTICE ? -1 : remark->seat;
    report(session, (HoistClientEvent){type, .seat = seat, .name = remark->name, remark->text});
}

void visit_take_message(Session *session, const Message *message)
{
    switch (message->type) {
    case MESSAGE_ENTER:
        take_enter(session, &message->enter);
        break;
    case MESSAGE_CHUNK:
        if (message->chunk.cargo < CARGO_COUNT) {
            take_chunk(session, &message->chunk);
        }
        break;
    case MESSAGE_SEAT:
        take_seat(session, &message->seat);
        break;
    case MESSAGE_LEFT:
        scene_clear_seat(&session->scene, message->remark.seat);
        report_remark(session, HOIST_CLIENT_LEFT, &message->remark);
        break;
    case MESSAGE_CHAT:
        report_remark(session, HOIST_CLIENT_CHAT, &message->remark);
        break;
    case MESSAGE_NOTICE:
        report_remark(session, HOIST_CLIENT_NOTICE, &message->remark);
        break;
    case MESSAGE_GAME:
        report(session, (HoistClientEvent){HOIST_CLIENT_MESSAGE, .seat = -1,
                                           .data = message->data.data, message->data.size});
        break;
    case MESSAGE_STATS:
        if (session->tuning.on_stats) {
            session->tuning.on_stats(session->tuning.user, message->data);
        }
        break;
    default:
        break;
    }
}

static void take_delta(Session *session, HoistTick tick, Delta *delta)
{
    Visit *visit = &session->visit;
    if (session->tuning.blind) {
        bool follows_on = tick - delta->frames.left <= visit->reached;
        visit->reached = follows_on ? MAX(visit->reached, tick) : visit->reached;
    } else if (!stage_take_delta(&session->stage, tick, delta, &session->reports)) {
        Resync resync = {visit->enter.epoch, tick};
        lines_send_message(session, &(Message){MESSAGE_RESYNC, .resync = resync});
    }
}

void visit_take_snapshot(Session *session, Bytes payload)
{
    Visit *visit = &session->visit;
    Snapshot snapshot;
    const SnapshotHead *head = &snapshot.head;
    if (!visit->begun || !snapshot_decode(&session->unpacker, payload, &snapshot) ||
        head->epoch != visit->enter.epoch || (head->kind == SNAPSHOT_VIEW) != visit->enter.thin) {
        return;
    }
    /* The first packets of a split delta say nothing of the time. */
    if (head->tick > visit->newest && (visit->enter.thin || snapshot.delta.hashed)) {
        visit->newest = head->tick;
        session->reports.status.snapshots++;
        clock_observe(&session->playout, head->tick, session->now);
        uplink_hear(&session->uplink, head, session->now);
    }
    if (!visit->ready) {
        return;
    }
    lines_heard(session);
    if (!visit->running) {
        visit->running = true;
        session->progress = (Progress){0};
    }
    if (!visit->enter.thin) {
        take_delta(session, head->tick, &snapshot.delta);
    } else if (session->stage.views) {
        views_add(session->stage.views, head->tick, &snapshot.view);
    }
}

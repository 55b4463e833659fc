/* Connects, follows redirects, and gets back after the server goes quiet. */
#include <sodium.h>
#include <stdarg.h>
#include <string.h>

#include "client/session/inside.h"
#include "shared/base/text.h"
#include "shared/wire/seal.h"

static const HoistTime redial_after = 1500 * MILLISECOND;
static const HoistTime unreachable_after = 4400 * MILLISECOND;
static const HoistTime handshake_max = 8 * SECOND;
static const HoistTime quiet_max = 1500 * MILLISECOND, quiet_max_loading = 6 * SECOND;
static const HoistTime server_notices_after = 10 * SECOND; /* and then it holds the seat */
static const HoistTime patience_min = 40 * SECOND;

static HoistClientState state_of(const Session *session)
{
    return session->reports.status.state;
}

static int spare_of(const Session *session)
{
    return 1 - session->line;
}

static bool is_line_alive(const Session *session)
{
    HoistTime allowed = session->visit.ready ? quiet_max : quiet_max_loading;
    return session->lines[session->line].stage == LINE_JOINED &&
           session->now - session->heard_at <= allowed;
}

static void hang_up(Session *session, int index)
{
    Line *line = &session->lines[index];
    if (line->stage != LINE_IDLE) {
        session->io.hang_up(session->io.user, index);
        sodium_memzero(line, sizeof *line);
    }
}

void session_close(Session *session, HoistReason reason, const char *format, ...)
{
    char text[512];
    if (state_of(session) == HOIST_STATE_CLOSED) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (int i = 0; i < LINES; i++) {
        hang_up(session, i);
    }
    session->reports.status.state = HOIST_STATE_CLOSED;
    events_move(&session->reports.events, &session->early);
    events_add(&session->reports.events,
               &(HoistClientEvent){HOIST_CLIENT_CLOSED, reason, .seat = -1, .text = text});
}

static void send_on(Session *session, int index, Channel channel, const Buffer *packet)
{
    Line *line = &session->lines[index];
    uint8_t space[PACKET_MAX];
    Bytes bytes = bytes_of(packet);
    if (line->stage < LINE_GREETING) {
        return;
    }
    if (!packet->failed && packet_seal(&line->noise, channel, &bytes, space)) {
        session->io.send(session->io.user, index, channel, bytes);
    } else {
        hang_up(session, index);
    }
}

static void send_message_on(Session *session, int index, const Message *message)
{
    buffer_clear(&session->packet);
    message_encode(message, &session->packet);
    send_on(session, index, CHANNEL_CONTROL, &session->packet);
}

void lines_send(Session *session, Channel channel, const Buffer *packet)
{
    send_on(session, session->line, channel, packet);
}

void lines_send_message(Session *session, const Message *message)
{
    send_message_on(session, session->line, message);
}

void lines_heard(Session *session)
{
    session->heard_at = session->now;
    /* The server knows of a line that has opened, so that one is ended properly, by drop_spare. */
    if (session->lines[spare_of(session)].stage == LINE_DIALING) {
        hang_up(session, spare_of(session));
    }
    if (session->visit.ready && state_of(session) != HOIST_STATE_CLOSED) {
        session->reports.status.state = HOIST_STATE_PLAYING;
    }
}

void session_opened(Session *session, int index)
{
    Line *line = &session->lines[index];
    uint8_t first[NOISE_FIRST_SIZE];
    if (!session->plain) {
        noise_begin(&line->handshake, first);
    }
    line->stage = LINE_GREETING;
    line->since = session->now;
    Greeting hello = {HOIST_PROTOCOL_VERSION, {first, session->plain ? 0 : sizeof first}};
    send_message_on(session, index, &(Message){MESSAGE_HELLO, .greeting = hello});
}

void session_broke(Session *session, int index)
{
    hang_up(session, index);
}

/* The first key that a session meets is the one that it holds the server to from then on. */
static bool finish_handshake(Session *session, Line *line, Bytes answer)
{
    uint8_t key[NOISE_KEY_SIZE];
    if (answer.size != NOISE_SECOND_SIZE ||
        !noise_finish(&line->handshake, answer.data, &line->noise, key)) {
        session_close(session, HOIST_REASON_MALFORMED, "The encryption handshake failed.");
        return false;
    }
    sodium_bin2hex(session->key_text, sizeof session->key_text, key, sizeof key);
    if (session->has_key && sodium_memcmp(key, session->server_key, sizeof key) != 0) {
        session_close(session, HOIST_REASON_SERVER_KEY,
                      session->visit.enter.epoch
                          ? "The server has restarted with another key, %s."
                          : "The server's key is %s, which is not the expected one.",
                      session->key_text);
        return false;
    }
    HoistError doubt;
    if (!session->has_key && session->io.check_key(session->io.user, key, &doubt) &&
        session_has_secrets(session)) {
        session_close(session, HOIST_REASON_SERVER_KEY, "%s", doubt.message);
        return false;
    }
    memcpy(session->server_key, key, sizeof key);
    session->has_key = true;
    return true;
}

/* From here on the new line carries the session, since the server will drop the old one. */
static void join_on(Session *session, int index)
{
    Message message = {MESSAGE_JOIN, .join = session->join};
    if (session->has_seat) {
        message.join.resume = (Bytes){session->resume, RESUME_SIZE};
    }
    if (session->stage.map) {
        message.join.have_map = (Bytes){session->stage.map_hash, MAP_HASH_SIZE};
    }
    hang_up(session, session->line);
    session->line = index;
    session->uplink.round_trip = session->lines[index].round_trip;
    session->lines[index].stage = LINE_JOINED;
    session->heard_at = session->now;
    session->visit.begun = session->visit.ready = session->visit.running = false;
    progress_restart(&session->progress, session->now);
    visit_discard_downloads(session);
    lines_send_message(session, &message);
}

/* A stalled server answers a new line and the old one at about the same time, and the old one is
 * better kept. So that has a few snapshots' time to speak first. */
static bool is_spare_needed(const Session *session)
{
    if (is_line_alive(session)) {
        return false;
    }
    if (session->lines[session->line].stage != LINE_JOINED || !session->visit.begun) {
        return true;
    }
    HoistTime interval = SECOND / session->visit.enter.snapshot_rate;
    return session->now - session->lines[spare_of(session)].since > 4 * interval;
}

static void take_welcome(Session *session, int index, const Greeting *welcome)
{
    Line *line = &session->lines[index];
    if (welcome->version != HOIST_PROTOCOL_VERSION) {
        session_close(session, HOIST_REASON_VERSION,
                      "The server speaks protocol version %u, and this client %d.",
                      welcome->version, HOIST_PROTOCOL_VERSION);
    } else if (session->plain || finish_handshake(session, line, welcome->noise)) {
        line->round_trip = session->now - line->since;
        line->stage = LINE_WELCOMED;
        line->since = session->now;
        if (is_spare_needed(session)) {
            join_on(session, index);
        }
    }
}

static void take_redirect(Session *session, const Redirect *redirect)
{
    if (session->join.redirects == REDIRECTS_MAX || redirect->port == 0 ||
        redirect->port > UINT16_MAX) {
        session_close(session, HOIST_REASON_MALFORMED, "The server's redirects lead nowhere.");
        return;
    }
    if (*redirect->host) {
        text_copy(session->host, sizeof session->host, redirect->host);
    }
    session->port = (uint16_t)redirect->port;
    session->join.redirects++;
    session->trying_since = session->now;
    session->dialed_at = session->now - redial_after;
    hang_up(session, session->line);
}

static void take_bye(Session *session, int index, const Bye *bye)
{
    bool was_inside = session->visit.enter.epoch > 0;
    bool passing = bye->code == HOIST_REASON_SILENT || bye->code == HOIST_REASON_BACKLOG ||
                   (bye->code == HOIST_REASON_RATE && index != session->line);
    if ((was_inside && passing) || (index != session->line && is_line_alive(session))) {
        hang_up(session, index);
    } else {
        session_close(session, (HoistReason)MIN(bye->code, INT16_MAX), "%s",
                      *bye->text ? bye->text : reason_sentence(bye->code));
    }
}

static void take_message(Session *session, int index, Bytes payload)
{
    Message message;
    bool greeting = session->lines[index].stage == LINE_GREETING;
    bool joined = session->lines[index].stage == LINE_JOINED;
    if (message_decode(&session->unpacker, payload, &message)) {
        session_close(session, HOIST_REASON_MALFORMED, "The server sent a malformed message.");
    } else if (message.type == MESSAGE_BYE) {
        take_bye(session, index, &message.bye);
    } else if (greeting && message.type == MESSAGE_WELCOME) {
        take_welcome(session, index, &message.greeting);
    } else if (joined && message.type == MESSAGE_REDIRECT) {
        take_redirect(session, &message.redirect);
    } else if (joined) {
        visit_take_message(session, &message);
        lines_heard(session);
    }
}

void session_receive(Session *session, int index, Channel channel, uint8_t *data, size_t size)
{
    Line *line = &session->lines[index];
    Bytes payload;
    if (line->stage < (channel == CHANNEL_CONTROL ? LINE_GREETING : LINE_JOINED)) {
        return;
    }
    bool opened = packet_open(&line->noise, channel, data, size, &payload);
    if (opened && channel == CHANNEL_FAST) {
        visit_take_snapshot(session, payload);
    } else if (opened) {
        take_message(session, index, payload);
    } else if (channel != CHANNEL_FAST) {
        hang_up(session, index); /* someone has tampered with it, so try another */
    }
}

static void dial(Session *session)
{
    int index = spare_of(session);
    HoistError error;
    hang_up(session, index);
    int status = session->io.dial(session->io.user, index, session->host, session->port, &error);
    bool was_looking_up = session->looking_up;
    session->looking_up = status == DIAL_LATER;
    if (session->looking_up) {
        return;
    }
    session->dialed_at = session->now;
    if (status == HOIST_OK) {
        session->lines[index] = (Line){LINE_DIALING, session->now};
        session->trying_since = was_looking_up ? session->now : session->trying_since;
    } else if (state_of(session) == HOIST_STATE_CONNECTING) {
        session_close(session, HOIST_REASON_UNREACHABLE, "%s", error.message);
    }
}

static void give_up(Session *session)
{
    if (state_of(session) == HOIST_STATE_RECONNECTING) {
        session_close(session, HOIST_REASON_LOST, "The connection to %s:%u was lost.",
                      session->host, session->port);
    } else if (session->looking_up) {
        session_close(session, HOIST_REASON_UNREACHABLE,
                      "The server redirected to %s, and looking that name up got no answer.",
                      session->host);
    } else if (session->join.redirects > 0) {
        session_close(session, HOIST_REASON_UNREACHABLE,
                      "The server redirected to %s:%u, which does not answer: its host must open "
                      "UDP port %u.",
                      session->host, session->port, session->port);
    } else {
        session_close(session, HOIST_REASON_UNREACHABLE, "No server answers at %s:%u.",
                      session->host, session->port);
    }
}

static void drop_spare(Session *session)
{
    int index = spare_of(session);
    const Line *spare = &session->lines[index];
    if (spare->stage == LINE_WELCOMED ||
        (spare->stage == LINE_GREETING && session->now - spare->since > handshake_max)) {
        send_message_on(session, index, &(Message){MESSAGE_LEAVE});
        hang_up(session, index);
    }
}

static HoistTime patience_of(const Session *session)
{
    bool answered = session->lines[spare_of(session)].stage >= LINE_GREETING ||
                    session->lines[session->line].stage == LINE_JOINED ||
                    session->visit.enter.epoch > 0;
    HoistTime held = server_notices_after + session->visit.enter.hold_seconds * SECOND;
    return answered || session->looking_up ? MAX(held, patience_min) : unreachable_after;
}

static void try_spare(Session *session)
{
    LineStage spare = session->lines[spare_of(session)].stage;
    if (state_of(session) == HOIST_STATE_PLAYING) {
        session->reports.status.state = HOIST_STATE_RECONNECTING;
        session->trying_since = session->now;
    }
    if (spare == LINE_WELCOMED) {
        if (is_spare_needed(session)) {
            join_on(session, spare_of(session));
        }
    } else if (session->now - session->trying_since > patience_of(session)) {
        give_up(session);
    } else if (session->now - session->dialed_at >=
               (spare == LINE_GREETING ? handshake_max : redial_after)) {
        dial(session);
    }
}

void lines_update(Session *session)
{
    if (state_of(session) == HOIST_STATE_CLOSED) {
        return;
    }
    bool alive = is_line_alive(session);
    if (progress_is_stuck(&session->progress, alive && !session->visit.running, session->now)) {
        lines_send_message(session, &(Message){MESSAGE_LEAVE});
        session_close(session, HOIST_REASON_UNREACHABLE,
                      "The server at %s:%u answers, but what it sends next does not arrive. "
                      "The network between may be dropping large datagrams.",
                      session->host, session->port);
    } else if (alive) {
        drop_spare(session);
    } else {
        try_spare(session);
    }
}

/* Connects, follows redirects, and gets back after the server goes quiet. */
#include <sodium.h>
#include <stdarg.h>
#include <string.h>

#include "base/text.h"
#include "session/inside.h"
#include "wire/seal.h"

static const HoistTime redial_after = 1500 * MILLISECOND;
static const HoistTime unreachable_after = 4400 * MILLISECOND;
static const HoistTime handshake_max = 8 * SECOND;
static const HoistTime quiet_max = 1500 * MILLISECOND, quiet_max_loading = 6 * SECOND;
/* The server takes 10 s to notice, and then holds the seat for 30. */
static const HoistTime trying_max = 40 * SECOND;

static HoistClientState state_of(const Session *session)
{
    return session->reports.status.state;
}

static int spare_of(const Session *session)
{
    return 1 - session->line;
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
    hang_up(session, spare_of(session));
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
    session->lines[index].stage = LINE_JOINED;
    session->heard_at = session->now;
    session->visit.begun = session->visit.ready = false;
    visit_discard_downloads(session);
    lines_send_message(session, &message);
}

static void take_welcome(Session *session, int index, const Greeting *welcome)
{
    Line *line = &session->lines[index];
    if (welcome->version != HOIST_PROTOCOL_VERSION) {
        session_close(session, HOIST_REASON_VERSION,
                      "The server speaks protocol version %u, and this client %d.",
                      welcome->version, HOIST_PROTOCOL_VERSION);
    } else if (session->plain || finish_handshake(session, line, welcome->noise)) {
        session->uplink.round_trip = session->now - line->since;
        join_on(session, index);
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
    if (was_inside && passing) {
        hang_up(session, index);
    } else {
        session_close(session, (HoistReason)MIN(bye->code, INT16_MAX), "%s",
                      *bye->text ? bye->text : reason_sentence(bye->code));
    }
}

static void take_message(Session *session, int index, Bytes payload)
{
    Message message;
    bool joined = session->lines[index].stage == LINE_JOINED;
    if (message_decode(&session->unpacker, payload, &message)) {
        session_close(session, HOIST_REASON_MALFORMED, "The server sent a malformed message.");
    } else if (message.type == MESSAGE_BYE) {
        take_bye(session, index, &message.bye);
    } else if (!joined && message.type == MESSAGE_WELCOME) {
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
    session->dialed_at = session->now;
    if (session->io.dial(session->io.user, index, session->host, session->port, &error) == 0) {
        session->lines[index] = (Line){LINE_DIALING, session->now};
    } else if (state_of(session) == HOIST_STATE_CONNECTING) {
        session_close(session, HOIST_REASON_UNREACHABLE, "%s", error.message);
    }
}

static void give_up(Session *session)
{
    if (state_of(session) == HOIST_STATE_RECONNECTING) {
        session_close(session, HOIST_REASON_LOST, "The connection to %s:%u was lost.",
                      session->host, session->port);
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

static bool is_line_alive(const Session *session)
{
    HoistTime allowed = session->visit.ready ? quiet_max : quiet_max_loading;
    return session->lines[session->line].stage == LINE_JOINED &&
           session->now - session->heard_at <= allowed;
}

void lines_update(Session *session)
{
    if (state_of(session) == HOIST_STATE_CLOSED || is_line_alive(session)) {
        return;
    }
    if (state_of(session) == HOIST_STATE_PLAYING) {
        session->reports.status.state = HOIST_STATE_RECONNECTING;
        session->trying_since = session->now;
    }
    const Line *spare = &session->lines[spare_of(session)];
    bool answered = spare->stage == LINE_GREETING;
    bool patient = answered || session->visit.enter.epoch > 0 ||
                   session->lines[session->line].stage == LINE_JOINED;
    if (session->now - session->trying_since > (patient ? trying_max : unreachable_after)) {
        give_up(session);
    } else if (session->now - session->dialed_at >= (answered ? handshake_max : redial_after)) {
        dial(session);
    }
}

#include "client/session/session.h"

#include <sodium.h>
#include <string.h>

#include "client/session/inside.h"
#include "shared/base/error.h"
#include "shared/base/sized.h"
#include "shared/base/text.h"
#include "shared/secret/secret.h"

enum { INPUT_INTERVAL = 2, SPECTATOR_INTERVAL = 4, SECRETS_MAX = 3500 /* bytes, to fit a join */ };

static int take_text(char *to, size_t capacity, const char *from, const char *what,
                     HoistError *error)
{
    text_copy(to, capacity, from);
    if (from && strcmp(to, from) != 0) {
        return failure(error, HOIST_ERROR_ARGUMENT,
                       "%s must be UTF-8 of at most %zu bytes, with no control characters.", what,
                       capacity - 1);
    }
    return HOIST_OK;
}

/* Appends the secret, trimmed as the server trims its own, and gives its size. */
static int take_secret(Buffer *secrets, SecretSource source, size_t *size, HoistError *error)
{
    Secret secret;
    int status = secret_read(source, &secret, error);
    *size = secret.size;
    if (secrets->size + secret.size > SECRETS_MAX) {
        status = failure(error, HOIST_ERROR_ARGUMENT,
                         "The passwords and the token may take %d bytes in all.", SECRETS_MAX);
    } else if (secret.size > 0) {
        buffer_append(secrets, secret.data, secret.size);
    }
    secret_free(&secret);
    return status;
}

static int take_secrets(Session *session, const HoistClientConfig *config, HoistError *error)
{
    const SecretSource sources[] = {{.text = config->room_password, .name = "room_password"},
                                    {.text = config->server_password, .name = "server_password"},
                                    {.text = config->token, .name = "token"}};
    Bytes *fields[] = {&session->join.room_password, &session->join.password, &session->join.token};
    Buffer *secrets = &session->secrets;
    /* A buffer that grew would leave copies behind, and the join points into it. */
    if ((config->room_password || config->server_password || config->token) &&
        !buffer_extend(secrets, SECRETS_MAX)) {
        return out_of_memory(error);
    }
    buffer_clear(secrets);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        fields[i]->data = sources[i].text ? secrets->data + secrets->size : NULL;
        int status = take_secret(secrets, sources[i], &fields[i]->size, error);
        if (status) {
            return status;
        }
    }
    return HOIST_OK;
}

static int check_protection(const Session *session, const HoistClientConfig *config,
                            HoistError *error)
{
    bool has_secrets = session_has_secrets(session);
    if (config->plain && (has_secrets || config->server_key)) {
        return failure(error, HOIST_ERROR_ARGUMENT,
                       "Passwords, tokens and server keys need an encrypted session.");
    }
    if (has_secrets && !config->server_key && !(config->known_keys && *config->known_keys)) {
        return failure(error, HOIST_ERROR_ARGUMENT,
                       "A password or token goes only to a server whose key is known: set "
                       "server_key to its public key, or known_keys to a file that remembers it.");
    }
    return HOIST_OK;
}

static int take_key(Session *session, const char *hex, HoistError *error)
{
    size_t size = 0;
    session->has_key = hex != NULL;
    if (hex && (sodium_hex2bin(session->server_key, NOISE_KEY_SIZE, hex, strlen(hex), NULL, &size,
                               NULL) != 0 ||
                size != NOISE_KEY_SIZE)) {
        return failure(error, HOIST_ERROR_ARGUMENT, "A server's key is 64 hexadecimal digits.");
    }
    return HOIST_OK;
}

static int compose_join(Session *session, const HoistClientConfig *config, HoistError *error)
{
    Join *join = &session->join;
    size_t room_capacity = config->token ? sizeof join->room : HOIST_MAX_NAME + 1;
    join->watch = config->purpose == HOIST_PURPOSE_WATCH;
    join->list = config->purpose == HOIST_PURPOSE_LIST;
    join->room_size = config->room_size;
    join->stay = config->stay;
    join->physics = config->thin ? 0 : HOIST_PHYSICS_VERSION;
    join->game_version = session->rules.rules.version;
    memcpy(join->game, session->rules.name, sizeof join->game);
    if (take_text(join->name, sizeof join->name, config->name, "A name", error) ||
        take_text(join->room, room_capacity, config->room, "A room's name", error) ||
        take_text(join->map, sizeof join->map, config->map, "A map's name", error)) {
        return HOIST_ERROR_ARGUMENT;
    }
    if (join->watch && !*join->room && !config->token) {
        return failure(error, HOIST_ERROR_ARGUMENT, "To watch, name a room.");
    }
    int status = take_secrets(session, config, error);
    return status ? status : check_protection(session, config, error);
}

int session_init(Session *session, const HoistClientConfig *given, const SessionTuning *tuning,
                 const SessionIo *io, HoistError *error)
{
    HoistClientConfig config;
    memset(session, 0, sizeof *session);
    session->io = *io;
    session->tuning = tuning ? *tuning : (SessionTuning){0};
    session->follows = -1;
    session->reports.status = (HoistClientStatus){
        .room = session->room, .map = session->map, .server_key = session->key_text, .seat = -1};
    if (!sized_copy(&config, sizeof config, given) || !config.address) {
        return failure(error, HOIST_ERROR_ARGUMENT, "HoistClientConfig needs size and address.");
    }
    if (sodium_init() < 0) {
        return failure(error, HOIST_ERROR_IO, "libsodium cannot start.");
    }
    session->plain = config.plain;
    session->delayed = config.confirmed;
    if (address_split(config.address, session->host, &session->port, error) ||
        rules_adopt(&session->rules, config.rules, error) ||
        take_key(session, config.server_key, error)) {
        return HOIST_ERROR_ARGUMENT;
    }
    return compose_join(session, &config, error);
}

void session_free(Session *session)
{
    lines_send_message(session, &(Message){MESSAGE_LEAVE});
    session_close(session, HOIST_REASON_NONE, "The client was destroyed.");
    visit_discard_downloads(session);
    if (session->secrets.data) {
        sodium_memzero(session->secrets.data, session->secrets.size);
    }
    buffer_free(&session->secrets);
    buffer_free(&session->packet);
    unpacker_free(&session->unpacker);
    events_free(&session->reports.events);
    scene_free(&session->scene);
    stage_free(&session->stage);
}

void session_set_time(Session *session, HoistTime now)
{
    if (!session->started) {
        session->started = true;
        session->now = session->trying_since = now;
        session->dialed_at = now - 60 * SECOND;
    }
    session->now = MAX(session->now, now);
    session->scene_current = false;
}

static HoistTick confirmed_tick(const Session *session)
{
    if (!session->visit.ready) {
        return 0;
    }
    const HoistWorld *world = session->stage.confirmed;
    return world ? hoist_world_tick(world) : session->visit.reached;
}

/* A spectator's inputs only acknowledge. */
static void send_input(Session *session)
{
    unsigned interval = session->visit.enter.seat < 0 ? SPECTATOR_INTERVAL : INPUT_INTERVAL;
    Input input;
    interval = session->tuning.input_interval ? session->tuning.input_interval : interval;
    if (!uplink_take_input(&session->uplink, interval, session->now, &input)) {
        return;
    }
    input.epoch = session->visit.enter.epoch;
    input.confirmed = confirmed_tick(session);
    input.run_count = session->visit.enter.seat < 0 ? 0 : input.run_count;
    buffer_clear(&session->packet);
    input_encode(&input, &session->packet);
    lines_send(session, CHANNEL_FAST, &session->packet);
}

/* Far enough behind to ride out the jitter and one lost snapshot. */
static double playout_delay(const Session *session)
{
    double interval = (double)HOIST_TICK_RATE / session->visit.enter.snapshot_rate;
    return 2 * interval + 2 * session->playout.deviation;
}

void session_update(Session *session)
{
    const Stage *stage = &session->stage;
    lines_update(session);
    if (!session->visit.begun || session->reports.status.state == HOIST_STATE_CLOSED) {
        return;
    }
    uplink_advance(&session->uplink, session->now);
    clock_advance(&session->playout, -playout_delay(session), session->now);
    send_input(session);
    if (session->visit.ready && stage->prediction) {
        prediction_advance(stage->prediction, stage->confirmed, &session->uplink, session->now);
    }
    session->reports.status.round_trip = session->uplink.round_trip;
}

const HoistScene *session_scene(Session *session)
{
    const Stage *stage = &session->stage;
    if (!stage->prediction && !stage->delay && !stage->views) {
        return NULL;
    }
    /* Between two rooms the clocks already count in the next, so the last stands still. */
    double position = session->visit.ready ? session->playout.position : UINT32_MAX;
    if (session->scene_current) {
        return &session->scene;
    }
    if (stage->prediction) {
        TickClock clock = session->uplink.clock;
        clock.position = session->visit.ready ? clock.position : position;
        prediction_show(stage->prediction, &clock, &session->scene);
    } else if (stage->delay) {
        delay_show(stage->delay, position, &session->scene);
    } else {
        views_show(stage->views, stage->map, position, &session->scene);
    }
    session->scene_current = true;
    return &session->scene;
}

int session_send(Session *session, const Message *message)
{
    if (!session->visit.begun || session->lines[session->line].stage != LINE_JOINED) {
        return HOIST_ERROR_ARGUMENT;
    }
    lines_send_message(session, message);
    return HOIST_OK;
}

int session_follow(Session *session, int seat)
{
    if (seat < -1 || seat >= HOIST_MAX_SEATS) {
        return HOIST_ERROR_ARGUMENT;
    }
    /* If it cannot be sent now, it is sent on entering. */
    session->follows = seat;
    session_send(session, &(Message){MESSAGE_FOLLOW, .remark = {.seat = seat}});
    return HOIST_OK;
}

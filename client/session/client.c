#include "client/session/client.h"

#include <string.h>

#include "client/lookup/lookup.h"
#include "client/session/known_keys.h"
#include "shared/base/error.h"
#include "shared/base/sized.h"
#include "shared/base/text.h"

/* One of the session's lines: a socket, with one link on it. */
typedef struct Cable {
    HoistClient *client;
    int line;
    NetHost *host;
    NetLink *link;
    bool cut; /* its host is to be destroyed, once that is not in service */
} Cable;

struct HoistClient {
    Session session;
    ClientTuning tuning;
    Cable cables[LINES];
    char resolved_host[HOST_TEXT_SIZE];
    Address address; /* of that host */
    Lookup *lookup;  /* of the host that a redirect names */
    KnownKeys known_keys;
    NetTraffic traffic; /* of the sockets that have closed */
};

static void *on_opened(void *user, NetLink *link, Address address)
{
    Cable *cable = user;
    (void)address;
    if (cable->cut) {
        return NULL;
    }
    cable->link = link;
    session_opened(&cable->client->session, cable->line);
    return cable;
}

static void on_received(void *owner, Channel channel, uint8_t *data, size_t size)
{
    Cable *cable = owner;
    session_receive(&cable->client->session, cable->line, channel, data, size);
}

static void on_broke(void *owner, HoistReason offence)
{
    Cable *cable = owner;
    cable->link = offence ? cable->link : NULL;
    session_broke(&cable->client->session, cable->line);
}

static void add_traffic(NetTraffic *total, const NetHost *host)
{
    NetTraffic more = host ? net_traffic(host) : (NetTraffic){0};
    total->bytes_in += more.bytes_in;
    total->bytes_out += more.bytes_out;
    total->packets_in += more.packets_in;
    total->packets_out += more.packets_out;
}

static void tell_of_socket(const Cable *cable, bool open)
{
    const ClientTuning *tuning = &cable->client->tuning;
    if (tuning->on_socket) {
        tuning->on_socket(tuning->session.user, net_socket(cable->host), open);
    }
}

static void pull_out(Cable *cable)
{
    if (cable->host) {
        tell_of_socket(cable, false);
        add_traffic(&cable->client->traffic, cable->host);
        net_destroy(cable->host);
    }
    *cable = (Cable){0};
}

static void flush(Cable *cable)
{
    if (cable->host) {
        net_flush(cable->host);
    }
    if (cable->cut) {
        pull_out(cable);
    }
}

static int poll_lookup(HoistClient *client, const char *host, HoistError *error)
{
    client->lookup = client->lookup ? client->lookup : lookup_start(host);
    if (!client->lookup) {
        return failure(error, HOIST_ERROR_MEMORY, "Cannot start a thread to look up '%s'.", host);
    }
    int status = lookup_poll(client->lookup, &client->address, error);
    if (status == LOOKUP_PENDING) {
        return DIAL_LATER;
    }
    lookup_release(client->lookup);
    client->lookup = NULL;
    return status;
}

static int resolve(HoistClient *client, const char *host, HoistError *error)
{
    if (strcmp(host, client->resolved_host) == 0) {
        return HOIST_OK;
    }
    int status =
        address_parse(host, &client->address) ? HOIST_OK : poll_lookup(client, host, error);
    text_copy(client->resolved_host, sizeof client->resolved_host, status ? "" : host);
    return status;
}

static int dial(void *user, int line, const char *host, uint16_t port, HoistError *error)
{
    HoistClient *client = user;
    Cable *cable = &client->cables[line];
    flush(cable);
    int status = resolve(client, host, error);
    if (status) {
        return status;
    }
    Endpoint to = {client->address, port};
    NetHandlers handlers = {cable, .opened = on_opened, .received = on_received, .broke = on_broke};
    to = client->tuning.route ? client->tuning.route(client->tuning.session.user, to) : to;
    *cable = (Cable){client, line, net_dial(to, &handlers, error)};
    if (!cable->host) {
        return HOIST_ERROR_IO;
    }
    tell_of_socket(cable, true);
    return HOIST_OK;
}

static void send_packet(void *user, int line, Channel channel, Bytes packet)
{
    const Cable *cable = &((HoistClient *)user)->cables[line];
    if (cable->link) {
        net_send(cable->link, channel, packet.data, packet.size);
    }
}

static void hang_up(void *user, int line)
{
    Cable *cable = &((HoistClient *)user)->cables[line];
    if (cable->link) {
        net_close(cable->link);
    }
    cable->link = NULL;
    cable->cut = true;
}

static int check_key(void *user, const uint8_t key[NOISE_KEY_SIZE], HoistError *error)
{
    KnownKeys *known = &((HoistClient *)user)->known_keys;
    return known->path.size > 0 ? known_keys_check(known, key, error) : HOIST_OK;
}

/* A file that cannot be read stops only a join that has a secret to protect. */
static int open_known_keys(HoistClient *client, const HoistClientConfig *given, HoistError *error)
{
    const Session *session = &client->session;
    HoistClientConfig config;
    sized_copy(&config, sizeof config, given);
    if (!config.known_keys || session->has_key || session->plain) {
        return HOIST_OK;
    }
    int status = known_keys_open(&client->known_keys, config.known_keys, session->host,
                                 session->port, error);
    return session_has_secrets(session) ? status : HOIST_OK;
}

HoistClient *client_create(const HoistClientConfig *config, const ClientTuning *tuning,
                           HoistError *error)
{
    HoistClient *client = calloc(1, sizeof *client);
    if (!client) {
        out_of_memory(error);
        return NULL;
    }
    SessionIo io = {client, dial, send_packet, hang_up, check_key};
    client->tuning = *tuning;
    if (session_init(&client->session, config, &tuning->session, &io, error) ||
        open_known_keys(client, config, error) ||
        address_resolve(client->session.host, &client->address, error)) {
        hoist_client_destroy(client);
        return NULL;
    }
    text_copy(client->resolved_host, sizeof client->resolved_host, client->session.host);
    return client;
}

void client_receive(HoistClient *client, HoistTime now)
{
    session_set_time(&client->session, now);
    /* The session's own line goes first: if that has come back, the other is not needed. */
    for (int i = 0, first = client->session.line; i < LINES; i++) {
        const Cable *cable = &client->cables[(first + i) % LINES];
        if (cable->host && !cable->cut) {
            net_service(cable->host, now);
        }
    }
}

static void flush_all(HoistClient *client)
{
    for (int i = 0; i < LINES; i++) {
        flush(&client->cables[i]);
    }
}

void client_advance(HoistClient *client, HoistTime now)
{
    session_set_time(&client->session, now);
    session_update(&client->session);
    flush_all(client);
}

Session *client_session(HoistClient *client)
{
    return &client->session;
}

NetTraffic client_traffic(const HoistClient *client)
{
    NetTraffic total = client->traffic;
    for (int i = 0; i < LINES; i++) {
        add_traffic(&total, client->cables[i].host);
    }
    return total;
}

void client_unplug(HoistClient *client)
{
    for (int i = 0; i < LINES; i++) {
        pull_out(&client->cables[i]);
        session_broke(&client->session, i);
    }
    flush_all(client);
}

HoistClient *hoist_client_connect(const HoistClientConfig *config, HoistError *error)
{
    return client_create(config, &(ClientTuning){{0}}, error);
}

void hoist_client_destroy(HoistClient *client)
{
    if (client) {
        session_free(&client->session);
        flush_all(client);
        lookup_release(client->lookup);
        known_keys_free(&client->known_keys);
        free(client);
    }
}

void hoist_client_set_buttons(HoistClient *client, HoistButtons buttons)
{
    uplink_set_buttons(&client->session.uplink, buttons);
}

void hoist_client_update(HoistClient *client, HoistTime now)
{
    client_receive(client, now);
    client_advance(client, now);
}

const HoistClientEvent *hoist_client_poll(HoistClient *client)
{
    return events_poll(&client->session.reports.events);
}

const HoistScene *hoist_client_scene(HoistClient *client)
{
    return session_scene(&client->session);
}

const HoistClientStatus *hoist_client_status(const HoistClient *client)
{
    return &client->session.reports.status;
}

int hoist_client_chat(HoistClient *client, const char *text)
{
    Message message = {MESSAGE_CHAT};
    text_copy(message.remark.text, sizeof message.remark.text, text);
    if (!text || strcmp(text, message.remark.text) != 0) {
        return text && strlen(text) > HOIST_MAX_CHAT ? HOIST_ERROR_LIMIT : HOIST_ERROR_ARGUMENT;
    }
    return session_send(&client->session, &message);
}

int hoist_client_send(HoistClient *client, const void *data, size_t size)
{
    if (size > HOIST_MAX_MESSAGE || (size > 0 && !data)) {
        return data ? HOIST_ERROR_LIMIT : HOIST_ERROR_ARGUMENT;
    }
    return session_send(&client->session, &(Message){MESSAGE_GAME, .data = {data, size}});
}

int hoist_client_follow(HoistClient *client, int seat)
{
    return session_follow(&client->session, seat);
}

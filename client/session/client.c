#include "session/client.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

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
    Address address;    /* of that host */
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

static int resolve(HoistClient *client, const char *host, HoistError *error)
{
    if (strcmp(host, client->resolved_host) == 0) {
        return HOIST_OK;
    }
    int status = address_resolve(host, &client->address, error);
    text_copy(client->resolved_host, sizeof client->resolved_host, status ? "" : host);
    return status;
}

static int dial(void *user, int line, const char *host, uint16_t port, HoistError *error)
{
    HoistClient *client = user;
    Cable *cable = &client->cables[line];
    flush(cable);
    if (resolve(client, host, error)) {
        return HOIST_ERROR_IO;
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

HoistClient *client_create(const HoistClientConfig *config, const ClientTuning *tuning,
                           HoistError *error)
{
    HoistClient *client = calloc(1, sizeof *client);
    if (!client) {
        out_of_memory(error);
        return NULL;
    }
    SessionIo io = {client, dial, send_packet, hang_up};
    client->tuning = *tuning;
    if (session_init(&client->session, config, &tuning->session, &io, error) ||
        resolve(client, client->session.host, error)) {
        hoist_client_destroy(client);
        return NULL;
    }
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

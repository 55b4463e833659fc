/* A HoistClient is a session on real sockets. This is the finer control that a load generator
 * needs over one. */
#ifndef CLIENT_SESSION_CLIENT_H
#define CLIENT_SESSION_CLIENT_H

#include "client/session/session.h"
#include "shared/net/net.h"

/* All zeros is an ordinary client. The hooks get `session.user`. */
typedef struct ClientTuning {
    SessionTuning session;
    /* Where to send what is meant for `server`: to a relay, say. It is asked for each new socket,
     * so also after a redirect and to reconnect. */
    Endpoint (*route)(void *user, Endpoint server);
    /* A socket has opened, or is about to close. */
    void (*on_socket)(void *user, int socket, bool open);
} ClientTuning;

HoistClient *client_create(const HoistClientConfig *config, const ClientTuning *tuning,
                           HoistError *error);

/* hoist_client_update is these two. The first reads the sockets and resends what was lost, so it
 * is needed when one is readable, and otherwise only a few times a second. */
void client_receive(HoistClient *client, HoistTime now);
void client_advance(HoistClient *client, HoistTime now);

Session *client_session(HoistClient *client);

/* Of all its sockets so far. */
NetTraffic client_traffic(const HoistClient *client);

/* Closes its sockets without a word, as a change of network does. It then reconnects. */
void client_unplug(HoistClient *client);

#endif

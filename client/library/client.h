/* The parts that a HoistClient is made of. */
#ifndef CLIENT_LIBRARY_CLIENT_H
#define CLIENT_LIBRARY_CLIENT_H

#include "client/dialer/dialer.h"
#include "client/view/world_view.h"

struct HoistClient {
    Session session;
    WorldView view;
    Dialer dialer;
};

/* hoist_client_connect, over the transports that `factory` makes. */
HoistClient *client_create(const HoistClientConfig *config, const TransportFactory *factory,
                           HoistError *error);

#endif

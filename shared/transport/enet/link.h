/* Sends on an ENet link, and closes it. */
#ifndef SHARED_TRANSPORT_ENET_LINK_H
#define SHARED_TRANSPORT_ENET_LINK_H

#include "shared/transport/transport.h"

extern const LinkOps enet_link_ops;

#endif

/* How many links an ENet transport can have, and how large its datagrams can be. */
#ifndef SHARED_TRANSPORT_ENET_SIZES_H
#define SHARED_TRANSPORT_ENET_SIZES_H

enum {
    ENET_TRANSPORT_SLOTS_MAX = 4095,
    ENET_TRANSPORT_DATAGRAM_MAX = 1200, /* bytes of UDP payload in any datagram, either way */
    ENET_TRANSPORT_HEADERS = 28         /* ENet splits a packet that would not fit with these */
};

#endif

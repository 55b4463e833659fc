/* Gathers a tick's datagrams, to send many with each system call. */
#ifndef SERVER_HOST_OUTBOX_H
#define SERVER_HOST_OUTBOX_H

#include "shared/net/net.h"

typedef struct Outbox Outbox;

Outbox *outbox_create(int socket);
void outbox_destroy(Outbox *outbox);

/* Room for a datagram of at most NET_DATAGRAM_MAX bytes, to be filled before the next call. */
uint8_t *outbox_reserve(Outbox *outbox, NetPath path, size_t size);

/* What the socket will not take is dropped, as the network might drop it. */
void outbox_flush(Outbox *outbox);

#endif

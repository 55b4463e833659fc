/* Reads inputs many at a time. ENet makes a system call for each datagram, and scans all of its
 * peers for every 256. So the kernel is asked to steer the datagrams that hold one unsequenced
 * packet, which are nearly all, to a second socket on the same port. ENet reads the rest. */
#ifndef SERVER_HOST_INBOX_H
#define SERVER_HOST_INBOX_H

#include "shared/net/net.h"

typedef struct Inbox Inbox;

/* NULL, with errno set, if it cannot be opened or the system cannot steer. */
Inbox *inbox_open(const NetHost *host);

/* These accept NULL. */
void inbox_close(Inbox *inbox);
void inbox_drain(Inbox *inbox, NetHost *host, HoistTime now);

int inbox_socket(const Inbox *inbox);

#endif

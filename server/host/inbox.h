/* Reads inputs many at a time. ENet makes a system call for each datagram, and scans all of its
 * peers for every 256. So the kernel is asked to steer the datagrams that hold one unsequenced
 * packet, which are nearly all, to a second socket on the same port. ENet reads the rest. */
#ifndef HOST_INBOX_H
#define HOST_INBOX_H

#include "net/net.h"

typedef struct Inbox Inbox;

/* NULL if the system cannot steer, and then ENet goes on reading everything. */
Inbox *inbox_open(const NetHost *host);

/* These accept NULL. */
void inbox_close(Inbox *inbox);
void inbox_drain(Inbox *inbox, NetHost *host, HoistTime now);

int inbox_socket(const Inbox *inbox);

#endif

/* Opens the control port's TCP socket. */
#ifndef SERVER_CONTROL_LISTENER_H
#define SERVER_CONTROL_LISTENER_H

#include <sys/socket.h>

#include <hoist/base.h>

/* "ADDR:PORT" in numbers, with an IPv6 address in brackets. */
typedef struct SocketName {
    char text[80];
} SocketName;

SocketName socket_name(const struct sockaddr *address);

/* Listens on "ADDR:PORT". Returns the socket and where it is bound, or a HoistStatus. */
int listener_open(const char *address, SocketName *bound, HoistError *error);

#endif

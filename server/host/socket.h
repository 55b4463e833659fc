/* What a worker needs of its socket that ENet does not offer. */
#ifndef SERVER_HOST_SOCKET_H
#define SERVER_HOST_SOCKET_H

#include <netinet/in.h>
#include <stdalign.h>
#include <sys/socket.h>

#include "shared/net/net.h"

/* What a message needs to take a path: its destination, and a control message with its source. */
typedef struct SocketPath {
    struct sockaddr_in remote;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct in_pktinfo))];
} SocketPath;

/* Has the kernel drop the datagrams that are too short or too long to be ENet's. ENet takes an
 * empty one to mean that the socket is drained, so a trickle of them would starve every player. */
bool socket_drop_odd_sizes(int socket);

/* About how many small datagrams it can hold. The system may have granted less than was asked. */
size_t socket_room(int socket);

/* Has the kernel note the address that each datagram was sent to, for socket_peek. */
bool socket_note_destinations(int socket);

/* The path of the next datagram, which is left to be read. Zeros if there is none. */
NetPath socket_peek(int socket);

/* Sets a message's name and control data, which are kept in `storage`. */
void socket_set_path(struct msghdr *message, SocketPath *storage, NetPath path);

/* Starts a datagram on this path, and leaves it to the next send to fill and finish. */
void socket_address_next(int socket, NetPath path);

#endif

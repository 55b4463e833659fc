#include "server/host/socket.h"

#include <linux/filter.h>
#include <string.h>

#include "shared/base/macros.h"

enum { UDP_HEADER = 8, SHORTEST = 6, LONGEST = 4096 };
enum { DATAGRAM_COST = 1024 /* what the kernel charges a socket for a small one */ };

bool socket_drop_odd_sizes(int socket)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, UDP_HEADER + SHORTEST, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER + LONGEST, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, UDP_HEADER + LONGEST), /* keep */
        BPF_STMT(BPF_RET | BPF_K, 0),                    /* drop */
    };
    struct sock_fprog program = {COUNT_OF(steps), steps};
    return setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program) == 0;
}

size_t socket_room(int socket)
{
    int bytes = 0;
    socklen_t size = sizeof bytes;
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &bytes, &size);
    return (size_t)bytes / DATAGRAM_COST;
}

bool socket_note_destinations(int socket)
{
    return setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int)) == 0;
}

NetPath socket_peek(int socket)
{
    SocketPath storage;
    struct msghdr message = {.msg_name = &storage.remote,
                             .msg_namelen = sizeof storage.remote,
                             .msg_control = storage.control,
                             .msg_controllen = sizeof storage.control};
    const struct cmsghdr *control =
        recvmsg(socket, &message, MSG_PEEK) < 0 ? NULL : CMSG_FIRSTHDR(&message);
    if (!control) {
        return (NetPath){0};
    }
    struct in_pktinfo info;
    memcpy(&info, CMSG_DATA(control), sizeof info);
    return (NetPath){ntohl(info.ipi_spec_dst.s_addr),
                     {ntohl(storage.remote.sin_addr.s_addr), ntohs(storage.remote.sin_port)}};
}

void socket_set_path(struct msghdr *message, SocketPath *storage, NetPath path)
{
    storage->remote = (struct sockaddr_in){.sin_family = AF_INET,
                                           .sin_port = htons(path.remote.port),
                                           .sin_addr = {htonl(path.remote.address)}};
    message->msg_name = &storage->remote;
    message->msg_namelen = sizeof storage->remote;
    message->msg_control = storage->control;
    message->msg_controllen = path.local ? sizeof storage->control : 0;
    if (path.local) {
        struct in_pktinfo info = {.ipi_spec_dst = {htonl(path.local)}};
        struct cmsghdr *control = CMSG_FIRSTHDR(message);
        control->cmsg_len = CMSG_LEN(sizeof info);
        control->cmsg_level = IPPROTO_IP;
        control->cmsg_type = IP_PKTINFO;
        memcpy(CMSG_DATA(control), &info, sizeof info);
    }
}

/* The first send of a corked datagram fixes its addresses; see udp(7). */
void socket_address_next(int socket, NetPath path)
{
    SocketPath storage = {0};
    struct msghdr message = {0};
    socket_set_path(&message, &storage, path);
    sendmsg(socket, &message, MSG_MORE);
}

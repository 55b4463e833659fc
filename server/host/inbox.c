#include "server/host/inbox.h"

#include <errno.h>
#include <linux/filter.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "shared/base/macros.h"

enum {
    BATCH = 32,
    BATCHES_MAX = 1024,   /* in one drain, so that a flood cannot hold a tick for ever */
    INPUT_SIZE_MAX = 256, /* anything longer goes to ENet, which keeps the batch small */
    TO_ENET = 0,
    TO_INBOX = 1
};

struct Inbox {
    int socket;
    struct mmsghdr messages[BATCH];
    struct iovec parts[BATCH];
    struct sockaddr_in addresses[BATCH];
    uint8_t bytes[BATCH][INPUT_SIZE_MAX];
};

/* The program sees a datagram's payload, and returns the index of a socket in the order that they
 * were bound. A load from past the end returns 0. */
static bool steer(int socket)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, NET_LONE_MASK),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NET_LONE_START, 0, 7),
        BPF_STMT(BPF_LD | BPF_H | BPF_ABS, NET_LONE_HEADERS - 2),
        BPF_STMT(BPF_ALU | BPF_ADD | BPF_K, NET_LONE_HEADERS),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, INPUT_SIZE_MAX, 4, 0),
        BPF_STMT(BPF_MISC | BPF_TAX, 0),
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_X, 0, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, TO_INBOX),
        BPF_STMT(BPF_RET | BPF_K, TO_ENET),
    };
    struct sock_fprog program = {COUNT_OF(steps), steps};
    return setsockopt(socket, SOL_SOCKET, SO_ATTACH_REUSEPORT_CBPF, &program, sizeof program) == 0;
}

static bool set_option(int socket, int option, int value)
{
    return setsockopt(socket, SOL_SOCKET, option, &value, sizeof value) == 0;
}

/* ENet's socket was bound before it allowed sharing, so a second server still finds the port in
 * use. */
static bool share_port(int enet_socket, int socket)
{
    struct sockaddr_in at;
    socklen_t size = sizeof at;
    return getsockname(enet_socket, (struct sockaddr *)&at, &size) == 0 &&
           set_option(socket, SO_RCVBUF, NET_SOCKET_BUFFER) &&
           set_option(enet_socket, SO_REUSEPORT, 1) && set_option(socket, SO_REUSEPORT, 1) &&
           bind(socket, (struct sockaddr *)&at, size) == 0 && steer(socket);
}

Inbox *inbox_open(const NetHost *host)
{
    Inbox *inbox = calloc(1, sizeof *inbox);
    if (!inbox) {
        return NULL;
    }
    inbox->socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (inbox->socket < 0 || !share_port(net_socket(host), inbox->socket)) {
        int cause = errno;
        inbox_close(inbox);
        errno = cause;
        return NULL;
    }
    for (size_t i = 0; i < BATCH; i++) {
        inbox->parts[i] = (struct iovec){inbox->bytes[i], INPUT_SIZE_MAX};
        inbox->messages[i].msg_hdr = (struct msghdr){.msg_name = &inbox->addresses[i],
                                                     .msg_namelen = sizeof inbox->addresses[i],
                                                     .msg_iov = &inbox->parts[i],
                                                     .msg_iovlen = 1};
    }
    return inbox;
}

void inbox_close(Inbox *inbox)
{
    if (inbox && inbox->socket >= 0) {
        close(inbox->socket);
    }
    free(inbox);
}

void inbox_drain(Inbox *inbox, NetHost *host, HoistTime now)
{
    NetDatagram datagrams[BATCH];
    for (int batch = 0, count = BATCH; inbox && count == BATCH && batch < BATCHES_MAX; batch++) {
        count = recvmmsg(inbox->socket, inbox->messages, BATCH, 0, NULL);
        for (int i = 0; i < count; i++) {
            const struct sockaddr_in *from = &inbox->addresses[i];
            datagrams[i] = (NetDatagram){{ntohl(from->sin_addr.s_addr), ntohs(from->sin_port)},
                                         inbox->bytes[i],
                                         inbox->messages[i].msg_len};
        }
        net_take(host, datagrams, (size_t)MAX(count, 0), now);
    }
}

int inbox_socket(const Inbox *inbox)
{
    return inbox->socket;
}

#include "shared/platform/platform.h"

#include <linux/filter.h>
#include <sys/socket.h>

#include "shared/base/macros.h"

enum {
    UDP_HEADER = 8,
    DATAGRAM_COST = 1024 /* what the kernel charges a socket for a small one */
};

bool platform_limit_datagram_size(int socket, unsigned shortest, unsigned longest)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, UDP_HEADER + shortest, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER + longest, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, UDP_HEADER + longest), /* keep */
        BPF_STMT(BPF_RET | BPF_K, 0),                    /* drop */
    };
    struct sock_fprog program = {COUNT_OF(steps), steps};
    return setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program) == 0;
}

size_t platform_socket_capacity(int socket)
{
    int bytes = 0;
    socklen_t size = sizeof bytes;
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &bytes, &size);
    return (size_t)bytes / DATAGRAM_COST;
}

#include "host/socket.h"

#include <linux/filter.h>
#include <sys/socket.h>

#include "base/macros.h"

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

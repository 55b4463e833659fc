#include "host/sieve.h"

#include <linux/filter.h>
#include <sys/socket.h>

#include "base/macros.h"

enum { UDP_HEADER = 8, SHORTEST = 6, LONGEST = 4096 };

bool sieve_attach(int socket)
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

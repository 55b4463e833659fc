#include "server/host/outbox.h"

#include <stdlib.h>

#include "server/host/socket.h"
#include "shared/base/macros.h"

enum { BATCH = 64, BATCH_BYTES = 16 << 10 };

struct Outbox {
    int socket;
    unsigned count;
    size_t used;
    struct mmsghdr messages[BATCH];
    struct iovec parts[BATCH];
    SocketPath paths[BATCH];
    uint8_t bytes[BATCH_BYTES];
};

Outbox *outbox_create(int socket)
{
    Outbox *outbox = calloc(1, sizeof *outbox);
    if (!outbox) {
        return NULL;
    }
    outbox->socket = socket;
    for (size_t i = 0; i < BATCH; i++) {
        outbox->messages[i].msg_hdr =
            (struct msghdr){.msg_iov = &outbox->parts[i], .msg_iovlen = 1};
    }
    return outbox;
}

void outbox_destroy(Outbox *outbox)
{
    free(outbox);
}

uint8_t *outbox_reserve(Outbox *outbox, NetPath path, size_t size)
{
    if (outbox->count == BATCH || outbox->used + size > BATCH_BYTES) {
        outbox_flush(outbox);
    }
    uint8_t *room = outbox->bytes + outbox->used;
    socket_set_path(&outbox->messages[outbox->count].msg_hdr, &outbox->paths[outbox->count], path);
    outbox->parts[outbox->count++] = (struct iovec){room, size};
    outbox->used += size;
    return room;
}

/* sendmmsg stops at the first datagram that fails, which must not cost the others theirs. */
void outbox_flush(Outbox *outbox)
{
    for (unsigned done = 0; done < outbox->count;) {
        int sent = sendmmsg(outbox->socket, outbox->messages + done, outbox->count - done, 0);
        done += (unsigned)MAX(sent, 1);
    }
    outbox->count = 0;
    outbox->used = 0;
}

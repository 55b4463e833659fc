/* A private hoist-server on loopback, as a child process. It ends when its standard input does, so
 * it cannot outlive this process, however that ends. */
#ifndef CLIENT_TERMINAL_LOCAL_SERVER_H
#define CLIENT_TERMINAL_LOCAL_SERVER_H

#include <sys/types.h>

#include <hoist/base.h>

#include "shared/base/buffer.h"

/* All zeros is no server. */
typedef struct LocalServer {
    pid_t pid;
    int input, output; /* the ends of its pipes; `output` has its errors too */
    Buffer unread;
    char address[64], key[80];
} LocalServer;

/* Starts it with these further arguments, each ended by a NUL, and waits until it listens. */
int local_server_start(LocalServer *server, const Buffer *arguments, HoistError *error);

/* Copies the next error that it has logged, if there is one. */
bool local_server_read(LocalServer *server, char *line, size_t capacity);

/* Makes it read its maps again. */
void local_server_reload(const LocalServer *server);

/* Waits until it has gone. */
void local_server_stop(LocalServer *server);

#endif

/* A worker: a thread with its own loop, socket and lobby. Other threads reach it only by errands,
 * so it never takes a lock. */
#ifndef SERVER_HOST_WORKER_H
#define SERVER_HOST_WORKER_H

#include <pthread.h>
#include <uv.h>

#include "server/core/lobby.h"
#include "server/host/inbox.h"
#include "server/host/outbox.h"
#include "server/host/pace.h"
#include "shared/base/bucket.h"

typedef struct Errand Errand;

typedef struct Worker {
    struct Worker *next; /* the workers form a ring */
    Lobby *lobby;
    NetHost *net;
    Inbox *inbox; /* may be NULL */
    Outbox *outbox;
    Pace pace;
    size_t socket_room;
    Bucket mismatch_lines;
    uv_loop_t loop;
    uv_timer_t timer;
    uv_poll_t enet_poll, inbox_poll;
    uv_async_t bell;
    pthread_t thread;
    bool has_loop, running;
    HoistTime closing_until; /* set once it has begun to stop */
    _Atomic(Errand *) errands;
    _Atomic HoistTime busy_since; /* 0 while it waits */
    atomic_bool stopping;
} Worker;

/* Binds the port of the worker at `index`. Close the worker even if this fails. */
int worker_open(Worker *worker, Commons *commons, size_t index, Atlas *atlas, HoistError *error);

bool worker_start(Worker *worker);

/* Asks it to tell its players and stop. */
void worker_stop(Worker *worker);

/* Waits until it has. */
void worker_join(Worker *worker);

/* Frees it, once all workers have been joined. */
void worker_close(Worker *worker);

#endif

/* What the server's background threads share: a start that leaves signals to the program, and a
 * latch that one thread sets and others wait for, for a bounded time. */
#ifndef THREAD_THREAD_H
#define THREAD_THREAD_H

#include <pthread.h>
#include <uv.h>

#include <hoist/base.h>

/* Starts a thread with every signal blocked, so that it never runs a handler, and a closed pipe
 * gives it an error in place of SIGPIPE. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

typedef struct Latch {
    uv_mutex_t mutex;
    uv_cond_t changed;
    bool is_set;
} Latch;

bool latch_init(Latch *latch);
void latch_destroy(Latch *latch);
void latch_set(Latch *latch);

/* Returns whether the latch was set within `timeout`. */
bool latch_wait(Latch *latch, HoistTime timeout);

/* The time on the clock that waits are measured by. */
HoistTime thread_clock(void);

#endif

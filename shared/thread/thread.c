#include "shared/thread/thread.h"

#include "shared/base/macros.h"

enum { NANOSECONDS_PER_MICROSECOND = 1000 };

/* These go to the thread that caused them. With one blocked, a fault kills the process, and neither
 * the program's handler nor a sanitizer's runs. */
static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT};

sigset_t thread_block_signals(void)
{
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        sigdelset(&blocked, faults[i]);
    }
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    return before;
}

void thread_restore_signals(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

bool thread_start(uv_thread_t *thread, uv_thread_cb run, void *argument)
{
    sigset_t signals = thread_block_signals();
    int status = uv_thread_create(thread, run, argument);
    thread_restore_signals(&signals);
    return status == 0;
}

HoistTime thread_clock(void)
{
    return (HoistTime)(uv_hrtime() / NANOSECONDS_PER_MICROSECOND);
}

void thread_sleep_until(HoistTime time)
{
    HoistTime left = time - thread_clock();
    if (left > 0) {
        nanosleep(&(struct timespec){left / SECOND, left % SECOND * NANOSECONDS_PER_MICROSECOND},
                  NULL);
    }
}

HoistTime thread_cpu_time(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * SECOND + used.tv_nsec / NANOSECONDS_PER_MICROSECOND;
}

void thread_detach(const uv_thread_t *thread)
{
    pthread_detach(*thread);
}

bool latch_init(Latch *latch)
{
    latch->is_set = false;
    if (uv_mutex_init(&latch->mutex) != 0) {
        return false;
    }
    if (uv_cond_init(&latch->changed) != 0) {
        uv_mutex_destroy(&latch->mutex);
        return false;
    }
    return true;
}

void latch_destroy(Latch *latch)
{
    uv_cond_destroy(&latch->changed);
    uv_mutex_destroy(&latch->mutex);
}

void latch_set(Latch *latch)
{
    uv_mutex_lock(&latch->mutex);
    latch->is_set = true;
    uv_cond_broadcast(&latch->changed);
    uv_mutex_unlock(&latch->mutex);
}

bool latch_wait(Latch *latch, HoistTime timeout)
{
    HoistTime deadline = thread_clock() + timeout;
    uv_mutex_lock(&latch->mutex);
    for (HoistTime left = timeout; !latch->is_set && left > 0; left = deadline - thread_clock()) {
        uv_cond_timedwait(&latch->changed, &latch->mutex,
                          (uint64_t)left * NANOSECONDS_PER_MICROSECOND);
    }
    bool is_set = latch->is_set;
    uv_mutex_unlock(&latch->mutex);
    return is_set;
}

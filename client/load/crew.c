#include "client/load/crew.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#include "client/load/bot.h"
#include "shared/base/error.h"

enum {
    SLICES = 8, /* of a tick. Each has its share of the bots, so that their packets are spread */
    READY = 256,
    STATS_TICKS = HOIST_TICK_RATE / 4,
    LEAVES_PER_TICK = 64
};

struct Crew {
    Ground ground;
    LoadBot *bots;
    size_t count, number;
    Random random;
    Phase phase;
    HoistTime start;
    double churn_owed; /* events */
    int64_t churned_tick, stats_tick;
    pthread_t thread;

    /* Shared with the thread that runs the whole. */
    _Atomic Phase ordered;
    _Atomic HoistTime unanswered;
    atomic_bool stats_wanted;
    pthread_mutex_t mutex;
    Tally published;
};

static HoistTime read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

HoistTime crew_clock(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

void crew_sleep_until(HoistTime time)
{
    struct timespec until = {time / SECOND, time % SECOND * 1000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

/* A room's first bot checks its hashes, so that one stays for as long as others are there. */
static void churn_one(Crew *crew)
{
    const LoadPlan *plan = crew->ground.plan;
    LoadBot *bot = &crew->bots[random_next(&crew->random) % crew->count];
    bool needed = plan_is_first_in_room(plan, bot->index) &&
                  plan_room_population(plan, plan_room_of(plan, bot->index)) > 1;
    if (random_chance(&crew->random, 0.5) || needed) {
        load_bot_reconnect(bot);
    } else {
        load_bot_leave(bot);
    }
}

static void churn(Crew *crew, int64_t ticks)
{
    double minutes = (double)ticks / (60 * HOIST_TICK_RATE);
    crew->churn_owed += crew->ground.plan->churn / 100 * (double)crew->count * minutes;
    while (crew->churn_owed >= 1) {
        crew->churn_owed--;
        churn_one(crew);
    }
}

static void ask_for_stats(Crew *crew)
{
    crew->stats_tick = crew->ground.tick + STATS_TICKS;
    for (size_t i = 0; i < crew->count && !load_bot_ask_for_stats(&crew->bots[i]); i++) {
    }
}

static void stop_timing(Crew *crew)
{
    Ground *ground = &crew->ground;
    for (size_t i = 0; i < crew->count; i++) {
        load_bot_stop_timing(&crew->bots[i]);
    }
    probe_stop(&ground->probe, atomic_load(&crew->unanswered), &ground->tally);
    ground->tally.counts[COUNT_THREADS_STOPPED]++;
}

static void retire_all(Crew *crew)
{
    for (size_t i = 0; i < crew->count; i++) {
        load_bot_retire(&crew->bots[i], crew->ground.tick + (int64_t)(i / LEAVES_PER_TICK));
    }
}

static void publish(Crew *crew)
{
    Tally *tally = &crew->ground.tally;
    tally->counts[COUNT_THREAD_TIME] = (uint64_t)(crew_clock() - crew->start);
    tally->counts[COUNT_THREAD_CPU] = (uint64_t)read_clock(CLOCK_THREAD_CPUTIME_ID);
    pthread_mutex_lock(&crew->mutex);
    crew->published = *tally;
    pthread_mutex_unlock(&crew->mutex);
}

static void end_tick(Crew *crew)
{
    Phase ordered = atomic_load(&crew->ordered);
    if (ordered == PHASE_STOPPED && crew->phase != PHASE_STOPPED) {
        stop_timing(crew);
    } else if (ordered == PHASE_LEAVE && crew->phase != PHASE_LEAVE) {
        retire_all(crew);
    }
    crew->phase = ordered;
    if (crew->phase == PHASE_STEADY) {
        churn(crew, crew->ground.tick - crew->churned_tick);
    }
    crew->churned_tick = crew->ground.tick;
    if (crew->number == 0 &&
        (atomic_exchange(&crew->stats_wanted, false) || crew->ground.tick >= crew->stats_tick)) {
        ask_for_stats(crew);
    }
    quarantine_expire(&crew->ground.quarantine, crew->ground.now);
    publish(crew);
}

static void listen_to_ready(Ground *ground)
{
    struct epoll_event ready[READY];
    for (int count = READY; count == READY;) {
        count = epoll_wait(ground->epoll, ready, READY, 0);
        for (int i = 0; i < count; i++) {
            load_bot_listen(ready[i].data.ptr);
        }
    }
}

static void run_slice(Crew *crew, size_t slice)
{
    Ground *ground = &crew->ground;
    if (ground->relay) {
        relay_deliver(ground->relay, ground->now);
    }
    listen_to_ready(ground);
    for (size_t i = crew->count * slice / SLICES; i < crew->count * (slice + 1) / SLICES; i++) {
        if (ground->tick >= crew->bots[i].wake_tick) {
            load_bot_act(&crew->bots[i]);
        }
    }
    if (ground->relay) {
        relay_collect(ground->relay);
    }
}

static bool is_done(const Crew *crew)
{
    bool done = crew->phase == PHASE_LEAVE;
    for (size_t i = 0; done && i < crew->count; i++) {
        done = crew->bots[i].stage == BOT_GONE;
    }
    return done && (!crew->ground.relay || relay_is_empty(crew->ground.relay));
}

/* It sleeps by the clock and never on a socket, since on loopback a sender pays for the waking.
 * When it is whole ticks behind it drops them, and counts each of their slices as that late. */
static void *work(void *argument)
{
    Crew *crew = argument;
    Ground *ground = &crew->ground;
    for (int64_t slices = 0; !is_done(crew); slices++) {
        HoistTime due = crew->start + slices * SECOND / (HOIST_TICK_RATE * SLICES);
        while ((ground->now = crew_clock()) < due) {
            crew_sleep_until(due);
        }
        int64_t dropped = (ground->now - due) * HOIST_TICK_RATE / SECOND * SLICES;
        spread_add(&ground->tally.timings[TIMING_GENERATOR_LATENESS], ground->now - due,
                   1 + (uint64_t)dropped);
        slices += dropped;
        ground->tick = slices / SLICES;
        run_slice(crew, (size_t)(slices % SLICES));
        if (slices % SLICES == SLICES - 1) {
            end_tick(crew);
        }
    }
    return NULL;
}

static void destroy(Crew *crew)
{
    for (size_t i = 0; i < crew->count; i++) {
        load_bot_free(&crew->bots[i]);
    }
    relay_destroy(crew->ground.relay);
    quarantine_expire(&crew->ground.quarantine, INT64_MAX);
    if (crew->ground.epoll >= 0) {
        close(crew->ground.epoll);
    }
    probe_free(&crew->ground.probe);
    pthread_mutex_destroy(&crew->mutex);
    free(crew->bots);
    free(crew);
}

static bool hire_bots(Crew *crew)
{
    const LoadPlan *plan = crew->ground.plan;
    size_t threads = plan_threads(plan);
    size_t first = (size_t)plan->clients * crew->number / threads;
    size_t count = (size_t)plan->clients * (crew->number + 1) / threads - first;
    crew->bots = calloc(count, sizeof *crew->bots);
    for (size_t i = 0; crew->bots && i < count; i++) {
        double turn = (double)(i * threads + crew->number) / plan->ramp_rate;
        load_bot_init(&crew->bots[crew->count++], &crew->ground, first + i,
                      (int64_t)(turn * HOIST_TICK_RATE));
    }
    return crew->bots;
}

/* Returns 0, or an errno. */
static int set_out(Crew *crew)
{
    Ground *ground = &crew->ground;
    Impairment link = ground->plan->link;
    if ((ground->epoll = epoll_create1(EPOLL_CLOEXEC)) < 0 || !hire_bots(crew) ||
        (impairs(link) && !(ground->relay = relay_create(link, random_next(&crew->random))))) {
        return errno;
    }
    crew->start = crew_clock();
    return pthread_create(&crew->thread, NULL, work, crew);
}

Crew *crew_start(const LoadPlan *plan, const char *run_name, size_t number, HoistError *error)
{
    Crew *crew = calloc(1, sizeof *crew);
    if (!crew) {
        out_of_memory(error);
        return NULL;
    }
    crew->ground.plan = plan;
    crew->ground.run_name = run_name;
    crew->ground.input_interval = plan_input_interval(plan);
    /* A bot that is trying to get back has two sockets. */
    crew->ground.quarantine.lowest = (int)(plan_descriptors(plan) * 5 / 4);
    crew->number = number;
    crew->random = (Random){(uint64_t)plan->seed << 16 | number};
    pthread_mutex_init(&crew->mutex, NULL);
    int cause = set_out(crew);
    if (cause) {
        error_store(error, HOIST_ERROR_IO, "cannot start a thread: %s", strerror(cause));
        destroy(crew);
        return NULL;
    }
    return crew;
}

void crew_enter(Crew *crew, Phase phase)
{
    atomic_store(&crew->ordered, phase);
}

void crew_stop_timing(Crew *crew, HoistTime unanswered)
{
    atomic_store(&crew->unanswered, unanswered);
    crew_enter(crew, PHASE_STOPPED);
}

void crew_ask_for_stats(Crew *crew)
{
    atomic_store(&crew->stats_wanted, true);
}

void crew_add_tally(Crew *crew, Tally *total)
{
    pthread_mutex_lock(&crew->mutex);
    tally_add(total, &crew->published);
    pthread_mutex_unlock(&crew->mutex);
}

void crew_finish(Crew *crew, Tally *total, Problems *problems)
{
    crew_enter(crew, PHASE_LEAVE);
    pthread_join(crew->thread, NULL);
    tally_add(total, &crew->ground.tally);
    problems_merge(problems, &crew->ground.problems);
    destroy(crew);
}

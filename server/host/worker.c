#include "server/host/worker.h"

#include <errno.h>
#include <string.h>
#include <time.h>

#include "server/core/match.h"
#include "server/core/peer.h"
#include "server/host/errand.h"
#include "server/host/loop.h"
#include "server/host/socket.h"
#include "server/thread/thread.h"
#include "shared/base/error.h"

static const HoistTime farewell = SECOND / 2; /* to deliver the news of a stop */
static const Rate mismatch_rate = {60 * SECOND, 5};

_Static_assert(NET_LONE_HEADERS + FAST_PAYLOAD_MAX + NOISE_OVERHEAD <= NET_DATAGRAM_MAX,
               "the largest snapshot, sealed, fits one datagram");

static size_t on_knock(void *user, Address address)
{
    Worker *worker = user;
    return worker->closing_until ? 0 : lobby_knock(worker->lobby, address);
}

static void *on_opened(void *user, NetLink *link, Address address)
{
    Worker *worker = user;
    return worker->closing_until ? NULL : peer_open(worker->lobby, link, address);
}

static void on_received(void *peer, Channel channel, uint8_t *data, size_t size)
{
    peer_receive(peer, channel, data, size);
}

static void expect(const void *peer)
{
    peer_prefetch(peer);
}

static void on_broke(void *peer, HoistReason offence)
{
    peer_broke(peer, offence);
}

static void on_mismatched(void *user, Address address, const char *cause)
{
    Worker *worker = user;
    char text[ADDRESS_TEXT_SIZE];
    if (bucket_take(&worker->mismatch_lines, mismatch_rate, 1, worker->lobby->now)) {
        lobby_log(worker->lobby, WARN, "%s cannot connect: %s", address_format(address, text),
                  cause);
    }
}

static uint8_t *reserve(void *user, NetPath path, size_t size)
{
    Worker *worker = user;
    return outbox_reserve(worker->outbox, path, size);
}

static NetPath peek(void *user)
{
    Worker *worker = user;
    return socket_peek(net_socket(worker->net));
}

static void address_next(void *user, NetPath path)
{
    Worker *worker = user;
    socket_address_next(net_socket(worker->net), path);
}

static bool link_send(void *link, Channel channel, const uint8_t *data, size_t size)
{
    return net_send(link, channel, data, size);
}

static size_t link_backlog(const void *link)
{
    return net_backlog(link);
}

static HoistTime link_round_trip(const void *link)
{
    return net_round_trip(link);
}

static void link_close(void *link)
{
    net_close(link);
}

static void gather_rooms(void *worker, uint64_t peer_id)
{
    errand_list_rooms(worker, peer_id);
}

static void evict(void *worker, const char *account, uint64_t serial)
{
    errand_evict(worker, account, serial);
}

static void begin_work(Worker *worker, HoistTime now)
{
    atomic_store_explicit(&worker->busy_since, now, memory_order_relaxed);
    worker->lobby->now = now;
    worker->lobby->unix_seconds = time(NULL);
}

static void receive(Worker *worker)
{
    net_service(worker->net, worker->lobby->now);
    inbox_drain(worker->inbox, worker->net, worker->lobby->now);
}

static void end_work(Worker *worker)
{
    Metrics *metrics = worker->lobby->metrics;
    net_flush(worker->net);
    outbox_flush(worker->outbox);
    NetTraffic traffic = net_traffic(worker->net);
    metric_set(&metrics->bytes_in, (int64_t)traffic.bytes_in);
    metric_set(&metrics->bytes_out, (int64_t)traffic.bytes_out);
    metric_set(&metrics->packets_in, (int64_t)traffic.packets_in);
    metric_set(&metrics->packets_out, (int64_t)traffic.packets_out);
    atomic_store_explicit(&worker->busy_since, 0, memory_order_relaxed);
}

static void set_overloaded(Lobby *lobby, bool overloaded)
{
    if (overloaded != lobby->overloaded) {
        lobby->overloaded = overloaded;
        metric_set(&lobby->metrics->overloaded, overloaded);
        match_publish(lobby);
        lobby_log(lobby, WARN, "worker %zu %s", lobby->index,
                  overloaded ? "cannot keep its tick, and refuses new players"
                             : "takes new players again");
    }
}

/* Inputs are only used at the tick, so that is when the socket is read. Returns when it ended. */
static HoistTime tick(Worker *worker, HoistTime began)
{
    Lobby *lobby = worker->lobby;
    HoistTime due = pace_due(&worker->pace);
    metrics_count_lateness(lobby->metrics, due, began, pace_skip(&worker->pace, began));
    begin_work(worker, began);
    receive(worker);
    lobby_tick(lobby);
    end_work(worker);
    HoistTime ended = thread_clock();
    histogram_add(&lobby->metrics->tick_time, ended - began);
    pace_ticked(&worker->pace, began, ended);
    set_overloaded(lobby, worker->pace.overloaded);
    return ended;
}

static void on_timer(uv_timer_t *timer);

/* Timers count whole milliseconds, and one of 0 would starve the loop's I/O. */
static void await_tick(Worker *worker, HoistTime now)
{
    HoistTime wait = (pace_due(&worker->pace) - now + MILLISECOND - 1) / MILLISECOND;
    uv_update_time(&worker->loop);
    uv_timer_start(&worker->timer, on_timer, (uint64_t)MAX(wait, 1), 0);
}

static void wake(Worker *worker)
{
    if (!uv_is_active((uv_handle_t *)&worker->timer)) {
        worker->pace = pace_start(thread_clock());
        await_tick(worker, worker->pace.start);
    }
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    Worker *worker = poll->data;
    (void)status, (void)events;
    begin_work(worker, thread_clock());
    receive(worker);
    end_work(worker);
    wake(worker);
}

static void set_poll(uv_poll_t *poll, bool on)
{
    if (on && !uv_is_active((uv_handle_t *)poll)) {
        uv_poll_start(poll, UV_READABLE, on_readable);
    } else if (!on && uv_is_active((uv_handle_t *)poll)) {
        uv_poll_stop(poll);
    }
}

/* An idle worker waits for a knock. A socket that could fill within two ticks is read as packets
 * come, at some cost. */
static void watch_sockets(Worker *worker, bool idle)
{
    bool tight = worker->lobby->peers.count > worker->socket_room;
    set_poll(&worker->enet_poll, idle || tight);
    if (worker->inbox) {
        set_poll(&worker->inbox_poll, tight);
    }
}

static void on_timer(uv_timer_t *timer)
{
    Worker *worker = timer->data;
    HoistTime now = thread_clock();
    for (int i = 0; i < PACE_TICKS_PER_WAKE && now >= pace_due(&worker->pace); i++) {
        now = tick(worker, now);
    }
    bool idle = lobby_is_empty(worker->lobby) && net_is_idle(worker->net);
    if (worker->closing_until && (idle || now > worker->closing_until)) {
        uv_stop(&worker->loop);
    } else if (idle) {
        set_overloaded(worker->lobby, false);
    } else {
        await_tick(worker, now);
    }
    watch_sockets(worker, idle);
}

static void on_bell(uv_async_t *bell)
{
    Worker *worker = bell->data;
    begin_work(worker, thread_clock());
    errands_run(worker);
    if (atomic_load(&worker->stopping) && !worker->closing_until) {
        worker->closing_until = worker->lobby->now + farewell;
        lobby_stop(worker->lobby);
        wake(worker);
    }
    end_work(worker);
}

static int open_loop(Worker *worker, HoistError *error)
{
    uv_loop_t *loop = &worker->loop;
    int status = uv_loop_init(loop);
    worker->has_loop = status == 0;
    worker->timer.data = worker->bell.data = worker;
    worker->enet_poll.data = worker->inbox_poll.data = worker;
    status = status ? status : uv_timer_init(loop, &worker->timer);
    status = status ? status : uv_async_init(loop, &worker->bell, on_bell);
    status =
        status ? status : uv_poll_init_socket(loop, &worker->enet_poll, net_socket(worker->net));
    if (!status && worker->inbox) {
        status = uv_poll_init_socket(loop, &worker->inbox_poll, inbox_socket(worker->inbox));
    }
    if (status) {
        return failure(error, HOIST_ERROR_IO, "cannot start a worker: %s", uv_strerror(status));
    }
    watch_sockets(worker, true);
    return HOIST_OK;
}

/* Only a system that lacks a feature is a reason to go on without it. */
static int open_sockets(Worker *worker, Endpoint at, Log *log, HoistError *error)
{
    NetHandlers handlers = {worker,  on_knock, on_opened,     on_received, on_broke,
                            reserve, expect,   on_mismatched, peek,        address_next};
    worker->net = net_listen(at, NET_SLOTS_MAX, &handlers, error);
    if (!worker->net) {
        return HOIST_ERROR_IO;
    }
    int socket = net_socket(worker->net);
    if (at.address == INADDR_ANY && !socket_note_destinations(socket)) {
        return failure(error, HOIST_ERROR_IO,
                       "this system does not say which address was dialled, so give --bind one");
    }
    if (!socket_drop_odd_sizes(socket)) {
        log_write(log, LOG_LEVEL_WARN,
                  "this system has no socket filters, so empty datagrams can delay inputs");
    }
    worker->socket_room = socket_room(socket);
    worker->inbox = inbox_open(worker->net);
    if (!worker->inbox && (errno == EMFILE || errno == ENFILE || errno == ENOMEM)) {
        return failure(error, HOIST_ERROR_IO, "cannot open a socket: %s", strerror(errno));
    }
    if (!worker->inbox) {
        log_write(log, LOG_LEVEL_INFO,
                  "this system cannot steer datagrams, so inputs are read one at a time");
    }
    return HOIST_OK;
}

int worker_open(Worker *worker, Commons *commons, size_t index, Atlas *atlas, HoistError *error)
{
    const NetworkSettings *network = &commons->settings.network;
    LobbyIo io = {link_send,    link_backlog, link_round_trip, link_close,
                  gather_rooms, evict,        worker};
    Endpoint at = {.port = (uint16_t)(network->port ? (size_t)network->port + index : 0)};
    if (address_resolve(network->bind, &at.address, NULL)) {
        return failure(error, HOIST_ERROR_ARGUMENT, "--bind takes an IPv4 address, not '%s'",
                       network->bind);
    }
    int status = open_sockets(worker, at, commons->log, error);
    if (status) {
        return status;
    }
    commons->summaries[index].port = net_port(worker->net);
    worker->outbox = outbox_create(net_socket(worker->net));
    worker->lobby = lobby_create(commons, index, atlas, &io);
    return worker->outbox && worker->lobby ? open_loop(worker, error) : out_of_memory(error);
}

static void *run(void *argument)
{
    Worker *worker = argument;
    uv_run(&worker->loop, UV_RUN_DEFAULT);
    return NULL;
}

bool worker_start(Worker *worker)
{
    worker->running = thread_start(&worker->thread, run, worker);
    return worker->running;
}

void worker_stop(Worker *worker)
{
    if (worker->running) {
        atomic_store(&worker->stopping, true);
        uv_async_send(&worker->bell);
    }
}

void worker_join(Worker *worker)
{
    if (worker->running) {
        pthread_join(worker->thread, NULL);
        worker->running = false;
    }
}

void worker_close(Worker *worker)
{
    errands_discard(worker);
    if (worker->has_loop) {
        loop_close(&worker->loop);
    }
    lobby_destroy(worker->lobby);
    inbox_close(worker->inbox);
    outbox_destroy(worker->outbox);
    net_destroy(worker->net);
}

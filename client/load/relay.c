#include "client/load/relay.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "shared/base/macros.h"
#include "shared/base/random.h"

enum {
    WHEEL_MS = 2 * IMPAIRMENT_MAX_MS, /* more than the longest delay */
    DATAGRAM_MAX = 4096,
    READS = 8,   /* datagrams from one system call */
    READY = 1024 /* lanes from one system call */
};

struct Lane {
    int socket;
    uint16_t port;
    Endpoint server, client;
    Random random;
    size_t holders; /* its opener, and its datagrams in the wheel */
};

typedef struct Datagram {
    struct Datagram *next;
    Lane *lane;
    Endpoint to;
    size_t size;
    uint8_t bytes[];
} Datagram;

typedef struct Spoke {
    Datagram *first, *last;
} Spoke;

struct Relay {
    Impairment link;
    Random random;
    int epoll;
    int64_t millisecond; /* the spokes before this one are empty */
    size_t held;
    Spoke wheel[WHEEL_MS];
    uint8_t space[READS][DATAGRAM_MAX];
};

static bool is_loopback(Address address)
{
    return address >> 24 == IN_LOOPBACKNET;
}

static bool is_same(Endpoint a, Endpoint b)
{
    return a.address == b.address && a.port == b.port;
}

static struct sockaddr_in socket_address(Endpoint at)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(at.port), .sin_addr = {htonl(at.address)}};
}

Relay *relay_create(Impairment link, uint64_t seed)
{
    Relay *relay = calloc(1, sizeof *relay);
    if (!relay || (relay->epoll = epoll_create1(EPOLL_CLOEXEC)) < 0) {
        free(relay);
        return NULL;
    }
    relay->link = link;
    relay->random = (Random){seed};
    return relay;
}

static void release(Lane *lane)
{
    if (--lane->holders == 0) {
        int cause = errno;
        close(lane->socket);
        free(lane);
        errno = cause;
    }
}

Lane *relay_open_lane(Relay *relay, Endpoint server)
{
    Lane *lane = malloc(sizeof *lane);
    if (!lane) {
        return NULL;
    }
    /* Linux takes 0.0.0.0 for this machine, and the answers then come from its loopback. */
    server.address = server.address == INADDR_ANY ? INADDR_LOOPBACK : server.address;
    *lane = (Lane){.socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                   .server = server,
                   .random = {random_next(&relay->random)},
                   .holders = 1};
    struct sockaddr_in at =
        socket_address((Endpoint){is_loopback(server.address) ? INADDR_LOOPBACK : INADDR_ANY});
    socklen_t size = sizeof at;
    struct epoll_event interest = {EPOLLIN | EPOLLET, {.ptr = lane}};
    if (lane->socket < 0 || bind(lane->socket, (struct sockaddr *)&at, size) != 0 ||
        getsockname(lane->socket, (struct sockaddr *)&at, &size) != 0 ||
        epoll_ctl(relay->epoll, EPOLL_CTL_ADD, lane->socket, &interest) != 0) {
        release(lane);
        return NULL;
    }
    lane->port = ntohs(at.sin_port);
    return lane;
}

Endpoint lane_entrance(const Lane *lane)
{
    return (Endpoint){INADDR_LOOPBACK, lane->port};
}

int lane_socket(const Lane *lane)
{
    return lane->socket;
}

static int64_t draw_delay_ms(const Relay *relay, Lane *lane)
{
    HoistTime jitter = (HoistTime)(relay->link.jitter * MILLISECOND);
    HoistTime delay = (HoistTime)(relay->link.latency * MILLISECOND / 2) +
                      random_between(&lane->random, -jitter, jitter);
    return (MAX(delay, 0) + MILLISECOND / 2) / MILLISECOND;
}

static void hold(Relay *relay, Lane *lane, Endpoint to, const uint8_t *bytes, size_t size)
{
    Datagram *datagram = malloc(sizeof *datagram + size);
    if (!datagram) {
        return;
    }
    *datagram = (Datagram){.lane = lane, .to = to, .size = size};
    memcpy(datagram->bytes, bytes, size);
    Spoke *spoke = &relay->wheel[(relay->millisecond + draw_delay_ms(relay, lane)) % WHEEL_MS];
    *(spoke->first ? &spoke->last->next : &spoke->first) = datagram;
    spoke->last = datagram;
    lane->holders++;
    relay->held++;
}

/* Where a datagram from `from` goes. The port is 0 for a stranger's, which goes nowhere. */
static Endpoint destination(Lane *lane, Endpoint from)
{
    if (is_same(from, lane->server)) {
        return lane->client;
    }
    if (lane->client.port == 0 && is_loopback(from.address)) {
        lane->client = from;
    }
    return is_same(from, lane->client) ? lane->server : (Endpoint){0};
}

static void read_lane(Relay *relay, Lane *lane)
{
    struct mmsghdr messages[READS];
    struct iovec parts[READS];
    struct sockaddr_in senders[READS];
    for (int count = READS; count == READS;) {
        for (size_t i = 0; i < READS; i++) {
            parts[i] = (struct iovec){relay->space[i], DATAGRAM_MAX};
            messages[i].msg_hdr = (struct msghdr){.msg_name = &senders[i],
                                                  .msg_namelen = sizeof senders[i],
                                                  .msg_iov = &parts[i],
                                                  .msg_iovlen = 1};
        }
        count = recvmmsg(lane->socket, messages, READS, 0, NULL);
        for (int i = 0; i < count; i++) {
            Endpoint from = {ntohl(senders[i].sin_addr.s_addr), ntohs(senders[i].sin_port)};
            Endpoint to = destination(lane, from);
            if (to.port != 0 && !random_chance(&lane->random, relay->link.loss / 100)) {
                hold(relay, lane, to, relay->space[i], messages[i].msg_len);
            }
        }
    }
}

void relay_collect(Relay *relay)
{
    struct epoll_event ready[READY];
    for (int count = READY; count == READY;) {
        count = epoll_wait(relay->epoll, ready, READY, 0);
        for (int i = 0; i < count; i++) {
            read_lane(relay, ready[i].data.ptr);
        }
    }
}

void relay_close_lane(Relay *relay, Lane *lane)
{
    if (lane) {
        read_lane(relay, lane);
        epoll_ctl(relay->epoll, EPOLL_CTL_DEL, lane->socket, NULL);
        release(lane);
    }
}

static void empty_spoke(Relay *relay, Spoke *spoke, bool send)
{
    for (Datagram *datagram; (datagram = spoke->first);) {
        if (send) {
            struct sockaddr_in to = socket_address(datagram->to);
            sendto(datagram->lane->socket, datagram->bytes, datagram->size, 0,
                   (struct sockaddr *)&to, sizeof to);
        }
        spoke->first = datagram->next;
        relay->held--;
        release(datagram->lane);
        free(datagram);
    }
}

void relay_deliver(Relay *relay, HoistTime now)
{
    int64_t until = now / MILLISECOND;
    for (int64_t at = relay->millisecond; at <= until && relay->held > 0; at++) {
        empty_spoke(relay, &relay->wheel[at % WHEEL_MS], true);
    }
    relay->millisecond = until;
}

bool relay_is_empty(const Relay *relay)
{
    return relay->held == 0;
}

void relay_destroy(Relay *relay)
{
    if (relay) {
        for (size_t i = 0; i < WHEEL_MS; i++) {
            empty_spoke(relay, &relay->wheel[i], false);
        }
        close(relay->epoll);
        free(relay);
    }
}

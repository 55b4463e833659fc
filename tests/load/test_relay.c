/* The relay and the ports, on real loopback sockets and a clock of the test's own. */
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/load/port_reserve.h"
#include "shared/transport/enet/relay.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

enum { COUNT = 1000, LOST = -1, HORIZON_MS = 200, PATIENCE_MS = 60000 };

typedef struct Station {
    int socket;
    Endpoint at;
} Station;

typedef struct Rig {
    Transport *relay;
    Station client, server,
        marker; /* the client is the relay's ENet socket, which ENet never uses */
    HoistTime now;
} Rig;

static Station open_station(void)
{
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in at = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof at;
    assert_int_equal(bind(fd, (struct sockaddr *)&at, size), 0);
    assert_int_equal(getsockname(fd, (struct sockaddr *)&at, &size), 0);
    return (Station){fd, {address_from_ipv4(IPV4_LOOPBACK), ntohs(at.sin_port)}};
}

static Rig rig_up(const LinkShape *shape, uint64_t seed)
{
    Rig rig = {.server = open_station(), .marker = open_station(), .now = 1234 * SECOND};
    rig.relay = relay_dial(rig.server.at, shape, seed, &(TransportHandlers){0}, NULL);
    assert_non_null(rig.relay);
    rig.client.socket = rig.relay->sockets[0];
    return rig;
}

static void rig_down(Rig *rig)
{
    if (rig->relay) {
        rig->relay->ops->destroy(rig->relay);
    }
    close(rig->server.socket);
    close(rig->marker.socket);
}

static void send_number(Station from, uint16_t port, int number)
{
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(
        sendto(from.socket, &number, sizeof number, 0, (struct sockaddr *)&to, sizeof to),
        sizeof number);
}

static void expect_number(Station at, int number)
{
    int got = 0;
    assert_int_equal(poll(&(struct pollfd){at.socket, POLLIN}, 1, PATIENCE_MS), 1);
    assert_int_equal(recv(at.socket, &got, sizeof got, 0), sizeof got);
    assert_int_equal(got, number);
}

/* A busy kernel delivers later, but in order, so the relay has it once the marker has come. */
static void post(const Rig *rig, Station from, int number)
{
    send_number(from, rig->relay->port, number);
    send_number(from, rig->marker.at.port, number);
    expect_number(rig->marker, number);
}

/* Returns the milliseconds until the relay delivered it. Every shape here has some delay. */
static int cross(Rig *rig, Station from, Station to, int number)
{
    int delay = 0;
    post(rig, from, number);
    for (relay_forward(rig->relay, rig->now); relay_due(rig->relay) != INT64_MAX; delay++) {
        assert_true(delay < HORIZON_MS);
        relay_forward(rig->relay, rig->now += MILLISECOND);
    }
    if (delay == 0) {
        return LOST;
    }
    expect_number(to, number);
    return delay;
}

typedef struct Fates {
    int up[COUNT], down[COUNT];
} Fates;

static Fates fates_of(LinkShape link, uint64_t seed)
{
    Fates fates;
    Rig rig = rig_up(&link, seed);
    for (int i = 0; i < COUNT; i++) {
        fates.up[i] = cross(&rig, rig.client, rig.server, i);
        fates.down[i] = cross(&rig, rig.server, rig.client, -i);
    }
    rig_down(&rig);
    return fates;
}

static int count_between(const int *delays, int low, int high)
{
    int count = 0;
    for (int i = 0; i < COUNT; i++) {
        count += delays[i] >= low && delays[i] <= high;
    }
    return count;
}

TEST(half_of_the_latency_goes_each_way)
{
    Fates fates = fates_of((LinkShape){150 * MILLISECOND}, 1);
    assert_int_equal(count_between(fates.up, 75, 75), COUNT);
    assert_int_equal(count_between(fates.down, 75, 75), COUNT);
}

TEST(jitter_and_loss_apply_each_way)
{
    Fates fates = fates_of((LinkShape){100 * MILLISECOND, 20 * MILLISECOND, 0.1}, 1);
    const int *ways[] = {fates.up, fates.down};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        int lost = count_between(ways[i], LOST, LOST);
        assert_in_range(lost, 70, 130);
        assert_int_equal(count_between(ways[i], 30, 70), COUNT - lost);
        assert_in_range(count_between(ways[i], 30, 39), 170, 270);
        assert_in_range(count_between(ways[i], 61, 70), 170, 270);
    }
}

TEST(the_seed_decides_each_datagrams_fate)
{
    LinkShape link = {40 * MILLISECOND, 10 * MILLISECOND, 0.2};
    Fates first = fates_of(link, 7);
    Fates again = fates_of(link, 7);
    Fates other = fates_of(link, 8);
    assert_memory_equal(&first, &again, sizeof first);
    assert_memory_not_equal(&first, &other, sizeof first);
}

TEST(a_relay_carries_nothing_for_a_third_socket)
{
    LinkShape shape = {2 * MILLISECOND};
    Rig rig = rig_up(&shape, 1);
    Station third = open_station();
    assert_int_equal(cross(&rig, rig.client, rig.server, 1), 1);
    assert_int_equal(cross(&rig, third, rig.server, 2), LOST);
    assert_int_equal(cross(&rig, rig.server, rig.client, 3), 1);
    close(third.socket);
    rig_down(&rig);
}

TEST(a_closing_relay_delivers_what_its_client_sent_last)
{
    LinkShape shape = {40 * MILLISECOND};
    Rig rig = rig_up(&shape, 1);
    post(&rig, rig.client, 5);
    rig.relay->ops->destroy(rig.relay);
    rig.relay = NULL;
    expect_number(rig.server, 5);
    rig_down(&rig);
}

static bool is_free(Endpoint port)
{
    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in at = {AF_INET, htons(port.port), {htonl(INADDR_LOOPBACK)}};
    bool bound = bind(fd, (struct sockaddr *)&at, sizeof at) == 0;
    close(fd);
    return bound;
}

TEST(a_closed_sockets_port_stays_taken_while_it_is_reserved)
{
    PortReserve ports = {.lowest = 100};
    Station station = open_station();
    port_reserve_add(&ports, station.socket, 0);
    close(station.socket);
    port_reserve_expire(&ports, RESERVED_SECONDS * SECOND - 1);
    assert_false(is_free(station.at));
    port_reserve_expire(&ports, RESERVED_SECONDS * SECOND);
    assert_true(is_free(station.at));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_of_the_latency_goes_each_way),
        cmocka_unit_test(jitter_and_loss_apply_each_way),
        cmocka_unit_test(the_seed_decides_each_datagrams_fate),
        cmocka_unit_test(a_relay_carries_nothing_for_a_third_socket),
        cmocka_unit_test(a_closing_relay_delivers_what_its_client_sent_last),
        cmocka_unit_test(a_closed_sockets_port_stays_taken_while_it_is_reserved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The relay and the quarantine, on real loopback sockets and a clock of the test's own. */
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/load/quarantine.h"
#include "client/load/relay.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

enum { COUNT = 1000, LOST = -1, HORIZON_MS = 200, PATIENCE_MS = 60000 };

typedef struct Station {
    int socket;
    Endpoint at;
} Station;

typedef struct Rig {
    Relay *relay;
    Lane *lane;
    Station client, server, marker;
    HoistTime now;
} Rig;

static Station open_station(void)
{
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in at = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof at;
    assert_int_equal(bind(fd, (struct sockaddr *)&at, size), 0);
    assert_int_equal(getsockname(fd, (struct sockaddr *)&at, &size), 0);
    return (Station){fd, {INADDR_LOOPBACK, ntohs(at.sin_port)}};
}

static Rig rig_up(Impairment link, uint64_t seed)
{
    Rig rig = {relay_create(link, seed), NULL,           open_station(),
               open_station(),           open_station(), 1234 * SECOND};
    assert_non_null(rig.relay);
    rig.lane = relay_open_lane(rig.relay, rig.server.at);
    assert_non_null(rig.lane);
    relay_deliver(rig.relay, rig.now);
    return rig;
}

static void rig_down(Rig *rig)
{
    relay_close_lane(rig->relay, rig->lane);
    relay_destroy(rig->relay);
    close(rig->client.socket);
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
    send_number(from, lane_entrance(rig->lane).port, number);
    send_number(from, rig->marker.at.port, number);
    expect_number(rig->marker, number);
}

/* Returns the milliseconds until the relay delivered it. */
static int await(Rig *rig, Station to, int number)
{
    int delay = 0;
    if (relay_is_empty(rig->relay)) {
        return LOST;
    }
    for (relay_deliver(rig->relay, rig->now); !relay_is_empty(rig->relay); delay++) {
        assert_true(delay < HORIZON_MS);
        relay_deliver(rig->relay, rig->now += MILLISECOND);
    }
    expect_number(to, number);
    return delay;
}

static int cross(Rig *rig, Station from, Station to, int number)
{
    post(rig, from, number);
    relay_collect(rig->relay);
    return await(rig, to, number);
}

typedef struct Fates {
    int up[COUNT], down[COUNT];
} Fates;

static Fates fates_of(Impairment link, uint64_t seed)
{
    Fates fates;
    Rig rig = rig_up(link, seed);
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
    Fates fates = fates_of((Impairment){.latency = 150}, 1);
    assert_int_equal(count_between(fates.up, 75, 75), COUNT);
    assert_int_equal(count_between(fates.down, 75, 75), COUNT);
}

TEST(jitter_and_loss_apply_each_way)
{
    Fates fates = fates_of((Impairment){100, 20, 10}, 1);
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
    Impairment link = {0, 10, 20};
    Fates first = fates_of(link, 7);
    Fates again = fates_of(link, 7);
    Fates other = fates_of(link, 8);
    assert_memory_equal(&first, &again, sizeof first);
    assert_memory_not_equal(&first, &other, sizeof first);
}

TEST(a_lane_carries_nothing_for_a_third_socket)
{
    Rig rig = rig_up((Impairment){.latency = 2}, 1);
    Station third = open_station();
    assert_int_equal(cross(&rig, rig.client, rig.server, 1), 1);
    assert_int_equal(cross(&rig, third, rig.server, 2), LOST);
    assert_int_equal(cross(&rig, rig.server, rig.client, 3), 1);
    close(third.socket);
    rig_down(&rig);
}

TEST(a_closed_lane_delivers_its_clients_last_words)
{
    Rig rig = rig_up((Impairment){.latency = 40}, 1);
    post(&rig, rig.client, 5);
    relay_close_lane(rig.relay, rig.lane);
    rig.lane = NULL;
    assert_int_equal(await(&rig, rig.server, 5), 20);
    rig_down(&rig);
}

static bool is_free(Endpoint port)
{
    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in at = {AF_INET, htons(port.port), {htonl(port.address)}};
    bool bound = bind(fd, (struct sockaddr *)&at, sizeof at) == 0;
    close(fd);
    return bound;
}

TEST(a_closed_sockets_port_stays_taken_until_its_quarantine_ends)
{
    Quarantine quarantine = {.lowest = 100};
    Station station = open_station();
    quarantine_add(&quarantine, station.socket, 0);
    close(station.socket);
    quarantine_expire(&quarantine, QUARANTINE_SECONDS * SECOND - 1);
    assert_false(is_free(station.at));
    quarantine_expire(&quarantine, QUARANTINE_SECONDS * SECOND);
    assert_true(is_free(station.at));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_of_the_latency_goes_each_way),
        cmocka_unit_test(jitter_and_loss_apply_each_way),
        cmocka_unit_test(the_seed_decides_each_datagrams_fate),
        cmocka_unit_test(a_lane_carries_nothing_for_a_third_socket),
        cmocka_unit_test(a_closed_lane_delivers_its_clients_last_words),
        cmocka_unit_test(a_closed_sockets_port_stays_taken_until_its_quarantine_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

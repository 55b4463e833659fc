/* Each limit, against a real server on loopback. A bystander plays throughout, and must notice
 * nothing. The strangers come from other loopback addresses, which the server does not trust. */
#include "shared/base/random.h"
#include "tests/e2e/stranger.h"
#include "tests/netcode/arena.h"

static void open_with_bystander(Site *site, const char *option, const char *value)
{
    site_open(site, ARGS("--trust", "127.0.0.1", option, value));
    site_join(site, PLAYER("bystander", .room = "hall"));
}

static void close_unnoticed(Site *site)
{
    site_check_playing(site, &site->visitors[0]);
    assert_int_equal(site->visitors[0].status->reconnects, 0);
    site_close(site);
}

static const Message hello = {MESSAGE_HELLO, .greeting = {HOIST_PROTOCOL_VERSION}};

TEST(malformed_and_misplaced_messages_are_refused)
{
    const struct {
        Message message;
        HoistReason reason;
        const char *words;
    } openings[] = {
        {{MESSAGE_JOIN}, HOIST_REASON_MALFORMED, "starts with hello"},
        {{MESSAGE_HELLO}, HOIST_REASON_VERSION, "version 1, not 0"},
        {{MESSAGE_HELLO, .greeting = {1, bytes_of_text("short")}},
         HOIST_REASON_MALFORMED,
         "handshake"},
    };
    Site site;
    Stranger stranger;
    open_with_bystander(&site, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        stranger_connect(&stranger, &site, 2);
        stranger_say(&stranger, &openings[i].message);
        stranger_expect_bye(&stranger, &site, openings[i].reason, openings[i].words);
    }
    stranger_join(&stranger, &site, 2);
    stranger_send(&stranger, CHANNEL_FAST, bytes_of_text("\xdd\xff\xff\xff\xff"));
    stranger_send(&stranger, CHANNEL_CONTROL, bytes_of_text("\xdd\xff\xff\xff\xff"));
    stranger_expect_bye(&stranger, &site, HOIST_REASON_MALFORMED, "broke the protocol");
    stranger_join(&stranger, &site, 2);
    stranger_say(&stranger, &(Message){MESSAGE_CHAT, .text_message = {.text = "\x1b]0;owned\a"}});
    stranger_expect_bye(&stranger, &site, HOIST_REASON_BAD_NAME, "not plain");
    assert_null(strstr(buffer_text(&site.visitors[0].log), "owned"));
    close_unnoticed(&site);
}

TEST(no_secret_is_taken_over_a_plain_session)
{
    const Join joins[] = {{.password = bytes_of_text("x")},
                          {.token = bytes_of_text("x")},
                          {.room_password = bytes_of_text("x")}};
    Site site;
    Stranger stranger;
    open_with_bystander(&site, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(joins); i++) {
        stranger_connect(&stranger, &site, 2);
        stranger_say(&stranger, &hello);
        stranger_say(&stranger, &(Message){MESSAGE_JOIN, .join = joins[i]});
        stranger_expect_bye(&stranger, &site, HOIST_REASON_PLAIN, "need an encrypted session");
    }
    close_unnoticed(&site);

    open_with_bystander(&site, "--forbid-plain", NULL);
    stranger_join(&stranger, &site, 2);
    stranger_expect_bye(&stranger, &site, HOIST_REASON_PLAIN, "encrypted sessions only");
    close_unnoticed(&site);
}

/* Sends what the stranger has queued so that it all comes within one tick. A slow sender would
 * otherwise keep to the rate. */
static void flush_at_once(Stranger *stranger, const Site *site)
{
    process_pause(&site->server);
    enet_host_flush(stranger->host);
    process_resume(&site->server);
}

TEST(large_messages_and_floods_are_refused)
{
    static const uint8_t zeros[100000];
    Site site;
    Stranger stranger;
    open_with_bystander(&site, NULL, NULL);
    stranger_join(&stranger, &site, 2);
    stranger_send(&stranger, CHANNEL_CONTROL, (Bytes){zeros, sizeof zeros});
    stranger_expect_bye(&stranger, &site, HOIST_REASON_TOO_LARGE, "larger than the limit");
    stranger_join(&stranger, &site, 2);
    stranger_say(&stranger, &(Message){MESSAGE_GAME, .data = {zeros, HOIST_MAX_MESSAGE + 1}});
    stranger_expect_bye(&stranger, &site, HOIST_REASON_TOO_LARGE, "larger than the limit");
    for (int flood = 0; flood < (site_lacks_fast_path() ? 2 : 3); flood++) {
        stranger_join(&stranger, &site, 2);
        for (int i = 0; i < (flood == 0 ? 400 : flood == 1 ? 2500 : 6000); i++) {
            if (flood == 0) {
                stranger_say(&stranger, &(Message){MESSAGE_GAME});
            } else if (flood == 1) {
                stranger_send(&stranger, CHANNEL_FAST, (Bytes){zeros, 4});
            } else {
                enet_peer_ping(stranger.peer);
            }
        }
        flush_at_once(&stranger, &site);
        stranger_expect_bye(&stranger, &site, HOIST_REASON_RATE, "too many messages");
    }
    close_unnoticed(&site);
}

TEST(stray_datagrams_do_no_harm)
{
    Site site;
    Stranger stranger;
    Random random = {1};
    uint8_t bytes[5000];
    open_with_bystander(&site, NULL, NULL);
    stranger_join(&stranger, &site, 2);
    for (int i = 0; i < 3000; i++) {
        ENetBuffer buffer = {bytes, (size_t)random_between(&random, 0, i % 100 ? 60 : 5000)};
        for (size_t j = 0; j < buffer.dataLength; j++) {
            bytes[j] = (uint8_t)(random_next(&random) % (j % 2 ? 3 : 256));
        }
        enet_socket_send(stranger.host->socket, &stranger.peer->address, &buffer, 1);
        if (i % 100 == 0) {
            site_run(&site, 1);
        }
    }
    stranger_free(&stranger);
    close_unnoticed(&site);
}

TEST(empty_datagrams_do_not_hold_up_the_socket)
{
    Site site;
    Stranger stranger;
    open_with_bystander(&site, NULL, NULL);
    stranger_connect(&stranger, &site, 2);
    for (int i = 0; i < 2000; i++) {
        enet_socket_send(stranger.host->socket, &stranger.peer->address, &(ENetBuffer){0}, 1);
    }
    /* If they were read one a tick, this would wait behind them for hundreds of ticks. */
    stranger_say(&stranger, &hello);
    enet_host_flush(stranger.host);
    site_run_ticks(&site, &site.visitors[0], HOIST_TICK_RATE / 2);
    assert_true(stranger_poll(&stranger)->welcomed);
    stranger_free(&stranger);
    close_unnoticed(&site);
}

TEST(acknowledgements_of_nothing_count_as_a_flood)
{
    Site site;
    Stranger stranger;
    if (site_lacks_fast_path()) {
        skip();
    }
    open_with_bystander(&site, NULL, NULL);
    stranger_join(&stranger, &site, 2);
    const ENetPeer *peer = stranger.peer;
    /* 2,000 in all, in so few datagrams that the smallest socket buffer holds them. */
    enum { DATAGRAMS = 80, ACKS_EACH = 25, HEADER = 2, ACK = sizeof(ENetProtocolAcknowledge) };
    uint8_t acks[HEADER + ACKS_EACH * ACK] = {(uint8_t)(peer->outgoingSessionID << 4),
                                              (uint8_t)peer->outgoingPeerID};
    for (size_t at = HEADER; at < sizeof acks; at += ACK) {
        acks[at] = ENET_PROTOCOL_COMMAND_ACKNOWLEDGE;
    }
    process_pause(&site.server);
    for (int i = 0; i < DATAGRAMS; i++) {
        enet_socket_send(stranger.host->socket, &peer->address, &(ENetBuffer){acks, sizeof acks},
                         1);
    }
    process_resume(&site.server);
    stranger_expect_bye(&stranger, &site, HOIST_REASON_RATE, "too many messages");
    close_unnoticed(&site);
}

TEST(an_address_has_only_so_many_connections_and_seats)
{
    Site site;
    Stranger strangers[3];
    open_with_bystander(&site, "--max-per-address", "2");
    for (int i = 0; i < 3; i++) {
        stranger_join(&strangers[i], &site, 2);
    }
    stranger_expect_bye(&strangers[2], &site, HOIST_REASON_RATE, "Too many connections");
    stranger_free(&strangers[1]);
    stranger_join(&strangers[1], &site, 2);
    stranger_expect_bye(&strangers[1], &site, HOIST_REASON_RATE, "too many seats");
    stranger_join(&strangers[1], &site, 3);
    assert_true(strangers[1].entered);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(site_join(&site, PLAYER("trusted"))->status->state, HOIST_STATE_PLAYING);
        stranger_free(&strangers[i]);
    }
    close_unnoticed(&site);
}

TEST(an_address_has_only_so_many_attempts)
{
    Site site;
    Stranger stranger;
    open_with_bystander(&site, "--max-attempts", "2");
    for (int i = 0; i < 2; i++) {
        stranger_connect(&stranger, &site, 2);
        stranger_say(&stranger, &hello);
        SITE_AWAIT(&site, stranger_poll(&stranger)->welcomed || stranger.dismissed)
        assert_false(stranger.dismissed);
        stranger_free(&stranger);
    }
    stranger_connect(&stranger, &site, 2);
    stranger_expect_bye(&stranger, &site, HOIST_REASON_RATE, "Too many attempts");
    close_unnoticed(&site);
}

/* Whether a datagram has come for a stranger, which never acts on it. */
static bool was_answered(const Stranger *stranger)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(stranger->host->socket, &condition, 0) == 0 && condition != 0;
}

TEST(half_open_and_silent_connections_are_few_and_short_lived)
{
    enum { HALF_OPEN_PER_ADDRESS = 16, REQUESTS = HALF_OPEN_PER_ADDRESS + 8 };
    Site site;
    Stranger requests[REQUESTS];
    Stranger mute;
    Stranger idle;
    open_with_bystander(&site, NULL, NULL);
    stranger_join(&idle, &site, 4);
    process_pause(&site.server); /* so that none has expired when the last comes */
    for (int i = 0; i < REQUESTS; i++) {
        stranger_request(&requests[i], &site, 2);
    }
    process_resume(&site.server);
    stranger_connect(&mute, &site, 3);
    int answered = 0;
    for (int i = 0; i < REQUESTS; i++) {
        answered += was_answered(&requests[i]);
        enet_host_destroy(requests[i].host);
    }
    /* With no fast path, ENet has answered once before the server can refuse. */
    assert_int_equal(answered, site_lacks_fast_path() ? REQUESTS : HALF_OPEN_PER_ADDRESS);

    SITE_AWAIT(&site, stranger_poll(&mute)->dismissed + stranger_poll(&idle)->dismissed == 2)
    stranger_expect_bye(&mute, &site, HOIST_REASON_SILENT, "silent for too long");
    stranger_expect_bye(&idle, &site, HOIST_REASON_SILENT, "silent for too long");
    /* ENet alone would hold their slots for 20 s more. */
    stranger_request(&mute, &site, 2);
    stranger_connect(&idle, &site, 3);
    assert_true(was_answered(&mute));
    stranger_free(&mute);
    stranger_free(&idle);
    close_unnoticed(&site);
}

TEST(a_full_server_says_so)
{
    Site site;
    open_with_bystander(&site, "--max-clients", "1");
    assert_int_equal(site_join(&site, PLAYER("late"))->reason, HOIST_REASON_SERVER_FULL);
    close_unnoticed(&site);
    open_with_bystander(&site, "--max-rooms", "1");
    assert_int_equal(site_join(&site, PLAYER("b", .room = "new"))->reason,
                     HOIST_REASON_SERVER_FULL);
    close_unnoticed(&site);
}

static void flood_on_message(HoistRoom *room, HoistPlayer *player, const void *data, size_t size)
{
    for (int i = 0; i < 100; i++) {
        hoist_room_send(room, player, data, size);
    }
}

/* Serves a game from inside the test. */
static HoistServer *open_game(Site *site, const HoistGame *game)
{
    HoistServer *server = hoist_server_start(
        game, ARGS("--bind", "127.0.0.1", "--port", "0", "--log-level", "error"), NULL);
    assert_non_null(server);
    *site = (Site){.server.pipes = {-1, -1}, .port = (uint16_t)hoist_server_port(server)};
    snprintf(site->address, sizeof site->address, "127.0.0.1:%u", site->port);
    return server;
}

TEST(a_client_that_does_not_read_is_dropped)
{
    static const uint8_t zeros[HOIST_MAX_MESSAGE];
    const HoistGame game = {sizeof game, .message = flood_on_message};
    Site site;
    HoistServer *server = open_game(&site, &game);
    Visitor *bystander = site_join(&site, PLAYER("bystander", .room = "hall"));
    Stranger stranger;
    stranger_join(&stranger, &site, 2);
    for (int i = 0; i < 4; i++) {
        stranger_say(&stranger, &(Message){MESSAGE_GAME, .data = {zeros, sizeof zeros}});
    }
    enet_host_flush(stranger.host);
    SITE_AWAIT(&site, hoist_scene_seat(hoist_client_scene(bystander->client), 1) &&
                          hoist_scene_seat(hoist_client_scene(bystander->client), 1)->away)
    stranger_expect_bye(&stranger, &site, HOIST_REASON_BACKLOG, "did not keep up");
    close_unnoticed(&site);
    hoist_server_stop(server);
}

static void dawdle(HoistRoom *room)
{
    const atomic_bool *slow = hoist_room_game_user(room);
    if (atomic_load(slow)) {
        clock_sleep(25 * MILLISECOND);
    }
}

/* Tries a join every second, until one ends in this state. */
static const Visitor *join_until(Site *site, HoistClientState state)
{
    for (HoistTime deadline = clock_now() + 60 * SECOND;; site_run(site, SECOND)) {
        const Visitor *visitor =
            site_join_once(site, PLAYER("latecomer", .room = "hall", .thin = true));
        if (visitor->status->state == state) {
            return visitor;
        }
        assert_true(clock_now() < deadline);
        site_drop_last(site);
    }
}

TEST(a_worker_that_cannot_keep_its_tick_refuses_joins_until_it_can)
{
    atomic_bool slow = true;
    Site site;
    HoistServer *server =
        open_game(&site, &(HoistGame){sizeof(HoistGame), .user = &slow, .tick = dawdle});
    const Visitor *bystander = site_join(&site, PLAYER("bystander", .room = "hall"));
    const Visitor *refused = join_until(&site, HOIST_STATE_CLOSED);
    assert_int_equal(refused->reason, HOIST_REASON_OVERLOADED);
    assert_contains(buffer_text(&refused->log), "overloaded");
    site_check_playing(&site, bystander);
    atomic_store(&slow, false);
    site_check_playing(&site, bystander);
    assert_int_equal(join_until(&site, HOIST_STATE_PLAYING)->reason, HOIST_REASON_NONE);
    close_unnoticed(&site);
    hoist_server_stop(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed_and_misplaced_messages_are_refused),
        cmocka_unit_test(no_secret_is_taken_over_a_plain_session),
        cmocka_unit_test(large_messages_and_floods_are_refused),
        cmocka_unit_test(stray_datagrams_do_no_harm),
        cmocka_unit_test(empty_datagrams_do_not_hold_up_the_socket),
        cmocka_unit_test(acknowledgements_of_nothing_count_as_a_flood),
        cmocka_unit_test(an_address_has_only_so_many_connections_and_seats),
        cmocka_unit_test(an_address_has_only_so_many_attempts),
        cmocka_unit_test(half_open_and_silent_connections_are_few_and_short_lived),
        cmocka_unit_test(a_full_server_says_so),
        cmocka_unit_test(a_client_that_does_not_read_is_dropped),
        cmocka_unit_test(a_worker_that_cannot_keep_its_tick_refuses_joins_until_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

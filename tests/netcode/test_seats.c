/* How a room tells its clients of seats. Each change goes to everyone, so in a large room the
 * number of messages decides what a burst of joins or a new round costs. */
#include "tests/netcode/fixture.h"
#include "tests/support/check.h"

static int32_t common_score;

static void set_up_seat(HoistRoom *room, HoistPlayer *player)
{
    (void)room;
    hoist_player_set_score(player, 7, NULL);
    hoist_player_reset_clock(player);
}

static void greet_then_score(HoistRoom *room, HoistPlayer *player)
{
    hoist_room_notice(room, NULL, "Welcome.");
    hoist_player_set_score(player, 7, NULL);
}

static void score_everyone(HoistRoom *room)
{
    HoistPlayer *player;
    for (size_t i = 0; (player = hoist_room_player_at(room, i)); i++) {
        hoist_player_set_score(player, common_score, NULL);
    }
}

static int32_t score_seen(VirtualClient *client, int seat)
{
    return hoist_scene_seat(client_scene(client), seat)->score;
}

/* Returns the last player to join, which is the only one that keeps a scene. */
static VirtualClient *fill_room(Network *network, int players)
{
    for (int i = 1; i < players; i++) {
        network_connect_bot(network, PLAYER("bot", .plain = true), LAN);
    }
    network_run(network, SECOND);
    VirtualClient *last = network_join(network, PLAYER("ada"), LAN);
    network_run(network, SECOND);
    return last;
}

static Network *scoring_network(void)
{
    static const HoistGame game = {sizeof game, .tick = score_everyone};
    common_score = 0;
    return arena_create(arena_field, &game, ARGS("--room-size", "256"));
}

TEST(an_arrival_is_one_message_with_what_the_game_made_of_the_seat)
{
    Network *network =
        arena_create(arena_field, &(HoistGame){sizeof(HoistGame), .join = set_up_seat}, NULL);
    VirtualClient *ada = fill_room(network, 1);
    uint64_t before = ada->control_down;
    VirtualClient *zoe = network_join(network, PLAYER("zoe"), LAN);
    network_run(network, SECOND);
    assert_int_equal(ada->control_down - before, 1);
    assert_int_equal(score_seen(ada, 1), 7);
    assert_int_equal(score_seen(zoe, 1), 7);
    assert_string_equal(client_log(ada), "entered arena: \njoined zoe: \n");
    assert_string_equal(client_log(zoe), "entered arena: \n");
    network_destroy(network);
}

TEST(an_arrival_comes_before_what_the_game_says_of_it)
{
    Network *network =
        arena_create(arena_field, &(HoistGame){sizeof(HoistGame), .join = greet_then_score}, NULL);
    VirtualClient *ada = fill_room(network, 1);
    VirtualClient *zoe = network_join(network, PLAYER("zoe"), LAN);
    network_run(network, SECOND);
    assert_string_equal(client_log(ada),
                        "entered arena: \nnotice : Welcome.\njoined zoe: \nnotice : Welcome.\n");
    assert_string_equal(client_log(zoe), "entered arena: \nnotice : Welcome.\n");
    assert_int_equal(score_seen(ada, 1), 7);
    assert_int_equal(score_seen(zoe, 1), 7);
    network_destroy(network);
}

TEST(a_room_of_32_tells_of_all_its_seats_in_one_tick)
{
    Network *network = scoring_network();
    VirtualClient *ada = fill_room(network, 32);
    common_score = 1;
    network_run(network, 3 * SECOND / HOIST_TICK_RATE);
    for (int seat = 0; seat < 32; seat++) {
        assert_int_equal(score_seen(ada, seat), 1);
    }
    network_destroy(network);
}

TEST(a_room_of_256_tells_of_two_other_seats_a_tick_and_leaves_none_out)
{
    enum { BATCH = 12, TICKS = HOIST_MAX_SEATS / 2 + 2 * BATCH };
    Network *network = scoring_network();
    VirtualClient *ada = fill_room(network, HOIST_MAX_SEATS);
    uint64_t before = ada->control_down;
    for (int i = 0; i < TICKS; i++) {
        common_score++;
        network_run(network, SECOND / HOIST_TICK_RATE);
        assert_true(score_seen(ada, client_status(ada)->seat) >= common_score - 3);
    }
    assert_in_range(ada->control_down - before, HOIST_MAX_SEATS, 3 * TICKS + BATCH);
    for (int seat = 0; seat < HOIST_MAX_SEATS; seat++) {
        assert_in_range(score_seen(ada, seat), 1, common_score);
    }
    network_run(network, TICKS * SECOND / HOIST_TICK_RATE);
    for (int seat = 0; seat < HOIST_MAX_SEATS; seat++) {
        assert_int_equal(score_seen(ada, seat), common_score);
    }
    network_destroy(network);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arrival_is_one_message_with_what_the_game_made_of_the_seat),
        cmocka_unit_test(an_arrival_comes_before_what_the_game_says_of_it),
        cmocka_unit_test(a_room_of_32_tells_of_all_its_seats_in_one_tick),
        cmocka_unit_test(a_room_of_256_tells_of_two_other_seats_a_tick_and_leaves_none_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

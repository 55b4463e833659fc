/* Held seats and the way back to them, on the virtual network. */
#include "core/player.h"
#include "netcode/arena.h"
#include "support/check.h"

typedef struct Pair {
    Network *network;
    Guest *ada, *witness;
    HoistUnits x; /* where ada has walked to */
} Pair;

static Pair walk_and_score(HoistClientConfig config, const char *const *options)
{
    Pair pair = {arena_create(arena_field, NULL, options)};
    pair.witness = network_join(pair.network, PLAYER("witness", .room = "den"), LAN);
    config.room = "den";
    pair.ada = network_join(pair.network, config, FAR);
    pair.ada->buttons = HOIST_BUTTON_RIGHT;
    network_run(pair.network, SECOND);
    pair.ada->buttons = 0;
    network_run(pair.network, SECOND);
    hoist_player_set_score(guest_player(pair.ada), 42, "42 points");
    pair.x = guest_body(pair.ada)->box.x;
    return pair;
}

static void assert_is_back(const Pair *pair)
{
    const HoistScene *scene = guest_scene(pair->ada);
    assert_int_equal(guest_status(pair->ada)->reconnects, 1);
    assert_int_equal(guest_status(pair->ada)->seat, 1);
    assert_int_equal(hoist_scene_body(scene, 1)->box.x, pair->x);
    assert_int_equal(hoist_scene_seat(scene, 1)->score, 42);
    assert_false(hoist_scene_seat(guest_scene(pair->witness), 1)->away);
    assert_null(strstr(guest_log(pair->witness), "left"));
    assert_plays_normally(pair->ada);
}

TEST(it_comes_back_from_a_new_address_before_the_server_notices)
{
    for (int plain = 0; plain < 2; plain++) {
        Pair pair = walk_and_score(PLAYER("ada", .plain = plain), ARGS("--workers", "3"));
        guest_move(pair.ada);
        network_run(pair.network, 1700 * MILLISECOND);
        assert_int_equal(guest_status(pair.ada)->state, HOIST_STATE_RECONNECTING);
        assert_non_null(guest_player(pair.ada)->peer);
        network_run(pair.network, SECOND);
        assert_int_equal(guest_player(pair.ada)->address, pair.ada->address);
        assert_is_back(&pair);
        network_destroy(pair.network);
    }
}

TEST(a_seat_is_held_for_30_seconds)
{
    Pair pair = walk_and_score(PLAYER("ada", .room_size = 2), NULL);
    pair.ada->shape.blackout_until = pair.network->now + 37 * SECOND;
    network_run(pair.network, 37 * SECOND);
    assert_true(hoist_scene_seat(guest_scene(pair.witness), 1)->away);
    assert_int_equal(metric_get(&pair.network->lobbies[0]->metrics->held_seats), 1);
    atomic_store(&pair.network->commons.draining, true);
    network_run(pair.network, 3 * SECOND);
    assert_is_back(&pair);
    network_destroy(pair.network);
}

TEST(after_that_the_seat_goes_and_the_client_gives_up)
{
    Pair pair = walk_and_score(PLAYER("ada"), NULL);
    pair.ada->shape.blackout_until = INT64_MAX;
    network_run(pair.network, 43 * SECOND);
    assert_contains(guest_log(pair.witness), "left ada");
    assert_closed(pair.ada, HOIST_REASON_LOST, "was lost");
    network_destroy(pair.network);
}

TEST(a_wrong_secret_gets_no_seat)
{
    Pair pair = walk_and_score(PLAYER("ada"), NULL);
    pair.ada->session.resume[RESUME_SIZE - 1] ^= 1;
    guest_move(pair.ada);
    network_run(pair.network, 4 * SECOND);
    assert_closed(pair.ada, HOIST_REASON_LOST, "no longer held");
    network_destroy(pair.network);
}

TEST(an_encrypted_seat_cannot_be_resumed_in_the_plain)
{
    Pair pair = walk_and_score(PLAYER("ada"), NULL);
    Guest *thief = network_connect(pair.network, PLAYER("thief", .plain = true), LAN);
    memcpy(thief->session.resume, pair.ada->session.resume, RESUME_SIZE);
    thief->session.has_seat = true;
    network_run(pair.network, SECOND);
    assert_closed(thief, HOIST_REASON_PLAIN, "encrypted");
    assert_plays_normally(pair.ada);
    network_destroy(pair.network);
}

TEST(a_silent_player_lets_go_of_the_buttons)
{
    Pair pair = walk_and_score(PLAYER("ada"), NULL);
    pair.ada->buttons = HOIST_BUTTON_LEFT;
    network_run(pair.network, SECOND / 2);
    pair.ada->shape.blackout_until = INT64_MAX;
    network_run(pair.network, SECOND);
    assert_int_equal(guest_body(pair.ada)->held, HOIST_BUTTON_LEFT);
    network_run(pair.network, 2 * SECOND);
    assert_int_equal(guest_body(pair.ada)->held, 0);
    network_destroy(pair.network);
}

TEST(a_spectator_comes_back_too)
{
    Pair pair = walk_and_score(PLAYER("ada"), NULL);
    Guest *eye =
        network_join(pair.network, PLAYER("", .room = "den", .purpose = HOIST_PURPOSE_WATCH), FAR);
    guest_move(eye);
    network_run(pair.network, 4 * SECOND);
    assert_int_equal(guest_status(eye)->state, HOIST_STATE_PLAYING);
    assert_int_equal(guest_status(eye)->reconnects, 1);
    network_destroy(pair.network);
}

TEST(a_kicked_player_does_not_come_back)
{
    Pair pair = walk_and_score(PLAYER("ada"), NULL);
    hoist_player_kick(guest_player(pair.ada), "Be \x1b[1mnice.");
    network_run(pair.network, SECOND);
    assert_closed(pair.ada, HOIST_REASON_KICKED, "Be ?[1mnice.");
    assert_null(guest_player(pair.ada));
    network_destroy(pair.network);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_comes_back_from_a_new_address_before_the_server_notices),
        cmocka_unit_test(a_seat_is_held_for_30_seconds),
        cmocka_unit_test(after_that_the_seat_goes_and_the_client_gives_up),
        cmocka_unit_test(a_wrong_secret_gets_no_seat),
        cmocka_unit_test(an_encrypted_seat_cannot_be_resumed_in_the_plain),
        cmocka_unit_test(a_silent_player_lets_go_of_the_buttons),
        cmocka_unit_test(a_spectator_comes_back_too),
        cmocka_unit_test(a_kicked_player_does_not_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

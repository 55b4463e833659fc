/* The life of servers, rooms and players, as a game sees it through hoist/server.h. */
#include <sodium.h>
#include <stdio.h>
#include <time.h>

#include "tests/sdk/sdk_fixture.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static void open_venue(void)
{
    HoistGame game = sdk_game();
    sdk_start(&game, NULL);
}

TEST(a_visit_calls_open_admit_join_leave_and_close_in_order)
{
    open_venue();
    sdk_client_leave(CONNECT("ada"));
    AWAIT_LOGGED("close");
    assert_string_equal(sdk_logged(), "open hall on yard at tick 0, counted 0\n"
                                      "admit ada () to hall\n"
                                      "join ada on yard, seat 0, time 1\n"
                                      "leave ada from yard for good\n"
                                      "close yard\n");
}

TEST(a_refused_player_gets_the_sentence_and_never_joins)
{
    open_venue();
    CONNECT("ada");
    SdkClient *troll = CONNECT("troll");
    assert_int_equal(troll->reason, HOIST_REASON_GAME);
    assert_true(sdk_client_received(troll, "No trolls here."));
    assert_int_equal(sdk_client_seat(CONNECT("bob")), 1);
    assert_contains(sdk_logged(), "admit troll () to hall\nadmit bob");
}

TEST(a_room_that_refuses_its_first_player_is_closed)
{
    open_venue();
    CONNECT("troll");
    AWAIT_LOGGED("admit troll () to hall\nclose yard\n");
}

static void append_base64(Buffer *to, const void *data, size_t size)
{
    char text[256];
    buffer_printf(
        to, "%s",
        sodium_bin2base64(text, sizeof text, data, size, sodium_base64_VARIANT_URLSAFE_NO_PADDING));
}

TEST(admit_learns_the_identity_in_a_join_token)
{
    static const char key[] = "a key of thirty-two characters..";
    static const char header[] = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}";
    char claims[64];
    uint8_t signature[crypto_auth_hmacsha256_BYTES];
    Buffer token = {0};
    snprintf(claims, sizeof claims, "{\"sub\":\"user-7\",\"exp\":%ld}", (long)time(NULL) + 300);
    append_base64(&token, header, strlen(header));
    buffer_printf(&token, ".");
    append_base64(&token, claims, strlen(claims));
    crypto_auth_hmacsha256(signature, token.data, token.size, (const uint8_t *)key);
    buffer_printf(&token, ".");
    append_base64(&token, signature, sizeof signature);

    HoistGame game = sdk_game();
    sdk_start(&game, ARGS("--token-key-file", scratch_text("token", key)));
    CONNECT("ada", .token = buffer_text(&token));
    buffer_free(&token);
    assert_contains(sdk_logged(), "admit ada (user-7) to hall\n");
}

static void note_count(HoistRoom *room)
{
    const RoomData *notes = hoist_room_data(room);
    sdk_log("%s: uncounted ticks: %u", (const char *)hoist_room_game_user(room),
            hoist_world_tick(hoist_room_world(room)) - notes->ticks);
}

TEST(tick_follows_every_step_and_each_room_has_data_of_its_own)
{
    static char user[] = "the game's own";
    HoistGame game = sdk_game();
    game.user = user;
    sdk_start(&game, NULL);
    CONNECT("ada");
    sdk_client_wait(CONNECT("bob", .room = "annex"), 10);
    sdk_run_in_tick(note_count);
    assert_contains(sdk_logged(), "open annex on yard at tick 0, counted 0\n");
    assert_contains(sdk_logged(), "join bob on yard, seat 0, time 1\n");
    assert_contains(sdk_logged(), "the game's own: uncounted ticks: 0\n");
}

TEST(events_come_with_their_player_in_the_order_of_its_path)
{
    open_venue();
    hoist_client_set_buttons(CONNECT("ada")->client, HOIST_BUTTON_RIGHT);
    AWAIT_LOGGED("goal: ada\nzone den: ada\n");
}

TEST(a_door_keeps_the_seat_and_the_data_and_does_not_ask_again)
{
    open_venue();
    CONNECT("bob");
    SdkClient *ada = CONNECT("ada");
    hoist_client_set_buttons(ada->client, HOIST_BUTTON_LEFT);
    AWAIT(sdk_client_received(ada, "entered cellar"));
    const char *after = strstr(sdk_logged(), "door: ada\n");
    assert_contains(after, "open hall on cellar at tick 0, counted 0\n");
    assert_contains(after, "leave ada from yard\n");
    assert_contains(after, "join ada on cellar, seat 1, time 2\n");
    assert_true(!strstr(after, "admit") && !strstr(after, "close"));
}

static void go_to_cellar(HoistRoom *room)
{
    int unknown = hoist_room_change_map(room, "moon");
    int none = hoist_room_change_map(room, NULL);
    sdk_log("changes: %d %d %d", unknown, none, hoist_room_change_map(room, "cellar"));
}

TEST(a_change_of_map_reopens_the_room_and_keeps_its_players)
{
    open_venue();
    SdkClient *ada = CONNECT("ada");
    SdkClient *bob = CONNECT("bob", .thin = true);
    sdk_run_in_tick(go_to_cellar);
    AWAIT(sdk_client_received(ada, "entered cellar") && sdk_client_received(bob, "entered cellar"));
    AWAIT(hoist_map_grid(hoist_scene_map(sdk_client_scene(ada)))->columns == 4);
    const char *after = strstr(sdk_logged(), "changes: -1 -1 0\n");
    assert_contains(after, "leave ada from yard\n");
    assert_contains(after, "leave bob from yard\n");
    after = strstr(after, "close yard\nopen hall on cellar at tick 0, counted 0\n");
    assert_contains(after, "join ada on cellar, seat 0, time 2\n");
    assert_contains(after, "join bob on cellar, seat 1, time 2\n");
}

static void kick_second(HoistRoom *room)
{
    HoistPlayer *player = hoist_room_player(room, 1);
    hoist_player_kick(player, "Too slow.");
    sdk_log("kicked %s", hoist_player_name(player));
}

TEST(a_kick_takes_effect_after_the_tick_and_tells_the_player_why)
{
    open_venue();
    SdkClient *ada = CONNECT("ada");
    SdkClient *bob = CONNECT("bob");
    AWAIT(sdk_client_body(ada, 1).support);
    sdk_run_in_tick(kick_second);
    AWAIT(bob->reason == HOIST_REASON_KICKED);
    assert_true(sdk_client_received(bob, "Too slow."));
    AWAIT_LOGGED("kicked bob\nleave bob from yard for good\n");
    AWAIT(!hoist_scene_body(sdk_client_scene(ada), 1) &&
          !hoist_scene_seat(sdk_client_scene(ada), 1));
}

TEST(stopping_tells_the_players_and_closes_the_rooms)
{
    open_venue();
    SdkClient *ada = CONNECT("ada");
    sdk_stop_server();
    assert_contains(sdk_logged(), "leave ada from yard for good\nclose yard\n");
    AWAIT(ada->reason == HOIST_REASON_SHUTDOWN);
}

TEST(clients_can_pin_the_key_that_the_server_gives)
{
    open_venue();
    char key[65];
    snprintf(key, sizeof key, "%s", hoist_server_key(sdk_server()));
    assert_true(sdk_client_received(CONNECT("ada", .server_key = key), "entered"));
    key[0] = key[0] == '0' ? '1' : '0';
    assert_int_equal(CONNECT("bob", .server_key = key)->reason, HOIST_REASON_SERVER_KEY);
}

TEST(a_server_needs_no_game)
{
    sdk_start(NULL, NULL);
    assert_true(sdk_client_received(CONNECT("troll"), "entered yard"));
}

TEST(nothing_past_the_size_of_an_older_game_is_read)
{
    HoistGame game = sdk_game();
    game.size = offsetof(HoistGame, admit);
    void *older = malloc(game.size);
    assert_non_null(older);
    memcpy(older, &game, game.size);
    sdk_start(older, NULL);
    free(older);
    sdk_client_leave(CONNECT("troll"));
    AWAIT_LOGGED("close");
    assert_string_equal(sdk_logged(), "open hall on yard at tick 0, counted 0\nclose yard\n");
}

TEST(a_game_from_later_headers_works_as_far_as_it_is_known)
{
    struct {
        HoistGame game;
        void *more[4];
    } later = {sdk_game()};
    later.game.size = sizeof later;
    sdk_start(&later.game, NULL);
    assert_int_equal(CONNECT("troll")->reason, HOIST_REASON_GAME);
}

TEST(nothing_past_the_size_of_an_older_client_config_is_read)
{
    open_venue();
    SdkClient *ada = CONNECT("ada", .size = offsetof(HoistClientConfig, thin), .thin = true);
    assert_true(sdk_client_received(ada, "entered yard"));
    assert_false(hoist_client_status(ada->client)->thin);
}

static void assert_does_not_start(const HoistGame *game, const char *option, const char *words)
{
    const char *const *options = ARGS("--bind", "127.0.0.1", "--port", "0", option);
    HoistError error = {0};
    assert_null(hoist_server_start(game, options, &error));
    assert_true(error.code < 0);
    assert_contains(error.message, words);
    assert_null(hoist_server_start(game, options, NULL));
}

TEST(mistakes_at_the_start_are_named)
{
    HoistGame game = sdk_game();
    assert_does_not_start(&(HoistGame){0}, NULL, "HoistGame.size");
    assert_does_not_start(&game, "--room-sise=4", "--room-sise");
    assert_does_not_start(&game, "--map=moon", "unknown map 'moon'");
    game.rules = &(HoistRules){.game = "mine"};
    assert_does_not_start(&game, NULL, "HoistRules");
    hoist_server_stop(NULL);
}

#define CASE(name) cmocka_unit_test_teardown(name, sdk_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_visit_calls_open_admit_join_leave_and_close_in_order),
        CASE(a_refused_player_gets_the_sentence_and_never_joins),
        CASE(a_room_that_refuses_its_first_player_is_closed),
        CASE(admit_learns_the_identity_in_a_join_token),
        CASE(tick_follows_every_step_and_each_room_has_data_of_its_own),
        CASE(events_come_with_their_player_in_the_order_of_its_path),
        CASE(a_door_keeps_the_seat_and_the_data_and_does_not_ask_again),
        CASE(a_change_of_map_reopens_the_room_and_keeps_its_players),
        CASE(a_kick_takes_effect_after_the_tick_and_tells_the_player_why),
        CASE(stopping_tells_the_players_and_closes_the_rooms),
        CASE(clients_can_pin_the_key_that_the_server_gives),
        CASE(a_server_needs_no_game),
        CASE(nothing_past_the_size_of_an_older_game_is_read),
        CASE(a_game_from_later_headers_works_as_far_as_it_is_known),
        CASE(nothing_past_the_size_of_an_older_client_config_is_read),
        CASE(mistakes_at_the_start_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

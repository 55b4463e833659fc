/* The life of servers, rooms and players, as a game sees it through hoist/server.h. */
#include <sodium.h>
#include <stdio.h>
#include <time.h>

#include "tests/sdk/venue.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static void open_venue(void)
{
    HoistGame game = venue_game();
    venue_open(&game, NULL);
}

TEST(a_visit_calls_open_admit_join_leave_and_close_in_order)
{
    open_venue();
    visitor_leave(VISIT("ada"));
    AWAIT_JOURNAL("close");
    assert_string_equal(venue_journal(), "open hall on yard at tick 0, counted 0\n"
                                         "admit ada () to hall\n"
                                         "join ada on yard, seat 0, time 1\n"
                                         "leave ada from yard for good\n"
                                         "close yard\n");
}

TEST(a_refused_player_gets_the_sentence_and_never_joins)
{
    open_venue();
    VISIT("ada");
    Visitor *troll = VISIT("troll");
    assert_int_equal(troll->reason, HOIST_REASON_GAME);
    assert_true(visitor_heard(troll, "No trolls here."));
    assert_int_equal(visitor_seat(VISIT("bob")), 1);
    assert_contains(venue_journal(), "admit troll () to hall\nadmit bob");
}

TEST(a_room_that_refuses_its_first_player_is_closed)
{
    open_venue();
    VISIT("troll");
    AWAIT_JOURNAL("admit troll () to hall\nclose yard\n");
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

    HoistGame game = venue_game();
    venue_open(&game, ARGS("--token-key-file", scratch_text("token", key)));
    VISIT("ada", .token = buffer_text(&token));
    buffer_free(&token);
    assert_contains(venue_journal(), "admit ada (user-7) to hall\n");
}

static void note_count(HoistRoom *room)
{
    const RoomNotes *notes = hoist_room_data(room);
    venue_note("%s: uncounted ticks: %u", (const char *)hoist_room_game_user(room),
               hoist_world_tick(hoist_room_world(room)) - notes->ticks);
}

TEST(tick_follows_every_step_and_each_room_has_data_of_its_own)
{
    static char user[] = "the game's own";
    HoistGame game = venue_game();
    game.user = user;
    venue_open(&game, NULL);
    VISIT("ada");
    visitor_wait(VISIT("bob", .room = "annex"), 10);
    venue_run(note_count);
    assert_contains(venue_journal(), "open annex on yard at tick 0, counted 0\n");
    assert_contains(venue_journal(), "join bob on yard, seat 0, time 1\n");
    assert_contains(venue_journal(), "the game's own: uncounted ticks: 0\n");
}

TEST(events_come_with_their_player_in_the_order_of_its_path)
{
    open_venue();
    hoist_client_set_buttons(VISIT("ada")->client, HOIST_BUTTON_RIGHT);
    AWAIT_JOURNAL("goal: ada\nzone den: ada\n");
}

TEST(a_door_keeps_the_seat_and_the_data_and_does_not_ask_again)
{
    open_venue();
    VISIT("bob");
    Visitor *ada = VISIT("ada");
    hoist_client_set_buttons(ada->client, HOIST_BUTTON_LEFT);
    AWAIT(visitor_heard(ada, "entered cellar"));
    const char *after = strstr(venue_journal(), "door: ada\n");
    assert_contains(after, "open hall on cellar at tick 0, counted 0\n");
    assert_contains(after, "leave ada from yard\n");
    assert_contains(after, "join ada on cellar, seat 1, time 2\n");
    assert_true(!strstr(after, "admit") && !strstr(after, "close"));
}

static void go_to_cellar(HoistRoom *room)
{
    int unknown = hoist_room_change_map(room, "moon");
    int none = hoist_room_change_map(room, NULL);
    venue_note("changes: %d %d %d", unknown, none, hoist_room_change_map(room, "cellar"));
}

TEST(a_change_of_map_reopens_the_room_and_keeps_its_players)
{
    open_venue();
    Visitor *ada = VISIT("ada");
    Visitor *bob = VISIT("bob", .thin = true);
    venue_run(go_to_cellar);
    AWAIT(visitor_heard(ada, "entered cellar") && visitor_heard(bob, "entered cellar"));
    AWAIT(hoist_map_grid(hoist_scene_map(visitor_scene(ada)))->columns == 4);
    const char *after = strstr(venue_journal(), "changes: -1 -1 0\n");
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
    venue_note("kicked %s", hoist_player_name(player));
}

TEST(a_kick_takes_effect_after_the_tick_and_tells_the_player_why)
{
    open_venue();
    Visitor *ada = VISIT("ada");
    Visitor *bob = VISIT("bob");
    AWAIT(visitor_sees(ada, 1).support);
    venue_run(kick_second);
    AWAIT(bob->reason == HOIST_REASON_KICKED);
    assert_true(visitor_heard(bob, "Too slow."));
    AWAIT_JOURNAL("kicked bob\nleave bob from yard for good\n");
    AWAIT(!hoist_scene_body(visitor_scene(ada), 1) && !hoist_scene_seat(visitor_scene(ada), 1));
}

TEST(stopping_tells_the_players_and_closes_the_rooms)
{
    open_venue();
    Visitor *ada = VISIT("ada");
    venue_stop_server();
    assert_contains(venue_journal(), "leave ada from yard for good\nclose yard\n");
    AWAIT(ada->reason == HOIST_REASON_SHUTDOWN);
}

TEST(clients_can_pin_the_key_that_the_server_gives)
{
    open_venue();
    char key[65];
    snprintf(key, sizeof key, "%s", hoist_server_key(venue_server()));
    assert_true(visitor_heard(VISIT("ada", .server_key = key), "entered"));
    key[0] = key[0] == '0' ? '1' : '0';
    assert_int_equal(VISIT("bob", .server_key = key)->reason, HOIST_REASON_SERVER_KEY);
}

TEST(a_server_needs_no_game)
{
    venue_open(NULL, NULL);
    assert_true(visitor_heard(VISIT("troll"), "entered yard"));
}

TEST(nothing_past_the_size_of_an_older_game_is_read)
{
    HoistGame game = venue_game();
    game.size = offsetof(HoistGame, admit);
    void *older = malloc(game.size);
    assert_non_null(older);
    memcpy(older, &game, game.size);
    venue_open(older, NULL);
    free(older);
    visitor_leave(VISIT("troll"));
    AWAIT_JOURNAL("close");
    assert_string_equal(venue_journal(), "open hall on yard at tick 0, counted 0\nclose yard\n");
}

TEST(a_game_from_later_headers_works_as_far_as_it_is_known)
{
    struct {
        HoistGame game;
        void *more[4];
    } later = {venue_game()};
    later.game.size = sizeof later;
    venue_open(&later.game, NULL);
    assert_int_equal(VISIT("troll")->reason, HOIST_REASON_GAME);
}

TEST(nothing_past_the_size_of_an_older_client_config_is_read)
{
    open_venue();
    Visitor *ada = VISIT("ada", .size = offsetof(HoistClientConfig, thin), .thin = true);
    assert_true(visitor_heard(ada, "entered yard"));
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
    HoistGame game = venue_game();
    assert_does_not_start(&(HoistGame){0}, NULL, "HoistGame.size");
    assert_does_not_start(&game, "--room-sise=4", "--room-sise");
    assert_does_not_start(&game, "--map=moon", "unknown map 'moon'");
    game.rules = &(HoistRules){.game = "mine"};
    assert_does_not_start(&game, NULL, "HoistRules");
    hoist_server_stop(NULL);
}

#define CASE(name) cmocka_unit_test_teardown(name, venue_close)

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

/* The built-in race's times and records, on the virtual network. */
#include "server/games/race.h"
#include "server/room/player.h"
#include "server/room/room.h"
#include "tests/netcode/fixture.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static const char straight[] = "[grid]\n.............\nS...........G\n#############\n";

static size_t count_in_log(const VirtualClient *client, const char *words)
{
    size_t count = 0;
    for (const char *at = client_log(client); (at = strstr(at, words)); at++) {
        count++;
    }
    return count;
}

static void hold(VirtualClient *client, HoistButtons buttons, HoistTime duration)
{
    client->buttons = buttons;
    network_run(client->network, duration);
}

static const char *best_of(VirtualClient *client)
{
    return hoist_scene_seat(client_scene(client), client_status(client)->seat)->label;
}

static void hold_until(VirtualClient *client, HoistButtons buttons, const char *words)
{
    size_t before = count_in_log(client, words);
    for (int i = 0; i < 600 && count_in_log(client, words) == before; i++) {
        hold(client, buttons, SECOND / 60);
    }
    assert_true(count_in_log(client, words) > before);
}

TEST(the_same_keys_give_the_same_time_on_any_link_and_in_any_run)
{
    for (HoistTime ping = 0; ping <= 300 * MILLISECOND; ping += 150 * MILLISECOND) {
        for (HoistTime wait = 0; wait <= 3 * SECOND; wait += 3 * SECOND) {
            Network *network = arena_create(straight, &race_game, NULL);
            VirtualClient *ada = network_join(network, PLAYER("ada"), (LinkShape){ping});
            hold(ada, 0, wait);
            for (int run = 0; run < 3; run++) {
                hold_until(ada, HOIST_BUTTON_RIGHT, "finished in");
            }
            assert_int_equal(count_in_log(ada, "finished in 1.53 s"), 3);
            network_destroy(network);
        }
    }
}

TEST(the_clock_waits_for_the_first_key_of_each_run)
{
    Network *network = arena_create(straight, &race_game, NULL);
    VirtualClient *ada = network_join(network, PLAYER("ada"), FAR);
    for (size_t run = 1; run <= 2; run++) {
        hold(ada, 0, 2 * SECOND);
        assert_int_equal(hoist_player_clock(client_player(ada)), 0);
        assert_true(hoist_scene_seat(client_scene(ada), 0)->since >
                    client_status(ada)->snapshots * 3);
        hold(ada, HOIST_BUTTON_RIGHT, 92 * SECOND / 60);
        hold(ada, 0, SECOND);
        assert_int_equal(count_in_log(ada, "finished in 1.53 s"), run);
    }
    network_destroy(network);
}

TEST(a_ride_from_the_start_is_on_the_clock)
{
    Network *network = arena_create("[platform ferry]\nsize = 3 0.5\nspeed = 64\n"
                                    "direction = right\nrange = 0 16\nat = 0 2\n[grid]\n"
                                    "...................\n.S..............G..\n"
                                    "...................\n###################\n",
                                    &race_game, NULL);
    VirtualClient *ada = network_join(network, PLAYER("ada"), FAR);
    hold_until(ada, 0, "finished in");
    assert_contains(client_log(ada), "finished in 3.");
    network_destroy(network);
}

/* Each hall has its goal to the right, and to the left a door to the next one's start. */
static Network *create_halls(int count)
{
    static const char *options[WORDS_MAX];
    memset(options, 0, sizeof options);
    for (int i = 0; i < count; i++) {
        char name[16];
        char map[256];
        snprintf(name, sizeof name, "h%d.map", i);
        snprintf(map, sizeof map, "[door 1]\nto = h%d\n[grid]\n.......\n1..S..G\n#######\n",
                 (i + 1) % count);
        options[2 * i] = "--map";
        options[2 * i + 1] = scratch_text(name, map);
    }
    return network_create(&race_game, options, 1);
}

TEST(records_and_bests_outlast_any_number_of_doors)
{
    enum { HALLS = 12 };
    Network *network = create_halls(HALLS);
    VirtualClient *ada = network_join(network, PLAYER("ada"), LAN);
    for (int lap = 0; lap < 2; lap++) {
        for (int i = 0; i < HALLS; i++) {
            hold(ada, 0, SECOND / 2);
            assert_int_equal(*best_of(ada) != '\0', lap);
            hold(ada, HOIST_BUTTON_DOWN, lap * 2 * SECOND); /* the second lap is the slower */
            hold_until(ada, HOIST_BUTTON_RIGHT, "finished in");
            hold_until(ada, HOIST_BUTTON_LEFT, "entered");
        }
        assert_int_equal(count_in_log(ada, "the room's record"), HALLS);
    }
    network_destroy(network);
}

static void reload(Network *network, const char *map)
{
    scratch_text("arena.map", map);
    MapSet *maps =
        map_set_load(&network->shared.settings.maps, network->shared.settings.reading, NULL, NULL);
    assert_non_null(maps);
    lobby_reload(network->lobbies[0], maps, true);
    map_set_release(maps);
    network_run(network, SECOND);
}

TEST(times_belong_to_the_map_as_it_was)
{
    Network *network = arena_create(straight, &race_game, NULL);
    VirtualClient *ada = network_join(network, PLAYER("ada"), LAN);
    hold_until(ada, HOIST_BUTTON_RIGHT, "finished in");
    ada->buttons = 0;
    reload(network, straight);
    assert_string_equal(best_of(ada), "1.53 s");
    reload(network, "[grid]\n.................\nS...............G\n#################\n");
    assert_string_equal(best_of(ada), "");
    hold_until(ada, HOIST_BUTTON_RIGHT, "finished in");
    assert_contains(client_log(ada), "finished in 2.07 s, the room's record");
    network_destroy(network);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_keys_give_the_same_time_on_any_link_and_in_any_run),
        cmocka_unit_test(the_clock_waits_for_the_first_key_of_each_run),
        cmocka_unit_test(a_ride_from_the_start_is_on_the_clock),
        cmocka_unit_test(records_and_bests_outlast_any_number_of_doors),
        cmocka_unit_test(times_belong_to_the_map_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

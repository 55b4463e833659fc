/* Goals and doors that wait for everyone, on the virtual network. */
#include <stdio.h>

#include "tests/netcode/fixture.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { LEFT = HOIST_BUTTON_LEFT, RIGHT = HOIST_BUTTON_RIGHT };

static const char hall[] = "[goal]\n"
                           "wait = everyone\n"
                           "[grid]\n"
                           "........\n"
                           "^..S...G\n"
                           "########\n";

static const char doors[] = "[door 1]\nto = cave\nwait = everyone\n"
                            "[door 2]\nto = tower\nwait = everyone\n"
                            "[grid]\n"
                            ".......\n"
                            "2..S..1\n"
                            "#######\n";

static void report_exit(HoistRoom *room, HoistPlayer *player, const HoistEvent *event)
{
    char text[HOIST_MAX_CHAT];
    if (event->type == HOIST_EVENT_GOAL || event->type == HOIST_EVENT_DOOR) {
        assert_int_equal(event->body, hoist_player_seat(player));
        snprintf(text, sizeof text, "fired for %s", hoist_player_name(player));
        hoist_room_notice(room, NULL, text);
    }
}

static Network *serve(const char *map)
{
    static const HoistGame game = {sizeof game, .event = report_exit};
    return arena_create(map, &game,
                        ARGS("--map", scratch_text("cave.map", arena_field), "--map",
                             scratch_text("tower.map", arena_field)));
}

static VirtualClient *join(Network *network, const char *name)
{
    return network_join(network, PLAYER(name, .room = "den"), LAN);
}

static VirtualClient *join_bot(Network *network, const char *name)
{
    return network_join(network, PLAYER(name, .room = "den", .stay = true), LAN);
}

/* Long enough to reach either end of the map from its spawn. */
static void walk(VirtualClient *client, HoistButtons way)
{
    client_hold(client, way, 7 * SECOND / 10);
    client_hold(client, 0, SECOND);
}

static void assert_fired(const VirtualClient *witness, size_t times)
{
    assert_int_equal(client_log_count(witness, "fired for"), times);
}

TEST(a_goal_fires_for_all_at_once_when_the_last_arrives)
{
    Network *network = serve(hall);
    VirtualClient *ada = join(network, "ada");
    VirtualClient *bob = join(network, "bob");
    VirtualClient *cy = join(network, "cy");
    network_join(network, PLAYER("eve", .room = "den", .purpose = HOIST_PURPOSE_WATCH), LAN);
    walk(ada, RIGHT);
    client_hold(ada, LEFT, SECOND / 2);
    client_hold(ada, 0, SECOND);
    walk(bob, RIGHT);
    assert_fired(ada, 0);
    walk(cy, RIGHT);
    assert_contains(client_log(ada), "notice : ada is at the goal. Waiting for 2 more.\n"
                                     "notice : bob is at the goal. Waiting for 1 more.\n"
                                     "notice : fired for ada\n"
                                     "notice : fired for bob\n"
                                     "notice : fired for cy\n");
    assert_fired(ada, 3);
    network_destroy(network);
}

TEST(a_player_alone_does_not_wait)
{
    Network *network = serve(hall);
    VirtualClient *ada = join(network, "ada");
    walk(ada, RIGHT);
    assert_fired(ada, 1);
    assert_int_equal(client_log_count(ada, "Waiting"), 0);
    network_destroy(network);
}

TEST(a_death_undoes_an_arrival)
{
    Network *network = serve(hall);
    VirtualClient *ada = join(network, "ada");
    VirtualClient *bob = join(network, "bob");
    walk(ada, RIGHT);
    walk(ada, LEFT);
    walk(ada, LEFT);
    assert_true(client_body(ada)->deaths > 0);
    walk(bob, RIGHT);
    assert_fired(ada, 0);
    walk(ada, RIGHT);
    assert_fired(ada, 2);
    network_destroy(network);
}

TEST(it_fires_when_the_last_one_missing_leaves)
{
    Network *network = serve(hall);
    VirtualClient *ada = join(network, "ada");
    VirtualClient *bob = join(network, "bob");
    walk(ada, RIGHT);
    client_leave(bob);
    network_run(network, SECOND);
    assert_fired(ada, 1);
    network_destroy(network);
}

TEST(bots_are_waited_for_only_by_each_other)
{
    Network *network = serve(hall);
    VirtualClient *quick = join_bot(network, "quick");
    join_bot(network, "idle");
    walk(quick, RIGHT);
    assert_contains(client_log(quick), "quick is at the goal. Waiting for 1 more.");
    VirtualClient *ada = join(network, "ada");
    assert_fired(quick, 0);
    walk(ada, RIGHT);
    assert_contains(client_log(ada), "fired for quick\nnotice : fired for ada\n");
    assert_fired(ada, 2);
    network_destroy(network);
}

TEST(a_crowd_that_comes_and_goes_does_not_flood_the_room)
{
    enum { CROWD = 12 };
    Network *network = serve(hall);
    VirtualClient *idle = join(network, "idle");
    VirtualClient *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = join(network, "walker");
    }
    for (int turn = 0; turn < 9; turn++) {
        for (int i = 0; i < CROWD; i++) {
            client_hold(crowd[i], turn % 2 ? LEFT : RIGHT, SECOND / 30);
        }
    }
    network_run(network, 2 * SECOND);
    assert_int_equal(client_log_count(idle, "is at the goal"), 2);
    assert_contains(client_log(idle), "Waiting for 1 more.");
    network_destroy(network);
}

TEST(a_door_takes_everyone_once_all_have_chosen_it)
{
    Network *network = serve(doors);
    VirtualClient *ada = join(network, "ada");
    VirtualClient *bob = join(network, "bob");
    VirtualClient *bot = join_bot(network, "bot");
    walk(ada, RIGHT);
    walk(bob, LEFT);
    assert_contains(client_log(ada), "bob is at the door. Waiting for 1 more.");
    assert_string_equal(client_status(ada)->map, "arena");
    walk(bob, RIGHT);
    walk(bob, RIGHT);
    assert_string_equal(client_status(ada)->map, "cave");
    assert_string_equal(client_status(bob)->map, "cave");
    assert_string_equal(client_status(bot)->map, "arena");
    assert_fired(bot, 2);
    network_destroy(network);
}

TEST(a_player_who_lost_the_connection_is_not_waited_for_and_is_taken_along)
{
    Network *network = serve(doors);
    VirtualClient *ada = join(network, "ada");
    VirtualClient *bob = join(network, "bob");
    bob->shape.blackout_until = network->now + 15 * SECOND;
    walk(ada, RIGHT);
    assert_string_equal(client_status(ada)->map, "arena");
    network_run(network, 12 * SECOND);
    assert_string_equal(client_status(ada)->map, "cave");
    network_run(network, 5 * SECOND);
    assert_string_equal(client_status(bob)->map, "cave");
    network_destroy(network);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_fires_for_all_at_once_when_the_last_arrives),
        cmocka_unit_test(a_player_alone_does_not_wait),
        cmocka_unit_test(a_death_undoes_an_arrival),
        cmocka_unit_test(it_fires_when_the_last_one_missing_leaves),
        cmocka_unit_test(bots_are_waited_for_only_by_each_other),
        cmocka_unit_test(a_crowd_that_comes_and_goes_does_not_flood_the_room),
        cmocka_unit_test(a_door_takes_everyone_once_all_have_chosen_it),
        cmocka_unit_test(a_player_who_lost_the_connection_is_not_waited_for_and_is_taken_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

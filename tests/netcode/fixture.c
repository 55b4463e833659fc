#include "tests/netcode/fixture.h"

#include "tests/support/check.h"
#include "tests/support/scratch.h"

const char arena_field[] = "[grid]\n"
                           "........................................\n"
                           "........................................\n"
                           "...................S....................\n"
                           "########################################\n";

const char arena_lift[] = "[platform lift]\n"
                          "size = 6 0.5\n"
                          "speed = 64\n"
                          "direction = up\n"
                          "range = -4 0\n"
                          "at = 1 9\n"
                          "[grid]\n"
                          "#......#\n#......#\n#......#\n#......#\n#......#\n"
                          "#......#\n#......#\n#......#\n"
                          "#..S...#\n"
                          "########\n";

const char arena_playground[] = "[physics]\n"
                                "bodies = collide\n"
                                "air_jumps = 1\n"
                                "wall_slide = 60\n"
                                "wall_jump = 150 380\n"
                                "dash = 360 0.15\n"
                                "[tile x]\n"
                                "belt = -90\n"
                                "[tile j]\n"
                                "bounce = 400\n"
                                "[platform gate]\n"
                                "kind = solid\n"
                                "size = 1 2\n"
                                "at = 8 1\n"
                                "[switch plate]\n"
                                "at = 12 5\n"
                                "platforms = gate\n"
                                "does = open\n"
                                "mode = toggle\n"
                                "[grid]\n"
                                "################\n"
                                "#..............#\n"
                                "#..............#\n"
                                "#..........=H==#\n"
                                "#.....B.....H..#\n"
                                "#.S.B.B./\\\\.H..#\n"
                                "#j###########xx#\n";

Network *arena_create(const char *map, const HoistGame *game, const char *const *options)
{
    const char *all[WORDS_MAX] = {"--map", scratch_text("arena.map", map)};
    for (size_t i = 0; options && options[i]; i++) {
        all[2 + i] = options[i];
    }
    return network_create(game, all, 7);
}

VirtualClient *list_rooms(Network *network)
{
    return network_join(network, (HoistClientConfig){.purpose = HOIST_PURPOSE_LIST}, LAN);
}

void assert_closed(const VirtualClient *client, HoistReason reason, const char *words)
{
    assert_contains(client_log(client), "closed : ");
    assert_contains(strstr(client_log(client), "closed : "), words);
    assert_int_equal(client_status(client)->state, HOIST_STATE_CLOSED);
    assert_int_equal(client->reason, reason);
}

void assert_plays_normally(VirtualClient *client)
{
    enum { SECONDS = 5, TICKS = SECONDS * HOIST_TICK_RATE };
    HoistClientStatus before = *client_status(client);
    const HoistClientStatus *after = client_status(client);
    assert_int_equal(before.state, HOIST_STATE_PLAYING);
    client->choose_buttons = random_walk;
    network_run(client->network, SECONDS * SECOND);
    assert_in_range(after->ticks_predicted - before.ticks_predicted, TICKS - 15, TICKS + 15);
    assert_in_range(after->ticks_verified - before.ticks_verified, TICKS - 15, TICKS + 15);
    assert_int_equal(after->corrections, before.corrections);
    assert_int_equal(after->desyncs, before.desyncs);
}

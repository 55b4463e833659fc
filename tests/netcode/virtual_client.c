/* What tests do to a client, and ask of one. */
#include "server/room/search.h"
#include "tests/netcode/network.h"
#include "tests/support/check.h"

void client_leave(VirtualClient *client)
{
    if (!client->gone) {
        session_free(&client->session);
        world_view_free(&client->view);
        client->gone = true;
    }
}

void client_move(VirtualClient *client)
{
    client->address.bytes[sizeof client->address.bytes - 1]++;
    for (int i = 0; i < CONNECTIONS; i++) {
        if (client->links[i]) {
            client->links[i]->severed = true;
        }
    }
}

const HoistClientStatus *client_status(const VirtualClient *client)
{
    return &client->session.status;
}

const HoistScene *client_scene(VirtualClient *client)
{
    const HoistScene *scene = world_view_scene(&client->view);
    assert_non_null(scene);
    return scene;
}

const char *client_log(const VirtualClient *client)
{
    return buffer_text(&client->log);
}

size_t client_log_count(const VirtualClient *client, const char *words)
{
    size_t count = 0;
    for (const char *at = client_log(client); (at = strstr(at, words)); at++) {
        count++;
    }
    return count;
}

void client_hold(VirtualClient *client, HoistButtons buttons, HoistTime duration)
{
    client->buttons = buttons;
    network_run(client->network, duration);
}

HoistPlayer *client_player(const VirtualClient *client)
{
    HoistPlayer *player = NULL;
    for (size_t i = 0; !player && i < shared_state_workers(&client->network->shared); i++) {
        Bytes resume = {client->session.resume, RESUME_SIZE};
        player = rooms_find_secret(&client->network->lobbies[i]->rooms, resume);
    }
    return player;
}

const HoistBody *client_body(const VirtualClient *client)
{
    const HoistPlayer *player = client_player(client);
    assert_non_null(player);
    const HoistBody *body = hoist_player_body(player);
    assert_non_null(body);
    return body;
}

HoistButtons random_walk(VirtualClient *client)
{
    static const HoistButtons directions[] = {0, HOIST_BUTTON_LEFT, HOIST_BUTTON_RIGHT,
                                              HOIST_BUTTON_RIGHT};
    HoistButtons buttons = client->buttons;
    if (client->network->now < client->next_change) {
        return buttons;
    }
    client->next_change = client->network->now + random_between(&client->random, 0, SECOND / 2);
    while (buttons == client->buttons) {
        buttons = directions[random_between(&client->random, 0, 3)] |
                  (random_chance(&client->random, 0.35) ? HOIST_BUTTON_JUMP : 0);
    }
    return buttons;
}

HoistButtons random_play(VirtualClient *client)
{
    static const HoistButtons extras[] = {
        0, 0, HOIST_BUTTON_UP, HOIST_BUTTON_UP, HOIST_BUTTON_DOWN, HOIST_BUTTON_DASH};
    HoistButtons buttons = random_walk(client);
    if (buttons != client->buttons) {
        buttons |= extras[random_next(&client->random) % COUNT_OF(extras)];
    }
    return buttons;
}

/* What tests do to a guest, and ask of one. */
#include "server/room/search.h"
#include "tests/netcode/network.h"
#include "tests/support/check.h"

void guest_leave(Guest *guest)
{
    if (!guest->gone) {
        session_free(&guest->session);
        world_view_free(&guest->view);
        guest->gone = true;
    }
}

void guest_move(Guest *guest)
{
    guest->address.bytes[sizeof guest->address.bytes - 1]++;
    for (int i = 0; i < CONNECTIONS; i++) {
        if (guest->wires[i]) {
            guest->wires[i]->severed = true;
        }
    }
}

const HoistClientStatus *guest_status(const Guest *guest)
{
    return &guest->session.status;
}

const HoistScene *guest_scene(Guest *guest)
{
    const HoistScene *scene = world_view_scene(&guest->view);
    assert_non_null(scene);
    return scene;
}

const char *guest_log(const Guest *guest)
{
    return buffer_text(&guest->log);
}

HoistPlayer *guest_player(const Guest *guest)
{
    HoistPlayer *player = NULL;
    for (size_t i = 0; !player && i < shared_state_workers(&guest->network->shared); i++) {
        Bytes resume = {guest->session.resume, RESUME_SIZE};
        player = rooms_find_secret(&guest->network->lobbies[i]->rooms, resume);
    }
    return player;
}

const HoistBody *guest_body(const Guest *guest)
{
    const HoistPlayer *player = guest_player(guest);
    assert_non_null(player);
    const HoistBody *body = hoist_player_body(player);
    assert_non_null(body);
    return body;
}

HoistButtons wander(Guest *guest)
{
    static const HoistButtons directions[] = {0, HOIST_BUTTON_LEFT, HOIST_BUTTON_RIGHT,
                                              HOIST_BUTTON_RIGHT};
    HoistButtons buttons = guest->buttons;
    if (guest->network->now < guest->next_change) {
        return buttons;
    }
    guest->next_change = guest->network->now + random_between(&guest->random, 0, SECOND / 2);
    while (buttons == guest->buttons) {
        buttons = directions[random_between(&guest->random, 0, 3)] |
                  (random_chance(&guest->random, 0.35) ? HOIST_BUTTON_JUMP : 0);
    }
    return buttons;
}

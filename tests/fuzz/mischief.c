#include "tests/fuzz/mischief.h"

#include "server/games/race.h"
#include "server/room/player.h"
#include "tests/netcode/arena.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { SUSPECTS = 3, ACTS_MAX = 48 };

typedef struct Plot {
    Network *network;
    Culprit culprit;
    Bytes script;
    Guest *suspects[SUSPECTS];
} Plot;

static uint8_t next(Plot *plot)
{
    if (plot->script.size == 0) {
        return 0;
    }
    plot->script.size--;
    return *plot->script.data++;
}

static Bytes next_bytes(Plot *plot)
{
    size_t size = next(plot);
    Bytes bytes = {plot->script.data, MIN(size, plot->script.size)};
    plot->script = (Bytes){bytes.data + bytes.size, plot->script.size - bytes.size};
    return bytes;
}

/* The game does what the clients' messages say, so they also try the API at every moment. */
static void obey(HoistRoom *room, HoistPlayer *player, const void *data, size_t size)
{
    HoistCommand command = {0};
    memcpy(&command, data, MIN(size, sizeof command));
    if (size == 1) {
        hoist_player_kick(player, "As you asked.");
    } else if (size == 2) {
        hoist_room_change_map(room, command.type % 2 ? "hall" : "cave");
    } else if (size == 3) {
        hoist_room_add_body(room, command.type, (int)command.target - 1);
    } else {
        hoist_room_command(room, command);
    }
}

static Network *open_halls(void)
{
    static const char *hall;
    static const char *cave;
    HoistGame game = race_game;
    game.message = obey;
    if (!hall) {
        hall = scratch_text("hall.map", "[platform p]\nspeed = 60\ncrumble = 0.1 0.2\n"
                                        "path = 0 0, 0 -1\nat = 1 2\n"
                                        "[door 1]\nto = cave\n[grid]\n....\nGS1^\n####\n");
        cave = scratch_text("cave.map", "[door 1]\nto = hall 1\n[grid]\n1SCG\n##.#\n");
    }
    return network_create(
        &game, ARGS("--map", hall, "--map", cave, "--workers", "2", "--hold-seconds", "1"), 1);
}

static Guest *arrive(Plot *plot, uint8_t how)
{
    HoistClientConfig config = {.purpose = (HoistPurpose)(how % 4 % 3),
                                .room = how & 4 && how % 4 != 1 ? NULL : "den",
                                .thin = how & 8,
                                .confirmed = how & 16,
                                .plain = true};
    return network_connect(plot->network, config, (LinkShape){40 * MILLISECOND});
}

static void draw(Guest *guest)
{
    const HoistScene *scene = world_view_scene(&guest->view);
    HoistBox box;
    if (scene) {
        hoist_scene_platform(scene, 0, &box);
    }
}

static void damage(Plot *plot, BadLink *link)
{
    size_t which = next(plot);
    size_t at = next(plot);
    Bytes patch = next_bytes(plot);
    const DelayedPacket *packet = link->count ? &link->packets[which % link->count] : NULL;
    if (packet && packet->size > 0 && patch.size > 0) {
        at %= packet->size;
        memcpy(packet->data + at, patch.data, MIN(patch.size, packet->size - at));
    }
}

static void tamper(Plot *plot, Guest *guest, bool forge)
{
    Wire *wire = guest->wires[guest->session.current];
    wire = wire ? wire : guest->wires[1 - guest->session.current];
    if (!wire) {
        return;
    }
    BadLink *link = plot->culprit == CULPRIT_CLIENTS ? &wire->up : &wire->down;
    if (forge) {
        Channel channel = next(plot) % CHANNEL_COUNT;
        bad_link_send(link, &guest->shape, channel, next_bytes(plot), plot->network->now);
    } else {
        damage(plot, link);
    }
}

static void speak(Plot *plot, Guest *guest)
{
    const Message messages[] = {
        {MESSAGE_GAME, .data = next_bytes(plot)},
        {MESSAGE_CHAT, .text_message = {.text = "hi"}},
        {MESSAGE_FOLLOW, .text_message = {.seat = next(plot) - 2}},
        {MESSAGE_RESYNC, .resync = {guest->session.entry.enter.epoch, next(plot)}},
        {MESSAGE_STATS},
    };
    session_send(&guest->session, &messages[next(plot) % COUNT_OF(messages)]);
}

static void act(Plot *plot)
{
    uint8_t choice = next(plot);
    Guest **suspect = &plot->suspects[choice / 8 % SUSPECTS];
    switch (choice % 8) {
    case 0:
        guest_leave(*suspect);
        *suspect = arrive(plot, next(plot));
        break;
    case 1:
        (*suspect)->buttons = next(plot);
        break;
    case 2:
        speak(plot, *suspect);
        break;
    case 3:
        session_broke(&(*suspect)->session, (*suspect)->session.current);
        break;
    default:
        tamper(plot, *suspect, choice % 8 == 4);
        break;
    }
    (*suspect)->on_frame = draw;
    network_run(plot->network, next(plot) % 16 * 8 * MILLISECOND);
}

void make_mischief(Culprit culprit, Bytes script)
{
    Plot plot = {open_halls(), culprit, script};
    Guest *honest = network_join(plot.network, PLAYER("honest", .room = "den", .plain = true), LAN);
    for (size_t i = 0; i < SUSPECTS; i++) {
        plot.suspects[i] = arrive(&plot, next(&plot));
    }
    for (int i = 0; i < ACTS_MAX && plot.script.size > 0; i++) {
        act(&plot);
    }
    network_run(plot.network, SECOND / 4);
    const HoistClientStatus *status = guest_status(honest);
    if (status->state != HOIST_STATE_PLAYING || status->desyncs > 0 || status->reconnects > 0) {
        abort();
    }
    network_destroy(plot.network);
}

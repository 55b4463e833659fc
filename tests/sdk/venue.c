#include "tests/sdk/venue.h"

#include <pthread.h>
#include <stdio.h>

#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { VISITORS_MAX = 8, OPTIONS_MAX = 32 };

static const char yard[] = "[platform lift]\nsize = 2 0.5\nspeed = 30\ndirection = right\n"
                           "range = 0 9\nat = 2 1\n"
                           "[zone den]\nat = 14 5\n"
                           "[door 1]\nto = cellar\n"
                           "[grid]\n"
                           "................\n"
                           "................\n"
                           "................\n"
                           "................\n"
                           "................\n"
                           "1.S..G..........\n"
                           "################\n";
static const char cellar[] = "[grid]\n.S..\n####\n";

typedef struct Venue {
    HoistServer *server;
    Visitor visitors[VISITORS_MAX];
    size_t count;
    Buffer journal_copy;
    HoistCommand command;
    pthread_mutex_t lock; /* over the rest */
    Buffer journal;
    void (*errand)(HoistRoom *room);
} Venue;

static Venue venue = {.lock = PTHREAD_MUTEX_INITIALIZER};

void venue_note(const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    pthread_mutex_lock(&venue.lock);
    buffer_printf(&venue.journal, "%s\n", line);
    pthread_mutex_unlock(&venue.lock);
}

const char *venue_journal(void)
{
    buffer_clear(&venue.journal_copy);
    pthread_mutex_lock(&venue.lock);
    buffer_append(&venue.journal_copy, venue.journal.data, venue.journal.size);
    pthread_mutex_unlock(&venue.lock);
    return buffer_text(&venue.journal_copy);
}

static void on_open(HoistRoom *room)
{
    const RoomNotes *notes = hoist_room_data(room);
    venue_note("open %s on %s at tick %u, counted %u", hoist_room_name(room),
               hoist_room_map_name(room), hoist_world_tick(hoist_room_world(room)), notes->ticks);
}

static void on_close(HoistRoom *room)
{
    venue_note("close %s%s", hoist_room_map_name(room),
               hoist_room_player_at(room, 0) ? " with players in it" : "");
}

static const char *on_admit(HoistRoom *room, HoistPlayer *player)
{
    const char *name = hoist_player_name(player);
    venue_note("admit %s (%s) to %s", name, hoist_player_identity(player), hoist_room_name(room));
    return strcmp(name, "troll") == 0 ? "No trolls here." : NULL;
}

static void on_join(HoistRoom *room, HoistPlayer *player)
{
    PlayerNotes *notes = hoist_player_data(player);
    venue_note("join %s on %s, seat %d, time %d", hoist_player_name(player),
               hoist_room_map_name(room), hoist_player_seat(player), ++notes->joins);
}

static void on_leave(HoistRoom *room, HoistPlayer *player, bool for_good)
{
    venue_note("leave %s from %s%s", hoist_player_name(player), hoist_room_map_name(room),
               for_good ? " for good" : "");
}

static void (*current_errand(void))(HoistRoom *)
{
    pthread_mutex_lock(&venue.lock);
    void (*errand)(HoistRoom *) = venue.errand;
    pthread_mutex_unlock(&venue.lock);
    return errand;
}

static void set_errand(void (*errand)(HoistRoom *))
{
    pthread_mutex_lock(&venue.lock);
    venue.errand = errand;
    pthread_mutex_unlock(&venue.lock);
}

static void on_tick(HoistRoom *room)
{
    RoomNotes *notes = hoist_room_data(room);
    void (*errand)(HoistRoom *) = current_errand();
    notes->ticks++;
    if (errand && strcmp(hoist_room_name(room), "hall") == 0) {
        errand(room);
        set_errand(NULL);
    }
}

static void on_event(HoistRoom *room, HoistPlayer *player, const HoistEvent *event)
{
    static const char *const names[] = {"landed", "died", "checkpoint", "goal", "door", "zone"};
    const char *who = player ? hoist_player_name(player) : "nobody";
    if (event->type == HOIST_EVENT_DIED) {
        venue_note("died: %s, body %d, cause %d", who, event->body, event->index);
    } else if (event->type == HOIST_EVENT_ZONE) {
        const HoistMap *map = hoist_world_map(hoist_room_world(room));
        venue_note("zone %s: %s", hoist_map_object(map, (size_t)event->index)->name, who);
    } else if (event->type != HOIST_EVENT_LANDED) {
        venue_note("%s: %s", names[event->type], who);
    }
}

static void on_message(HoistRoom *room, HoistPlayer *player, const void *data, size_t size)
{
    venue_note("message of %zu from %s", size, hoist_player_name(player));
    hoist_room_send(room, player, data, size);
}

HoistGame venue_game(void)
{
    return (HoistGame){.size = sizeof(HoistGame),
                       .room_data_size = sizeof(RoomNotes),
                       .player_data_size = sizeof(PlayerNotes),
                       .open = on_open,
                       .close = on_close,
                       .admit = on_admit,
                       .join = on_join,
                       .leave = on_leave,
                       .tick = on_tick,
                       .event = on_event,
                       .message = on_message};
}

void venue_open(const HoistGame *game, const char *const *options)
{
    const char *all[OPTIONS_MAX] = {"--bind",      "127.0.0.1",
                                    "--port",      "0",
                                    "--log-level", "error",
                                    "--map",       scratch_text("yard.map", yard),
                                    "--map",       scratch_text("cellar.map", cellar)};
    size_t count = 0;
    while (all[count]) {
        count++;
    }
    while (options && *options) {
        all[count++] = *options++;
    }
    HoistError error;
    venue.server = hoist_server_start(game, all, &error);
    if (!venue.server) {
        fail_msg("%s", error.message);
    }
}

const HoistServer *venue_server(void)
{
    return venue.server;
}

void venue_stop_server(void)
{
    hoist_server_stop(venue.server);
    venue.server = NULL;
}

int venue_close(void **state)
{
    (void)state;
    while (venue.count > 0) {
        Visitor *visitor = &venue.visitors[--venue.count];
        visitor_leave(visitor);
        buffer_free(&visitor->heard);
    }
    venue_stop_server();
    venue.errand = NULL;
    buffer_free(&venue.journal);
    buffer_free(&venue.journal_copy);
    return 0;
}

static void hear(Visitor *visitor, const HoistClientEvent *event)
{
    Buffer *heard = &visitor->heard;
    if (event->type == HOIST_CLIENT_ENTERED) {
        buffer_printf(heard, "entered %s\n", hoist_client_status(visitor->client)->map);
    } else if (event->type == HOIST_CLIENT_NOTICE) {
        buffer_printf(heard, "notice: %s\n", event->text);
    } else if (event->type == HOIST_CLIENT_MESSAGE) {
        buffer_printf(heard, "message: ");
        buffer_append(heard, event->data, event->size);
        buffer_printf(heard, "\n");
    } else if (event->type == HOIST_CLIENT_CLOSED) {
        buffer_printf(heard, "closed: %s\n", event->text);
        visitor->reason = event->reason;
    }
}

void venue_pump(HoistTime deadline, const char *awaited)
{
    if (clock_now() > deadline) {
        fail_msg("waited in vain for %s\n%s", awaited, venue_journal());
    }
    clock_sleep(2 * MILLISECOND);
    for (Visitor *visitor = venue.visitors; visitor < venue.visitors + venue.count; visitor++) {
        if (visitor->client) {
            hoist_client_update(visitor->client, clock_now());
            for (const HoistClientEvent *event; (event = hoist_client_poll(visitor->client));) {
                hear(visitor, event);
            }
        }
    }
}

static bool is_settled(const Visitor *visitor)
{
    const HoistClientStatus *status = hoist_client_status(visitor->client);
    return status->state == HOIST_STATE_CLOSED ||
           (status->state == HOIST_STATE_PLAYING && visitor_sees(visitor, status->seat).support);
}

Visitor *venue_enter(HoistClientConfig config)
{
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", hoist_server_port(venue.server));
    config.size = config.size ? config.size : sizeof config;
    config.address = address;
    config.room = config.room ? config.room : "hall";
    config.confirmed = true;
    if (!config.server_key && !config.plain) {
        config.server_key = hoist_server_key(venue.server);
    }
    assert_true(venue.count < VISITORS_MAX);
    Visitor *visitor = &venue.visitors[venue.count++];
    *visitor = (Visitor){0};
    /* On a busy machine, the server may rightly turn a player away for a while. */
    for (HoistTime deadline = clock_now() + 60 * SECOND;
         !visitor->client || visitor->reason == HOIST_REASON_OVERLOADED;) {
        venue_pump(deadline, "a seat");
        clock_sleep(visitor->client ? SECOND / 2 : 0);
        visitor_leave(visitor);
        buffer_free(&visitor->heard);
        *visitor = (Visitor){hoist_client_connect(&config, NULL)};
        assert_non_null(visitor->client);
        AWAIT(is_settled(visitor));
    }
    return visitor;
}

void visitor_leave(Visitor *visitor)
{
    hoist_client_destroy(visitor->client);
    visitor->client = NULL;
}

const HoistScene *visitor_scene(const Visitor *visitor)
{
    return hoist_client_scene(visitor->client);
}

int visitor_seat(const Visitor *visitor)
{
    return hoist_client_status(visitor->client)->seat;
}

bool visitor_heard(const Visitor *visitor, const char *text)
{
    return memmem(buffer_text(&visitor->heard), visitor->heard.size, text, strlen(text));
}

HoistBody visitor_sees(const Visitor *visitor, int id)
{
    const HoistScene *scene = visitor_scene(visitor);
    const HoistBody *body = scene ? hoist_scene_body(scene, id) : NULL;
    return body ? *body : (HoistBody){0};
}

void visitor_wait(const Visitor *visitor, HoistTick ticks)
{
    HoistTick goal = hoist_scene_tick(visitor_scene(visitor)) + ticks;
    AWAIT(hoist_scene_tick(visitor_scene(visitor)) >= goal);
}

void venue_run(void (*errand)(HoistRoom *room))
{
    set_errand(errand);
    AWAIT(!current_errand());
}

static void give_command(HoistRoom *room)
{
    hoist_room_command(room, venue.command);
}

void venue_command(HoistCommand command)
{
    venue.command = command;
    venue_run(give_command);
}

/* A real server with a game that writes down every callback, and real clients of it, all through
 * the public API. Callbacks run on the server's thread, where cmocka cannot fail, so they only
 * write in the journal, and the test checks that. */
#ifndef TESTS_SDK_VENUE_H
#define TESTS_SDK_VENUE_H

#include <hoist/client.h>
#include <hoist/server.h>

#include "shared/base/buffer.h"
#include "tests/support/process.h"

/* The maps are "yard", the default, and "cellar", behind the door at its left end. */
enum { YARD_LIFT = 0, YARD_FLOOR_Y = 6 * 16 * HOIST_PIXEL };

/* What the game keeps with a room, and with a player. */
typedef struct RoomNotes {
    HoistTick ticks;
} RoomNotes;

typedef struct PlayerNotes {
    int joins;
} PlayerNotes;

/* A client, which draws the confirmed world. */
typedef struct Visitor {
    HoistClient *client;
    Buffer heard; /* a line for each entry, notice, message and closing */
    HoistReason reason;
} Visitor;

/* The game. It refuses anyone named "troll", and answers a message with the same bytes. */
HoistGame venue_game(void);

/* There is one venue at a time. `options` are further ones, or NULL. */
void venue_open(const HoistGame *game, const char *const *options);
void venue_stop_server(void);
const HoistServer *venue_server(void);

/* A cmocka teardown. */
int venue_close(void **state);

/* Connects with this config, which needs no address, and returns once it is playing or closed. */
Visitor *venue_enter(HoistClientConfig config);
#define VISIT(...) venue_enter((HoistClientConfig){.name = __VA_ARGS__})

void visitor_leave(Visitor *visitor);
const HoistScene *visitor_scene(const Visitor *visitor);
int visitor_seat(const Visitor *visitor);
bool visitor_heard(const Visitor *visitor, const char *text);

/* The body with this id as the visitor sees it, or one of zeros. */
HoistBody visitor_sees(const Visitor *visitor, int id);

/* Runs a function in the `tick` callback of the room "hall", and waits until it has. */
void venue_run(void (*errand)(HoistRoom *room));

/* Gives a command there. */
void venue_command(HoistCommand command);

/* Adds a line to the journal, from any thread. */
PRINTF_LIKE(1, 2) void venue_note(const char *format, ...);

/* The journal so far, which lasts until the next call. */
const char *venue_journal(void);

/* Updates every client once. Fails if `deadline` has passed. */
void venue_pump(HoistTime deadline, const char *awaited);

#define AWAIT(condition)                                                                           \
    for (HoistTime deadline_ = clock_now() + 60 * SECOND; !(condition);)                           \
    venue_pump(deadline_, #condition)

#define AWAIT_JOURNAL(text) AWAIT(strstr(venue_journal(), text))

/* Waits until the visitor sees a world this many ticks later. */
void visitor_wait(const Visitor *visitor, HoistTick ticks);

#endif

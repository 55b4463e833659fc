/* Records half a minute of real play into a folder, to be kept in tests/replay/recordings. */
#include <signal.h>
#include <stdlib.h>

#include "tests/replay/live_room.h"

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "Usage: main_record_match FOLDER\n");
        return EXIT_FAILURE;
    }
    LiveRoom room = live_room_start(argv[1], "100");
    live_room_join(&room, "kept");
    live_room_say(&room, 0, "mind the bridge");
    live_room_play_for(&room, 30 * HOIST_TICK_RATE);
    while (!live_room_finisher(&room)) {
        live_room_play(&room);
    }
    live_room_say(&room, 1, "good game");
    return live_room_stop(&room, SIGINT);
}

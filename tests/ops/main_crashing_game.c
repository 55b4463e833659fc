/* A game that handles the signal $SIGNAL, and whose rules raise it when a room opens. With
 * $EMBEDDED set it starts the server by itself, and runs it until SIGINT. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <hoist/server.h>

enum { EXIT_HANDLED = 42 };

static int fatal_signal;

static void on_fatal_signal(int number)
{
    (void)number;
    _exit(EXIT_HANDLED);
}

static void open_room(HoistRoom *room)
{
    (void)room;
    if (fatal_signal) {
        raise(fatal_signal);
    }
}

static int embed(const HoistGame *game, char **options)
{
    HoistError error;
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    sigprocmask(SIG_BLOCK, &interrupt, NULL);
    HoistServer *server = hoist_server_start(game, (const char *const *)options, &error);
    if (!server) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    printf("listening on 127.0.0.1:%u\n", hoist_server_port(server));
    fflush(stdout);
    sigwaitinfo(&interrupt, NULL);
    hoist_server_stop(server);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    HoistGame game = {.size = sizeof game, .open = open_room};
    const char *number = getenv("SIGNAL");
    if (number) {
        fatal_signal = (int)strtol(number, NULL, 10);
        signal(fatal_signal, on_fatal_signal);
    }
    return getenv("EMBEDDED") ? embed(&game, argv + 1) : hoist_server_main(argc, argv, &game);
}

/* The `hoist-server` program. */
#include "server/games/race.h"

int main(int argc, char **argv)
{
    return hoist_server_main(argc, argv, &race_game);
}

/* The server of Coins, with all of hoist-server's options: coins-server --map coins.map */
#include "rounds.h"

int main(int argc, char **argv)
{
    return hoist_server_main(argc, argv, &coins_game);
}

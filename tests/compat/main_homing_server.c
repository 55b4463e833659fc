/* The server of the homing game, which makes and verifies its recordings. */
#include "homing.h"

int main(int argc, char **argv)
{
    return hoist_server_main(argc, argv, &homing_game);
}

/* A server whose game has an enemy, and a dash on its first free button. DASH_GAME names its rules,
 * so that a test can pass them off as the default ones and cause a desync. */
#include <stdlib.h>

#include <hoist/server.h>

static void steer(HoistStep *step, HoistBody *body)
{
    hoist_step_steer(step, body);
    if (body->pressed & HOIST_BUTTON_GAME) {
        body->vx = -2000 * HOIST_PIXEL;
    }
}

static void add_enemy(HoistRoom *room)
{
    hoist_room_add_body(room, 1, -1);
}

int main(int argc, char **argv)
{
    const HoistRules rules = {sizeof rules, getenv("DASH_GAME"), 1, steer};
    return hoist_server_main(argc, argv,
                             &(HoistGame){sizeof(HoistGame), &rules, .open = add_enemy});
}

#include "client/terminal/co_op.h"

int co_op_team_size(const HoistMap *map)
{
    int spawns = 0;
    bool goal_waits = false;
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(map, i)); i++) {
        spawns += object->role == HOIST_ROLE_SPAWN;
        goal_waits |= object->role == HOIST_ROLE_GOAL && hoist_map_waits(map, i);
    }
    return goal_waits ? spawns : 0;
}

int co_op_count_players(const HoistScene *scene)
{
    int count = 0;
    for (int i = 0; i < HOIST_MAX_SEATS; i++) {
        const HoistSeat *seat = hoist_scene_seat(scene, i);
        count += seat && !seat->away;
    }
    return count;
}

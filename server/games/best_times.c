#include "server/games/best_times.h"

#include <stdlib.h>
#include <string.h>

static BestTime *find(const BestTimes *bests, const HoistRoom *room)
{
    for (size_t i = 0; i < bests->count; i++) {
        if (memcmp(bests->items[i].map, hoist_room_map_hash(room), HOIST_MAP_HASH_SIZE) == 0) {
            return &bests->items[i];
        }
    }
    return NULL;
}

static BestTime *add(BestTimes *bests, const HoistRoom *room)
{
    BestTime *items = realloc(bests->items, (bests->count + 1) * sizeof *items);
    if (!items) {
        return NULL;
    }
    bests->items = items;
    BestTime *best = &items[bests->count++];
    memcpy(best->map, hoist_room_map_hash(room), sizeof best->map);
    return best;
}

HoistTick best_times_get(const BestTimes *bests, const HoistRoom *room)
{
    const BestTime *best = find(bests, room);
    return best ? best->time : 0;
}

bool best_times_offer(BestTimes *bests, const HoistRoom *room, HoistTick time)
{
    BestTime *best = find(bests, room);
    if (best ? time >= best->time : !(best = add(bests, room))) {
        return false;
    }
    best->time = time;
    return true;
}

void best_times_free(BestTimes *bests)
{
    free(bests->items);
    *bests = (BestTimes){0};
}

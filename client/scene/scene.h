/* The inside of a scene, for what fills one: a session, or a replay. */
#ifndef CLIENT_SCENE_SCENE_H
#define CLIENT_SCENE_SCENE_H

#include <hoist/scene.h>

#include "shared/wire/seat.h"
#include "shared/wire/snapshot.h"
#include "shared/wire/switches.h"

typedef struct SceneSeat SceneSeat;

/* All zeros is an empty scene. */
struct HoistScene {
    const HoistMap *map;
    HoistTick tick;
    HoistBody *bodies; /* in order of id */
    size_t body_count, body_capacity;
    int32_t vars[HOIST_WORLD_VARS];

    /* Platforms and switches are read on demand from two worlds, or else are those of a view. */
    const HoistWorld *before, *after;
    double share;
    ViewPlatform *view_platforms; /* in order of index */
    size_t view_platform_count, view_platform_capacity;
    SwitchStates view_switches;

    SceneSeat *seats[HOIST_MAX_SEATS];
};

void scene_free(HoistScene *scene);

/* Shows the moment at `share`, from 0 to 1, of the way between two worlds a tick apart, which may
 * also be the same world. They must stay as they are while the scene is read. */
void scene_show_worlds(HoistScene *scene, const HoistWorld *before, const HoistWorld *after,
                       double share);

/* Empties the scene of all but its seats, to be filled by the next two, in order. */
void scene_begin(HoistScene *scene, const HoistMap *map, HoistTick tick, double share);

/* Each adds what lies between two states. `before` may be NULL. */
void scene_add_body(HoistScene *scene, const HoistBody *before, const HoistBody *after);
void scene_add_platform(HoistScene *scene, const ViewPlatform *before, const ViewPlatform *after);

/* Seats outside the range are ignored. */
void scene_set_seat(HoistScene *scene, const Seat *seat);
void scene_clear_seat(HoistScene *scene, int seat);
void scene_clear_seats(HoistScene *scene);

#endif

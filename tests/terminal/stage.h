/* A room with no server: a world that a test steps, and the scene of it. */
#ifndef TESTS_TERMINAL_STAGE_H
#define TESTS_TERMINAL_STAGE_H

#include "client/scene/scene.h"

typedef struct Stage {
    HoistMap *map;
    HoistWorld *before, *after;
    HoistScene scene;
    int goals, platform_landings; /* of all bodies so far */
} Stage;

/* `map` is the name of a built-in map, a path, or the text of a map. */
void stage_open(Stage *stage, const char *map);
void stage_close(Stage *stage);

/* Steps by a tick, and shows the new world. */
void stage_step(Stage *stage, const HoistCommand *frame, size_t count);

/* Seats a player, which takes a tick. */
void stage_join(Stage *stage, uint16_t seat, const char *name);

#endif

/* A recording as a scene that runs with the clock, at any speed, and can be wound to any tick. */
#ifndef CLIENT_TERMINAL_REEL_H
#define CLIENT_TERMINAL_REEL_H

#include "client/scene/scene.h"
#include "shared/replay/playback.h"

typedef struct Reel {
    Replay *replay;
    Playback *playback;
    HoistWorld *before; /* the world a tick before the playback's */
    HoistScene scene;
    double share;       /* of the way from `before` */
    HoistError trouble; /* unless its code is 0: why what is shown may not be what happened */
} Reel;

/* Close it even if this fails. */
int reel_open(Reel *reel, const char *path, HoistError *error);
void reel_close(Reel *reel);

/* Runs on by this many ticks, or to the end. */
void reel_advance(Reel *reel, double ticks);

/* Goes to the nearest tick that was recorded. */
void reel_seek(Reel *reel, int64_t tick);

HoistTick reel_tick(const Reel *reel);
bool reel_is_at_end(const Reel *reel);

#endif

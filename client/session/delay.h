/* The confirmed world, played a little behind so that it moves smoothly: what spectators see. */
#ifndef CLIENT_SESSION_DELAY_H
#define CLIENT_SESSION_DELAY_H

#include <hoist/scene.h>

#include "shared/wire/frame.h"

enum { DELAY_TICKS_MAX = 128 };

typedef struct Delay {
    HoistWorld *before, *after;    /* a tick apart */
    HoistTick end;                 /* the frames lead from `after` up to this tick */
    Frame frames[DELAY_TICKS_MAX]; /* by tick */
} Delay;

/* NULL if memory ran out. */
Delay *delay_create(const HoistMap *map, const HoistRules *rules);
void delay_destroy(Delay *delay);

/* Starts again from this world. */
void delay_reset(Delay *delay, const HoistWorld *confirmed);

/* Queues the frame that the confirmed world has just been stepped with. */
void delay_add(Delay *delay, const HoistWorld *confirmed, const Frame *frame);

/* Shows the moment at `position`, in ticks, or the nearest that it can. */
void delay_show(Delay *delay, double position, HoistScene *scene);

#endif

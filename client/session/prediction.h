/* The predicted world: the confirmed one, stepped on to the client's own present with its pending
 * inputs and everyone else's last buttons. It also counts corrections, and blends them away. */
#ifndef CLIENT_SESSION_PREDICTION_H
#define CLIENT_SESSION_PREDICTION_H

#include <hoist/client.h>

#include "client/session/uplink.h"
#include "shared/wire/frame.h"

enum { PREDICTION_TICKS_MAX = 120 /* ahead of the confirmed world; then it waits */ };

/* How far from its predicted place a body was being drawn at the moment `since`. */
typedef struct Blend {
    HoistUnits x, y;
    uint32_t warps;
    HoistTime since;
} Blend;

typedef struct Prediction {
    HoistWorld *before, *after; /* a tick apart */
    HoistWorld *replaced;       /* scratch: `after`, while it is being predicted again */
    int seat;
    bool stale;                /* the confirmed world has moved on */
    bool diverged;             /* the last confirmed tick was not as predicted */
    HoistTick guessed_until;   /* the last tick with a guess */
    HoistTick commanded_until; /* the guesses up to here knew nothing of a server's command */
    uint64_t guesses[PREDICTION_TICKS_MAX]; /* the own body's hash as first predicted, by tick */
    Blend blends[HOIST_MAX_BODIES];
} Prediction;

/* NULL if memory ran out. */
Prediction *prediction_create(const HoistWorld *confirmed, const HoistRules *rules, int seat);
void prediction_destroy(Prediction *prediction);

/* The confirmed world has taken a step with this frame. Adds to the status's counts. */
void prediction_confirm(Prediction *prediction, const HoistWorld *confirmed, const Frame *frame,
                        HoistClientStatus *status);

/* The confirmed world has been replaced. */
void prediction_forget(Prediction *prediction);

/* Predicts up to the uplink's present. */
void prediction_advance(Prediction *prediction, const HoistWorld *confirmed, const Uplink *uplink,
                        HoistTime now);

void prediction_show(const Prediction *prediction, const TickClock *clock, HoistScene *scene);

#endif

/* Turns keys into held buttons. A terminal that reports releases gives them directly. On any other,
 * a direction stays on until it is stopped, and the rest are taps of a fitting length. */
#ifndef CLIENT_TERMINAL_CONTROLS_H
#define CLIENT_TERMINAL_CONTROLS_H

#include <hoist/world.h>

#include "client/terminal/key.h"

/* A button that is held from one time until another. */
typedef struct Tap {
    HoistTime from, until;
} Tap;

enum { CONTROLS_TAPS = 6 /* one for each button, in the order of their bits */ };

/* All zeros is ready. */
typedef struct Controls {
    bool has_releases;
    HoistTime rise;       /* how long a full jump climbs */
    uint32_t keys_down;   /* with releases: a bit for each binding */
    HoistButtons heading; /* left or right: the one pressed last, or the one that is latched */
    uint32_t last_code;   /* the last key, which the terminal repeats if it is held */
    HoistTime last_time;
    int repeats;
    Tap taps[CONTROLS_TAPS];
    HoistTime stopping_until; /* a run has just ended, so down must not drop yet */
} Controls;

/* Fits the taps to how bodies move on a map. */
void controls_tune(Controls *controls, const HoistTuning *tuning);

void controls_key(Controls *controls, const Key *key, HoistTime now);

HoistButtons controls_buttons(Controls *controls, HoistTime now);

/* Lets go of every button. */
void controls_release(Controls *controls);

#endif

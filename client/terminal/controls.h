/* Turns keys into held buttons. A terminal that reports releases gives them directly. On any other,
 * a run or a climb goes on until it is stopped, and the rest are taps of a fitting length. */
#ifndef CLIENT_TERMINAL_CONTROLS_H
#define CLIENT_TERMINAL_CONTROLS_H

#include <hoist/world.h>

#include "client/terminal/key.h"

/* A button that is held from one time until another. */
typedef struct Tap {
    HoistTime from, until;
} Tap;

enum { CONTROLS_TAPS = 18 /* one for each button, in the order of their bits */ };

/* Where the player's body is, which decides whether the up key jumps or climbs. */
typedef enum LadderPlace { LADDER_AWAY, LADDER_IN_REACH, LADDER_HELD } LadderPlace;

/* All zeros is ready. */
typedef struct Controls {
    bool has_releases;
    HoistTime rise; /* how long a full jump climbs */
    HoistTime lag;  /* of the game's clock behind real time. Taps go by the game's */
    LadderPlace ladder;
    uint32_t keys_down;     /* with releases: a bit for each binding */
    uint32_t keys_climbing; /* those of them that climb, and so do not jump */
    HoistButtons heading;   /* left or right: the one pressed last, or the one that is latched */
    HoistButtons climb;     /* with no releases: up or down, latched while on a ladder */
    uint32_t last_code;     /* the last key, which the terminal repeats if it is held */
    HoistTime last_time;
    int repeats;
    Tap taps[CONTROLS_TAPS];
    HoistTime stopping_until; /* a run has just ended, so down must not drop yet */
    HoistTime climbing_until; /* up may still be repeating from a climb, so it must not jump yet */
} Controls;

/* Fits the taps to how bodies move on a map. */
void controls_tune(Controls *controls, const HoistTuning *tuning);

/* Says where the player's body is now. Call it after each update. */
void controls_locate(Controls *controls, const HoistMap *map, const HoistBody *body);

void controls_key(Controls *controls, const Key *key, HoistTime now);

HoistButtons controls_buttons(Controls *controls, HoistTime now);

/* Lets go of every button. */
void controls_release(Controls *controls);

#endif

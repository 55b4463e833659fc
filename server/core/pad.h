/* A player's buttons on the server: inputs go in as they arrive, in any order and however often,
 * and one set of buttons comes out for each tick. */
#ifndef SERVER_CORE_PAD_H
#define SERVER_CORE_PAD_H

#include "shared/wire/input.h"
#include "shared/wire/snapshot.h"

enum { PAD_CHANGES = 64 };

typedef struct PadChange {
    HoistTick tick;
    HoistButtons buttons;
} PadChange;

/* All zeros holds nothing. */
typedef struct Pad {
    Receipt receipt;
    HoistButtons held;   /* as of the last tick */
    HoistButtons newest; /* as of the last change queued */
    unsigned first, count;
    PadChange changes[PAD_CHANGES];
} Pad;

/* Takes what is new in an input, while the room is at `tick`. Returns how many changes of buttons
 * came after they were needed. */
unsigned pad_receive(Pad *pad, const Input *input, HoistTick tick);

/* The buttons for the step from `tick`. */
HoistButtons pad_take(Pad *pad, HoistTick tick);

/* Lets go of every button, for a player who has gone quiet. */
void pad_release(Pad *pad);

#endif

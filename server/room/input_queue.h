/* A player's buttons on the server: inputs go in as they arrive, in any order and however often,
 * and one set of buttons comes out for each tick. */
#ifndef SERVER_ROOM_INPUT_QUEUE_H
#define SERVER_ROOM_INPUT_QUEUE_H

#include "shared/wire/input.h"
#include "shared/wire/snapshot.h"

enum { INPUT_CHANGES_MAX = 64 };

typedef struct InputChange {
    HoistTick tick;
    HoistButtons buttons;
} InputChange;

/* All zeros holds nothing. */
typedef struct InputQueue {
    Receipt receipt;
    HoistButtons held;   /* as of the last tick */
    HoistButtons newest; /* as of the last change queued */
    unsigned first, count;
    InputChange changes[INPUT_CHANGES_MAX];
} InputQueue;

/* Takes what is new in an input, while the room is at `tick`. Returns how many changes of buttons
 * came after they were needed. */
unsigned input_queue_receive(InputQueue *queue, const Input *input, HoistTick tick);

/* The buttons for the step from `tick`. */
HoistButtons input_queue_take(InputQueue *queue, HoistTick tick);

/* Lets go of every button, for a player who has gone quiet. */
void input_queue_release(InputQueue *queue);

#endif

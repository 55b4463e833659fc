/* A frame, the commands of one tick, and its encoding: a flat array in which a change of buttons
 * is two integers, and any other command is an array. */
#ifndef SHARED_WIRE_FRAME_H
#define SHARED_WIRE_FRAME_H

#include <hoist/world.h>

#include "shared/wire/pack.h"

enum { FRAME_COMMANDS_MAX = 4096 };

/* All zeros is an empty frame. */
typedef struct Frame {
    HoistCommand *commands;
    size_t count, capacity;
} Frame;

/* Returns false if the frame is full, or memory ran out. */
bool frame_add(Frame *frame, HoistCommand command);

/* Returns false if memory ran out. */
bool frame_copy(Frame *to, const Frame *from);

void frame_free(Frame *frame);

void frame_encode(const Frame *frame, Buffer *out);

/* Replaces the frame's commands with those of an encoded frame's items. Returns false if they
 * are malformed. */
bool frame_decode(Frame *frame, Items items);

#endif

/* The states of a map's switches, packed as a view carries them: four to a byte, from its low bits
 * up. */
#ifndef SHARED_WIRE_SWITCHES_H
#define SHARED_WIRE_SWITCHES_H

#include "shared/base/buffer.h"
#include "shared/sim/limits.h"

enum { SWITCHES_PER_BYTE = 4 };

/* All zeros is every switch free and off. */
typedef struct SwitchStates {
    uint8_t bytes[LIMIT_SWITCHES / SWITCHES_PER_BYTE];
} SwitchStates;

SwitchStates switch_states_of(const HoistWorld *world);

/* The HOIST_SWITCH_ flags of one switch, or 0 if `index` is out of range. */
unsigned switch_states_get(const SwitchStates *states, size_t index);

/* Their bytes, with the zeros at the end left off. */
Bytes switch_states_encode(const SwitchStates *states);

/* Ignores the bytes past the last switch that a map can have. */
SwitchStates switch_states_decode(Bytes bytes);

#endif

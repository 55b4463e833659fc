#include "shared/wire/switches.h"

#include <string.h>

enum { FLAG_BITS = 2, FLAGS = HOIST_SWITCH_PRESSED | HOIST_SWITCH_ON };

static unsigned shift_of(size_t index)
{
    return (unsigned)(index % SWITCHES_PER_BYTE) * FLAG_BITS;
}

SwitchStates switch_states_of(const HoistWorld *world)
{
    SwitchStates states = {{0}};
    for (size_t i = 0; hoist_map_switch(hoist_world_map(world), i); i++) {
        unsigned flags = hoist_world_switch(world, i) & FLAGS;
        states.bytes[i / SWITCHES_PER_BYTE] |= (uint8_t)(flags << shift_of(i));
    }
    return states;
}

unsigned switch_states_get(const SwitchStates *states, size_t index)
{
    unsigned byte = index < LIMIT_SWITCHES ? states->bytes[index / SWITCHES_PER_BYTE] : 0;
    return byte >> shift_of(index) & FLAGS;
}

Bytes switch_states_encode(const SwitchStates *states)
{
    size_t size = sizeof states->bytes;
    while (size > 0 && states->bytes[size - 1] == 0) {
        size--;
    }
    return (Bytes){states->bytes, size};
}

SwitchStates switch_states_decode(Bytes bytes)
{
    SwitchStates states = {{0}};
    if (bytes.size > 0) {
        memcpy(states.bytes, bytes.data, MIN(bytes.size, sizeof states.bytes));
    }
    return states;
}

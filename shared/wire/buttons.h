/* Buttons in inputs and views. The protocol's item for them holds 16 bits, so the higher ones go in
 * a second item, which is left off when it is 0. */
#ifndef SHARED_WIRE_BUTTONS_H
#define SHARED_WIRE_BUTTONS_H

#include <hoist/world.h>

static inline uint16_t buttons_low(HoistButtons buttons)
{
    return (uint16_t)buttons;
}

static inline uint16_t buttons_high(HoistButtons buttons)
{
    return (uint16_t)(buttons >> 16);
}

/* Drops the bits of any buttons that a later version adds. */
static inline HoistButtons buttons_join(uint16_t low, uint16_t high)
{
    return low | (high & buttons_high(HOIST_BUTTONS_ALL)) << 16;
}

#endif

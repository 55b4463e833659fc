/* The directions that buttons hold. Opposite buttons cancel. */
#ifndef SHARED_SIM_BUTTONS_H
#define SHARED_SIM_BUTTONS_H

#include <hoist/world.h>

/* -1 for left, 1 for right, or 0. */
static inline int buttons_across(HoistButtons held)
{
    return !!(held & HOIST_BUTTON_RIGHT) - !!(held & HOIST_BUTTON_LEFT);
}

/* -1 for up, 1 for down, or 0. */
static inline int buttons_climb(HoistButtons held)
{
    return !!(held & HOIST_BUTTON_DOWN) - !!(held & HOIST_BUTTON_UP);
}

#endif

/* Hints that keep the rare paths of the step from slowing its usual one. */
#ifndef SHARED_SIM_HINTS_H
#define SHARED_SIM_HINTS_H

#include <stdint.h>

/* OUT_OF_LINE spares a function's callers its stack frame and its use of registers. SELDOM also has
 * them laid out for the case in which they do not call it. IN_LINE is for a part of the usual path
 * that other paths share. */
#ifdef __GNUC__
#define OUT_OF_LINE __attribute__((noinline))
#define SELDOM __attribute__((cold, noinline))
#define IN_LINE inline __attribute__((always_inline))
#else
#define OUT_OF_LINE
#define SELDOM
#define IN_LINE inline
#endif

/* The position of the lowest bit that is set, of which there must be one. */
static inline unsigned lowest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned position = 0;
    while (!(bits >> position & 1)) {
        position++;
    }
    return position;
#endif
}

#endif

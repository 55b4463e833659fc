/* Square roots and trigonometry in integers, so that they are the same on every machine. */
#ifndef SHARED_SIM_INTEGER_MATH_H
#define SHARED_SIM_INTEGER_MATH_H

#include <stdint.h>

/* Fractions have 30 bits after the point. A gradient, which is a rise over a run, has 16. */
enum { FRACTION_BITS = 30, FRACTION_ONE = 1 << FRACTION_BITS, GRADIENT_ONE = 1 << 16 };

/* The square root, to the nearest integer. */
uint64_t square_root(uint64_t square);

/* The sine of `x` quarter turns, for a fraction x from 0 to 1. */
uint64_t quarter_sine(uint64_t x);

/* The gradient of an angle from 0 to 89 * HOIST_DEGREE. That of 45 degrees is exactly 1. */
int32_t gradient_of_angle(int32_t angle);

#endif

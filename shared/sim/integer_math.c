#include "shared/sim/integer_math.h"

#include <hoist/base.h>

#include "shared/base/macros.h"

uint64_t square_root(uint64_t square)
{
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 31; bit > 0; bit >>= 1) {
        if ((root + bit) * (root + bit) <= square) {
            root += bit;
        }
    }
    return square - root * root > root ? root + 1 : root;
}

/* By its Taylor series. */
uint64_t quarter_sine(uint64_t x)
{
    /* (pi / 2)^n / n! for n = 13, 11, ... 1. Their signs alternate. */
    static const uint32_t terms[] = {61, 3864, 172272, 5026995, 85569306, 693598668, 1686629713};
    uint64_t square = x * x >> FRACTION_BITS;
    uint64_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        sum = terms[i] - (sum * square >> FRACTION_BITS);
    }
    return MIN(sum * x >> FRACTION_BITS, (uint64_t)FRACTION_ONE);
}

int32_t gradient_of_angle(int32_t angle)
{
    uint64_t share = (uint64_t)angle * FRACTION_ONE / (90 * HOIST_DEGREE);
    return (int32_t)(quarter_sine(share) * GRADIENT_ONE / quarter_sine(FRACTION_ONE - share));
}

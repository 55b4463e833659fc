/* Decimals to fixed point and back, exactly, with no floating point and whatever the locale. */
#ifndef SHARED_MAPS_LEVEL_DECIMAL_H
#define SHARED_MAPS_LEVEL_DECIMAL_H

#include <hoist/base.h>

/* Larger results are cut to this, which is past every limit of a map. */
#define DECIMAL_HUGE (INT64_C(1) << 48)

/* Reads all of `text`, such as "-1.5", ".5" or "1e-3", and multiplies it by `scale` (1 to 2^31),
 * to the nearest whole number. Halves go away from zero. False if it is not a number. */
bool decimal_parse(const char *text, size_t size, int64_t scale, int64_t *value);

/* Cuts a value to 32 bits. One that does not fit stays past every limit of a map. */
int32_t decimal_narrow(int64_t value);

typedef struct Decimal {
    char text[32];
} Decimal;

/* Writes `value` divided by `scale` (1 to 2^31), to eight places at most, with no trailing zeros.
 */
Decimal decimal_format(int32_t value, int32_t scale);

/* Writes units as pixels, exactly. */
static inline Decimal decimal_pixels(HoistUnits units)
{
    return decimal_format(units, HOIST_PIXEL);
}

#endif

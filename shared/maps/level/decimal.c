#include "shared/maps/level/decimal.h"

#include <inttypes.h>
#include <stdio.h>

#include "shared/base/macros.h"

/* A value with this many zeros after its point, or before it, is 0 or huge at any scale. */
enum { EXPONENT_CAP = 400 };

/* The digits of a number, with its point taken out. */
typedef struct Digits {
    const char *whole, *fraction;
    int64_t whole_count, count;
} Digits;

static int digit_at(const Digits *digits, int64_t index)
{
    if (index < 0 || index >= digits->count) {
        return 0;
    }
    bool whole = index < digits->whole_count;
    return (whole ? digits->whole[index] : digits->fraction[index - digits->whole_count]) - '0';
}

static bool skip(const char **at, const char *end, char letter)
{
    bool found = *at < end && **at == letter;
    *at += found;
    return found;
}

static int skip_sign(const char **at, const char *end)
{
    if (skip(at, end, '-')) {
        return -1;
    }
    skip(at, end, '+');
    return 1;
}

static int64_t skip_digits(const char **at, const char *end)
{
    const char *start = *at;
    while (*at < end && **at >= '0' && **at <= '9') {
        ++*at;
    }
    return *at - start;
}

static bool read_exponent(const char **at, const char *end, int64_t *exponent)
{
    *exponent = 0;
    if (!skip(at, end, 'e') && !skip(at, end, 'E')) {
        return true;
    }
    int sign = skip_sign(at, end);
    const char *digits = *at;
    int64_t count = skip_digits(at, end);
    for (int64_t i = 0; i < count; i++) {
        *exponent = MIN(*exponent * 10 + digits[i] - '0', EXPONENT_CAP);
    }
    *exponent *= sign;
    return count > 0;
}

/* Long multiplication, with `point` digits before the point. The fraction is worked in halves,
 * from its last digit, so that it is rounded once. */
static int64_t multiply(const Digits *digits, int64_t point, int64_t scale)
{
    int64_t whole = 0;
    for (int64_t i = 0; i < point && whole < DECIMAL_HUGE; i++) {
        whole = whole * 10 + digit_at(digits, i) * scale;
    }
    int64_t halves = 0;
    for (int64_t i = digits->count - 1; i >= point; i--) {
        halves = (digit_at(digits, i) * 2 * scale + halves) / 10;
    }
    return MIN(whole + (halves + 1) / 2, DECIMAL_HUGE);
}

bool decimal_parse(const char *text, size_t size, int64_t scale, int64_t *value)
{
    const char *at = text;
    const char *end = text + size;
    int sign = skip_sign(&at, end);
    Digits digits = {.whole = at};
    digits.count = digits.whole_count = skip_digits(&at, end);
    if (skip(&at, end, '.')) {
        digits.fraction = at;
        digits.count += skip_digits(&at, end);
    }
    int64_t exponent;
    if (digits.count == 0 || !read_exponent(&at, end, &exponent) || at != end) {
        return false;
    }
    *value = sign * multiply(&digits, digits.whole_count + exponent, scale);
    return true;
}

int32_t decimal_narrow(int64_t value)
{
    return (int32_t)CLAMP(value, -INT32_MAX, INT32_MAX);
}

Decimal decimal_format(int32_t value, int32_t scale)
{
    const int64_t one = 100000000;
    int64_t size = ((value < 0 ? -(int64_t)value : value) * one + scale / 2) / scale;
    Decimal decimal;
    int length = snprintf(decimal.text, sizeof decimal.text, "%s%" PRId64 ".%08" PRId64,
                          value < 0 && size ? "-" : "", size / one, size % one);
    while (decimal.text[length - 1] == '0') {
        length--;
    }
    decimal.text[length - (decimal.text[length - 1] == '.')] = '\0';
    return decimal;
}

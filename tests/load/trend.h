/* Tells growth from noise in a series of readings. */
#ifndef TESTS_LOAD_TREND_H
#define TESTS_LOAD_TREND_H

#include <stdbool.h>
#include <stddef.h>

enum { TREND_READINGS_MIN = 3 };

/* The medians of the first and the last third, which a passing spike does not move. */
typedef struct Trend {
    double early, late;
} Trend;

/* It sorts the values. There must be at least one. */
double median_of(double *values, size_t count);

/* It reorders the readings within each third. */
Trend trend_of(double *readings, size_t count);

static inline bool trend_grows(Trend trend, double allowance)
{
    return trend.late - trend.early > allowance;
}

#endif

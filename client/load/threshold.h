/* Bounds that a run's figures must keep, such as round_trip_ms.p99<50. */
#ifndef CLIENT_LOAD_THRESHOLD_H
#define CLIENT_LOAD_THRESHOLD_H

#include "client/load/figures.h"

enum { THRESHOLDS_MAX = 65, FIGURE_NAME_SIZE = 48 };

/* Every number that the JSON report gives of a whole run. */
typedef struct Results {
    Figures figures;
    double clients_joined, ramp_seconds, seconds;
} Results;

typedef struct Comparison {
    const char *symbol, *words;
    bool below, equal, above; /* the values that pass, beside the bound */
} Comparison;

typedef struct Threshold {
    char figure[FIGURE_NAME_SIZE]; /* as in the JSON, with a dot before a percentile */
    size_t offset;                 /* of its double in Results */
    const Comparison *comparison;
    double bound;
    bool is_default;
} Threshold;

typedef struct Thresholds {
    Threshold items[THRESHOLDS_MAX];
    size_t count;
} Thresholds;

/* At least 99% of the ticks are on time. */
Thresholds thresholds_default(void);

/* Parses and adds a threshold, which replaces any default on the same figure. Fails with
 * HOIST_ERROR_ARGUMENT. */
int thresholds_add(Thresholds *thresholds, const char *text, HoistError *error);

/* Its figure, as the JSON gives it. */
double threshold_value(const Threshold *threshold, const Results *results);

/* A figure that was not measured meets no threshold. */
bool threshold_is_met(const Threshold *threshold, double value);

#endif

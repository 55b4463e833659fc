/* Plots a run's samples over time, as inline SVG. */
#ifndef CLIENT_LOAD_PLOT_H
#define CLIENT_LOAD_PLOT_H

#include "client/load/run.h"
#include "shared/base/buffer.h"

enum { PLOT_SERIES_MAX = 3 };

typedef struct Series {
    const char *label;
    size_t offset; /* of a double in Figures */
} Series;

#define FIGURE_AT(figure) offsetof(Figures, values[figure])
#define TIMING_AT(timing, rank) offsetof(Figures, timings[timing][rank])

/* Its strings go into the page as they are. */
typedef struct Plot {
    const char *title, *unit;
    Series series[PLOT_SERIES_MAX]; /* ended early by one with no label */
    const char *limit_label;        /* if there is a level to mark */
    double limit;
    bool skips_ramp; /* whose values would dwarf the rest */
} Plot;

/* Appends a <figure>. For the page's script, its data-rows holds [x, seconds, value...] rows. */
void plot_draw(const Plot *plot, const LoadReport *report, Buffer *out);

#endif

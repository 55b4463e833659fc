#include "client/load/plot.h"

#include <math.h>
#include <string.h>

#include "shared/json/json_output.h"

/* In the SVG's own units. */
enum { WIDTH = 520, HEIGHT = 200, LEFT = 48, RIGHT = 506, TOP = 10, BOTTOM = 176 };

/* A longer run has several samples to a column, of which the extremes are drawn. */
enum { COLUMNS = 300 };

typedef struct Axis {
    double step, end;
} Axis;

typedef struct Canvas {
    const Plot *plot;
    const LoadReport *report;
    size_t series_count, per_column;
    Axis x, y;
    Buffer *out;
} Canvas;

typedef struct Column {
    double time, low, high;
} Column;

/* The samples from `first` on. fmin and fmax pass over NaN. */
static Column column_at(const Canvas *canvas, size_t series, size_t first)
{
    const LoadReport *report = canvas->report;
    Column column = {0, NAN, NAN};
    for (size_t i = first; i < MIN(first + canvas->per_column, report->sample_count); i++) {
        const char *figures = (const char *)&report->samples[i].figures;
        double value;
        memcpy(&value, figures + canvas->plot->series[series].offset, sizeof value);
        value = canvas->plot->skips_ramp && !report->samples[i].steady ? NAN : value;
        column =
            (Column){report->samples[i].time, fmin(column.low, value), fmax(column.high, value)};
    }
    return column;
}

/* About four steps of 1, 2 or 5 times a power of ten, that reach past `most`. */
static Axis value_axis(double most)
{
    double rough = (most > 0 ? most : 4) / 4;
    double power = pow(10, floor(log10(rough)));
    double digit = rough / power;
    double step = power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
    return (Axis){step, step * fmax(ceil(most * 1.02 / step), most > 0 ? 1 : 2)};
}

static Axis time_axis(double seconds)
{
    static const double steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 14400};
    size_t i = 0;
    while (i + 1 < COUNT_OF(steps) && seconds / steps[i] > 8) {
        i++;
    }
    return (Axis){steps[i], fmax(seconds, 1)};
}

static double highest(const Canvas *canvas)
{
    double most = canvas->plot->limit;
    for (size_t series = 0; series < canvas->series_count; series++) {
        for (size_t i = 0; i < canvas->report->sample_count; i += canvas->per_column) {
            most = fmax(most, column_at(canvas, series, i).high);
        }
    }
    return most;
}

static double x_of(const Canvas *canvas, double seconds)
{
    return LEFT + (RIGHT - LEFT) * seconds / canvas->x.end;
}

static double y_of(const Canvas *canvas, double value)
{
    return BOTTOM - (BOTTOM - TOP) * value / canvas->y.end;
}

static void draw_level(const Canvas *canvas, const char *style, double value)
{
    buffer_printf(canvas->out, "<path class='%s' d='M%d %.1fH%d'/>", style, LEFT,
                  y_of(canvas, value), RIGHT);
}

static void draw_axes(const Canvas *canvas)
{
    Buffer *out = canvas->out;
    buffer_printf(out, "<rect class='ramp' x='%d' y='%d' width='%.1f' height='%d'/>", LEFT, TOP,
                  x_of(canvas, canvas->report->ramp_seconds) - LEFT, BOTTOM - TOP);
    for (long i = 0; i <= lround(canvas->y.end / canvas->y.step); i++) {
        double value = (double)i * canvas->y.step;
        draw_level(canvas, "grid", value);
        buffer_printf(out, "<text x='%d' y='%.1f' text-anchor='end'>%s</text>", LEFT - 7,
                      y_of(canvas, value) + 4, numeral_short(value).text);
    }
    bool in_minutes = canvas->x.step >= 60;
    for (long i = 0; (double)i * canvas->x.step <= canvas->x.end; i++) {
        double seconds = (double)i * canvas->x.step;
        buffer_printf(out, "<text x='%.1f' y='%d' text-anchor='middle'>%.0f %s</text>",
                      x_of(canvas, seconds), HEIGHT - 6, in_minutes ? seconds / 60 : seconds,
                      in_minutes ? "min" : "s");
    }
    if (canvas->plot->limit_label) {
        draw_level(canvas, "limit", canvas->plot->limit);
        buffer_printf(out, "<text x='%d' y='%.1f' text-anchor='end'>%s</text>", RIGHT - 2,
                      y_of(canvas, canvas->plot->limit) + 13, canvas->plot->limit_label);
    }
}

/* The line breaks where nothing was measured. A stretch starts with a dot, so one sample shows. */
static void draw_series(const Canvas *canvas, size_t series)
{
    Buffer *out = canvas->out;
    bool drawing = false;
    buffer_printf(out, "<path class='line s%zu' d='", series);
    for (size_t i = 0; i < canvas->report->sample_count; i += canvas->per_column) {
        Column column = column_at(canvas, series, i);
        if (!isnan(column.low)) {
            buffer_printf(out, "%c%.1f %.1fV%.1f", drawing ? 'L' : 'M', x_of(canvas, column.time),
                          y_of(canvas, column.low), y_of(canvas, column.high));
        }
        drawing = !isnan(column.low);
    }
    buffer_printf(out, "'/>");
}

/* What the page shows when the pointer is over a column: its x, its time, and each series' value.
 */
static json_t *readout_at(const Canvas *canvas, size_t first)
{
    double time = column_at(canvas, 0, first).time;
    json_t *row = json_pack("[oo]", json_decimal(round(x_of(canvas, time) * 10) / 10),
                            json_decimal(round(time * 10) / 10));
    for (size_t series = 0; series < canvas->series_count; series++) {
        double high = column_at(canvas, series, first).high;
        Numeral value = high < 100 ? numeral_short(round(high * 100) / 100) : numeral(high, 0);
        row = json_with_item(row, json_string(value.text));
    }
    return row;
}

static void put_readouts(const Canvas *canvas)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < canvas->report->sample_count; i += canvas->per_column) {
        rows = json_with_item(rows, readout_at(canvas, i));
    }
    json_append(canvas->out, rows, JSON_COMPACT);
}

void plot_draw(const Plot *plot, const LoadReport *report, Buffer *out)
{
    Canvas canvas = {plot, report, .per_column = report->sample_count / COLUMNS + 1, .out = out};
    while (canvas.series_count < PLOT_SERIES_MAX && plot->series[canvas.series_count].label) {
        canvas.series_count++;
    }
    canvas.x = time_axis(report->ramp_seconds + report->seconds);
    canvas.y = value_axis(highest(&canvas));

    buffer_printf(out, "<figure data-rows='");
    put_readouts(&canvas);
    buffer_printf(out, "'>\n<figcaption><h3>%s <small>%s</small></h3><p>", plot->title, plot->unit);
    for (size_t i = 0; i < canvas.series_count; i++) {
        buffer_printf(out, "<span class='key s%zu'>%s <b></b></span>", i, plot->series[i].label);
    }
    buffer_printf(out, "<time></time></p></figcaption>\n");
    buffer_printf(out, "<svg viewBox='0 0 %d %d' role='img' aria-label='%s over time'>", WIDTH,
                  HEIGHT, plot->title);
    draw_axes(&canvas);
    for (size_t i = canvas.series_count; i-- > 0;) {
        draw_series(&canvas, i);
    }
    buffer_printf(out, "<path class='cursor' d='M0 %dV%d'/></svg></figure>\n", TOP, BOTTOM);
}

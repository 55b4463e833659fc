/* A report for a terminal. */
#include <math.h>

#include "base/text.h"
#include "load/report.h"
#include "net/address.h"

void report_progress(const LoadReport *report, Buffer *out)
{
    const Sample *sample = report_last_sample(report);
    const Figures *figures = &sample->figures;
    double failures = 0;
    for (size_t i = 0; i < report->sample_count; i++) {
        const double *values = report->samples[i].figures.values;
        failures +=
            values[FIGURE_FAILED_JOINS] + values[FIGURE_DISCONNECTS] + values[FIGURE_DESYNCS];
    }
    if (sample->steady) {
        buffer_printf(out, "%.0f/%.0f s: %.0f playing, %s B/s down", report->seconds,
                      report->plan.seconds, figures->values[FIGURE_CLIENTS],
                      figure_numeral(figures, FIGURE_DOWN).text);
    } else {
        buffer_printf(out, "joining: %zu of %ld", report->joined, report->plan.clients);
    }
    buffer_printf(out, ", tick p99 %s ms late, %.0f failure%s",
                  numeral_short(figures->timings[TIMING_TICK_LATENESS][RANK_99]).text, failures,
                  text_plural((size_t)failures));
}

void report_describe_load(const LoadReport *report, Buffer *out)
{
    const LoadPlan *plan = &report->plan;
    char address[HOST_TEXT_SIZE];
    text_copy(address, sizeof address, plan->client.address);
    buffer_printf(out, "%s client%s in %zu room%s of %ld on %s, %s, for %.1f s",
                  numeral((double)plan->clients, 0).text, text_plural((size_t)plan->clients),
                  plan_rooms(plan), text_plural(plan_rooms(plan)), plan->room_size, address,
                  plan->client.plain ? "not encrypted" : "encrypted", report->seconds);
    if (impairs(plan->link)) {
        buffer_printf(out, ", with %g ms of latency, %g ms of jitter and %g%% loss",
                      plan->link.latency, plan->link.jitter, plan->link.loss);
    }
    if (plan->churn > 0) {
        buffer_printf(out, "; churn was %g%% a minute", plan->churn);
    }
    buffer_printf(out, ". %zu ran the full session.", plan_verifiers(plan));
}

void report_describe_verdict(const LoadReport *report, Buffer *out)
{
    const double *values = report->figures.values;
    const char *verdict = report->interrupted ? "Interrupted" : "Failed";
    buffer_printf(out, "%s: %zu of %ld joined, with ", report_passed(report) ? "Passed" : verdict,
                  report->joined, report->plan.clients);
    buffer_printf(out, "%.0f failed join%s, %.0f unplanned disconnect%s and %.0f desync%s.",
                  values[FIGURE_FAILED_JOINS], text_plural((size_t)values[FIGURE_FAILED_JOINS]),
                  values[FIGURE_DISCONNECTS], text_plural((size_t)values[FIGURE_DISCONNECTS]),
                  values[FIGURE_DESYNCS], text_plural((size_t)values[FIGURE_DESYNCS]));
}

void report_describe_bottleneck(const LoadReport *report, Buffer *out)
{
    const Figures *figures = &report->figures;
    buffer_printf(out,
                  "The generator was the bottleneck: its threads were %s%% busy, and its lateness "
                  "was %s ms at p95. The server may have had less than the planned load. Give the "
                  "generator more cores and --threads, or lower --verify or --input-rate.",
                  numeral(figures->values[FIGURE_GENERATOR_CPU], 0).text,
                  numeral_short(figures->timings[TIMING_GENERATOR_LATENESS][RANK_95]).text);
}

static void print_timings(const Figures *figures, Buffer *out)
{
    buffer_printf(out, "  %-22s", "Milliseconds");
    for (size_t rank = 0; rank < RANKS; rank++) {
        buffer_printf(out, " %9s", rank_names[rank]);
    }
    for (size_t i = 0; i < TIMINGS; i++) {
        if (isnan(figures->timings[i][RANK_MAX])) {
            continue;
        }
        buffer_printf(out, "\n  %-22s", timing_captions[i].label);
        for (size_t rank = 0; rank < RANKS; rank++) {
            buffer_printf(out, " %9s", numeral_short(figures->timings[i][rank]).text);
        }
    }
    buffer_printf(out, "\n\n");
}

/* The verdict gives the failures. */
static void print_figures(const LoadReport *report, Buffer *out)
{
    Figure first = report->plan.churn > 0 ? FIGURE_LEAVES : FIGURE_TICKS_VERIFIED;
    for (Figure figure = first; figure < FIGURES; figure++) {
        const Caption *caption = &figure_captions[figure];
        buffer_printf(out, "  %-22s %9s%s%s\n", caption->label,
                      figure_numeral(&report->figures, figure).text, *caption->unit ? " " : "",
                      caption->unit);
    }
    buffer_printf(out, "\n");
}

void report_summary(const LoadReport *report, Buffer *out)
{
    if (report->joined > 0) {
        report_describe_load(report, out);
        buffer_printf(out, "\n\n");
        print_timings(&report->figures, out);
        print_figures(report, out);
    }
    if (report_generator_limited(report)) {
        report_describe_bottleneck(report, out);
        buffer_printf(out, "\n");
    }
    report_describe_verdict(report, out);
    buffer_printf(out, "\n");
}

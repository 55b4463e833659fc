/* A report for programs. */
#include <math.h>

#include "client/load/report.h"

static const char *boolean(bool value)
{
    return value ? "true" : "false";
}

static void put_number(Buffer *out, const char *before, const char *key, double value)
{
    buffer_printf(out, "%s\"%s\": ", before, key);
    if (isnan(value)) {
        buffer_printf(out, "null");
    } else {
        buffer_printf(out, "%.15g", figure_rounded(value));
    }
}

static void put_figures(Buffer *out, const char *separator, const Figures *figures)
{
    for (size_t i = 0; i < FIGURES; i++) {
        put_number(out, separator, figure_captions[i].key, figures->values[i]);
    }
    for (size_t i = 0; i < TIMINGS; i++) {
        buffer_printf(out, "%s\"%s\": ", separator, timing_captions[i].key);
        for (size_t rank = 0; rank < RANKS; rank++) {
            put_number(out, rank ? ", " : "{", rank_names[rank], figures->timings[i][rank]);
        }
        buffer_printf(out, "}");
    }
}

static void put_plan(Buffer *out, const LoadPlan *plan)
{
    const struct {
        const char *key;
        double value;
    } numbers[] = {
        {"clients", (double)plan->clients},
        {"seconds", plan->seconds},
        {"room_size", (double)plan->room_size},
        {"rooms", (double)plan_rooms(plan)},
        {"verifiers", (double)plan_verifiers(plan)},
        {"ramp_rate", plan->ramp_rate},
        {"input_rate", (double)HOIST_TICK_RATE / plan_input_interval(plan)},
        {"churn_percent_per_minute", plan->churn},
        {"latency_ms", plan->link.latency},
        {"jitter_ms", plan->link.jitter},
        {"loss_percent", plan->link.loss},
        {"threads", (double)plan_threads(plan)},
    };
    buffer_printf(out, ",\n  \"plan\": {\"server\": ");
    buffer_json_string(out, plan->client.address);
    buffer_printf(out, ", \"map\": ");
    buffer_json_string(out, plan->client.map ? plan->client.map : "");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        put_number(out, ", ", numbers[i].key, numbers[i].value);
    }
    buffer_printf(out, ", \"seed\": %ld, \"encrypted\": %s}", plan->seed,
                  boolean(!plan->client.plain));
}

static void put_verdict(Buffer *out, const LoadReport *report)
{
    static const char *const names[] = {[OUTCOME_PASSED] = "passed",
                                        [OUTCOME_INCONCLUSIVE] = "inconclusive",
                                        [OUTCOME_FAILED] = "failed",
                                        [OUTCOME_INTERRUPTED] = "interrupted"};
    Verdict verdict = verdict_of(report);
    buffer_printf(out, ",\n  \"passed\": %s,\n  \"verdict\": \"%s\",\n  \"reasons\": [",
                  boolean(verdict.outcome == OUTCOME_PASSED), names[verdict.outcome]);
    for (size_t i = 0; i < verdict.count && verdict.findings[i].outcome != OUTCOME_PASSED; i++) {
        buffer_printf(out, "%s\n    {\"kind\": \"%s\", \"text\": ", i ? "," : "",
                      verdict.findings[i].kind);
        buffer_json_string(out, verdict.findings[i].text);
        buffer_printf(out, "}");
    }
    buffer_printf(out, "]");
}

static void put_thresholds(Buffer *out, const LoadReport *report)
{
    const Thresholds *thresholds = &report->plan.thresholds;
    buffer_printf(out, ",\n  \"thresholds\": [");
    for (size_t i = 0; i < thresholds->count; i++) {
        const Threshold *threshold = &thresholds->items[i];
        double value = report_value(report, threshold);
        buffer_printf(out, "%s\n    {\"figure\": \"%s\", \"operator\": \"%s\", \"bound\": %.15g",
                      i ? "," : "", threshold->figure, threshold->comparison->symbol,
                      threshold->bound);
        put_number(out, ", ", "value", value);
        buffer_printf(out, ", \"met\": %s}", boolean(threshold_is_met(threshold, value)));
    }
    buffer_printf(out, "]");
}

static void put_problems(Buffer *out, const Problems *problems)
{
    buffer_printf(out, ",\n  \"problems\": [");
    for (size_t i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        buffer_printf(out, "%s\n    {\"kind\": \"%s\", \"reason\": %d, \"count\": %zu, \"first\": ",
                      i ? "," : "", problem->kind, (int)problem->reason, problem->count);
        buffer_json_string(out, problem->text);
        buffer_printf(out, "}");
    }
    buffer_printf(out, "]");
}

static void put_timeline(Buffer *out, const LoadReport *report)
{
    buffer_printf(out, ",\n  \"timeline\": [");
    for (size_t i = 0; i < report->sample_count; i++) {
        const Sample *sample = &report->samples[i];
        put_number(out, i ? ",\n    {" : "\n    {", "time", sample->time);
        buffer_printf(out, ", \"steady\": %s", boolean(sample->steady));
        put_figures(out, ", ", &sample->figures);
        buffer_printf(out, "}");
    }
    buffer_printf(out, "]");
}

void report_json(const LoadReport *report, Buffer *out)
{
    const char *next = ",\n  ";
    buffer_printf(out, "{\n  \"version\": \"%s\"", HOIST_VERSION);
    put_verdict(out, report);
    put_thresholds(out, report);
    buffer_printf(out, "%s\"interrupted\": %s", next, boolean(report->interrupted));
    buffer_printf(out, "%s\"generator_was_bottleneck\": %s", next,
                  boolean(report_generator_limited(report)));
    put_number(out, next, "clients_joined", (double)report->joined);
    put_number(out, next, "ramp_seconds", report->ramp_seconds);
    put_number(out, next, "seconds", report->seconds);
    put_figures(out, next, &report->figures);
    put_plan(out, &report->plan);
    put_problems(out, &report->problems);
    put_timeline(out, report);
    buffer_printf(out, "\n}\n");
}

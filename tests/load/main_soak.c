/* `./run soak`: a long load with churn and loss on a server of its own, which must not grow. */
#include <stdlib.h>

#include "cli/options.h"
#include "load/report.h"
#include "load/subject.h"
#include "load/trend.h"

enum { WARM_UP_MAX = 300, PROGRESS_LINES = 30 };

typedef struct SoakOptions {
    LoadPlan plan;
    const char *server, *html;
    long allowance;
} SoakOptions;

#define AT(field) offsetof(SoakOptions, field)
static const Option options[] = {
    {"seconds", OPTION_NUMBER, AT(plan.seconds), "S",
     "how long to run. The first third, or 5 minutes if that is less, is the warm-up", 6, 86400},
    {"clients", OPTION_INTEGER, AT(plan.clients), "N", "bots", 1, 4000},
    {"churn", OPTION_NUMBER, AT(plan.churn), "PERCENT",
     "the share of bots that each minute reconnect, or leave and are replaced", 0, 6000},
    {"loss", OPTION_NUMBER, AT(plan.link.loss), "PERCENT", "of the datagrams, each way", 0, 100},
    {"allowance", OPTION_INTEGER, AT(allowance), "KIB",
     "a rise in resident memory that counts as the heap settling", 0, 1 << 20},
    {"server", OPTION_TEXT, AT(server), "PROGRAM", "a server that takes hoist-server's options"},
    {"html", OPTION_TEXT, AT(html), "FILE", "write the load's report there, with plots"},
    {0},
};
#undef AT

static const Usage usage = {
    .command = "./run soak",
    .about = "Run a long load with churn and loss. It fails as `hoist load` does, and if the\n"
             "server's memory or descriptors grow after the warm-up.",
    .options = options,
};

typedef struct Soak {
    Subject server;
    double warm_up, next_line;
    double *memory, *descriptors; /* a reading for each second after the warm-up */
    size_t count, capacity;
} Soak;

static void on_sampled(void *user, const LoadReport *report)
{
    Soak *soak = user;
    double memory = (double)subject_resident_kib(&soak->server);
    double descriptors = (double)subject_descriptors(&soak->server);
    subject_drain(&soak->server);
    if (report->seconds > soak->warm_up && soak->count < soak->capacity) {
        soak->memory[soak->count] = memory;
        soak->descriptors[soak->count++] = descriptors;
    }
    if (report->seconds >= soak->next_line) {
        Buffer line = {0};
        report_progress(report, &line);
        printf("%s; server %s KiB, %.0f descriptors\n", buffer_text(&line), numeral(memory, 0).text,
               descriptors);
        fflush(stdout);
        buffer_free(&line);
        soak->next_line += report->plan.seconds / PROGRESS_LINES;
    }
}

static bool is_level(const char *what, double *readings, size_t count, double allowance)
{
    if (count < TREND_READINGS_MIN) {
        printf("%s: too few readings to judge\n", what);
        return false;
    }
    Trend trend = trend_of(readings, count);
    bool grows = trend_grows(trend, allowance);
    printf("%s: %s, from %s to %s (allowance %s)\n", what, grows ? "GREW" : "level",
           numeral(trend.early, 0).text, numeral(trend.late, 0).text, numeral(allowance, 0).text);
    return !grows;
}

static bool print_form(FILE *file, const LoadReport *report,
                       void (*form)(const LoadReport *, Buffer *))
{
    Buffer text = {0};
    form(report, &text);
    bool printed = fputs(buffer_text(&text), file) >= 0 && fflush(file) == 0;
    buffer_free(&text);
    return printed;
}

static bool judge(Soak *soak, const LoadReport *report, long allowance)
{
    printf("\n");
    print_form(stdout, report, report_summary);
    for (size_t i = 0; i < report->problems.count; i++) {
        const Problem *problem = &report->problems.items[i];
        printf("%zu x %s: %s\n", problem->count, problem->kind, problem->text);
    }
    printf("\nAfter a warm-up of %.0f s, the medians of the first and the last third:\n",
           soak->warm_up);
    bool memory = is_level("Resident KiB", soak->memory, soak->count, (double)allowance);
    bool descriptors = is_level("Descriptors", soak->descriptors, soak->count, 0);
    return memory && descriptors && report_passed(report);
}

static bool run_soak(Soak *soak, SoakOptions *values, FILE *page)
{
    LoadReport report;
    HoistError error;
    subject_start(&soak->server, values->server, NULL);
    values->plan.client.address = soak->server.address;
    int failed = load_run(&values->plan, &(LoadWatcher){soak, NULL, on_sampled}, &report, &error);
    if (failed) {
        command_failed(&usage, "%s", error.message);
    }
    bool passed = !failed && judge(soak, &report, values->allowance);
    if (!failed && page && !print_form(page, &report, report_html)) {
        passed = !command_failed(&usage, "cannot write %s", values->html);
    }
    report_free(&report);
    int status = subject_stop(&soak->server);
    if (status != 0) {
        printf("The server ended with status %d.\n", status);
    }
    return passed && status == 0;
}

int main(int argc, char **argv)
{
    SoakOptions values = {plan_default(), HOIST_SERVER, .allowance = 256};
    int status;
    values.plan.clients = 1000;
    values.plan.seconds = 30 * 60;
    values.plan.churn = 200;
    values.plan.link.loss = 5;
    if (!options_parse(&usage, argc, argv, &values, NULL, &status)) {
        return status;
    }
    FILE *page = values.html ? fopen(values.html, "we") : NULL;
    if (values.html && !page) {
        return command_failed(&usage, "cannot write %s", values.html);
    }
    Soak soak = {.warm_up = MIN(values.plan.seconds / 3, WARM_UP_MAX),
                 .capacity = (size_t)values.plan.seconds + 1};
    soak.memory = calloc(soak.capacity, sizeof(double));
    soak.descriptors = calloc(soak.capacity, sizeof(double));
    bool passed = soak.memory && soak.descriptors && run_soak(&soak, &values, page);
    printf("The soak %s.\n", passed ? "passed" : "FAILED");
    free(soak.memory);
    free(soak.descriptors);
    if (page) {
        fclose(page);
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

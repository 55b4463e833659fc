/* `hoist load`: plays many bots against a server, and reports how it held up. */
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/subcommand.h"
#include "connect/connect.h"
#include "load/report.h"

enum { SAMPLES_PER_LINE = 5 /* of progress, where it cannot be redrawn in place */ };

typedef struct LoadOptions {
    LoadPlan plan;
    const char *json, *html, *token_key_file, *token_key;
    bool quiet;
    ConnectOptions connect;
} LoadOptions;

#define AT(field) offsetof(Impairment, field)
static const Option link_options[] = {
    {"latency", OPTION_NUMBER, AT(latency), "MS", "added to the round trip", 0, IMPAIRMENT_MAX_MS},
    {"jitter", OPTION_NUMBER, AT(jitter), "MS", "plus or minus, each way", 0, IMPAIRMENT_MAX_MS},
    {"loss", OPTION_NUMBER, AT(loss), "PERCENT", "of the datagrams, each way", 0, 100},
    {0},
};
#undef AT

#define AT(field) offsetof(LoadOptions, field)
static const Option options[] = {
    {"clients", OPTION_INTEGER, AT(plan.clients), "N", "bots, each with its own socket", 1, 60000},
    {"seconds", OPTION_NUMBER, AT(plan.seconds), "S", "how long to play once all have joined", 1,
     86400},
    {"room-size", OPTION_INTEGER, AT(plan.room_size), "N",
     "bots in a room; the server's --room-size must be at least this", 1, HOIST_MAX_SEATS},
    {"map", OPTION_TEXT, AT(plan.client.map), "NAME", "one of the server's maps, not its default"},
    {"verify", OPTION_NUMBER, AT(plan.verify), "PERCENT",
     "the share of bots that run the full session and check every hash; one in each room always "
     "does",
     0, 100},
    {"ramp-rate", OPTION_NUMBER, AT(plan.ramp_rate), "N", "joins a second during the ramp-up", 1,
     100000},
    {"churn", OPTION_NUMBER, AT(plan.churn), "PERCENT",
     "the share of bots that each minute reconnect, or leave and are replaced", 0, 6000},
    {"input-rate", OPTION_NUMBER, AT(plan.input_rate), "N", "input packets a second from each bot",
     2, HOIST_TICK_RATE},
    {"threads", OPTION_INTEGER, AT(plan.threads), "N", "threads to run the bots on", 1, 256},
    {"seed", OPTION_INTEGER, AT(plan.seed), "N", "for the buttons, the churn and the relay", 0,
     LONG_MAX},
    {"json", OPTION_TEXT, AT(json), "FILE", "write the report as JSON; - is standard output"},
    {"html", OPTION_TEXT, AT(html), "FILE", "write the report as a page with plots"},
    {"quiet", OPTION_FLAG, AT(quiet), NULL, "show no progress"},
    {"token-key-file", OPTION_TEXT, AT(token_key_file), "FILE",
     "sign a join token for each bot with this key"},
    {"token-key", OPTION_SECRET, AT(token_key), "TEXT", "the key to sign join tokens with"},
    {"", OPTION_GROUP, AT(plan.link), NULL, "A worse link, through a relay", .group = link_options},
    {"", OPTION_GROUP, AT(connect), NULL, "Connection", .group = connect_options},
    {0},
};
#undef AT

static const Usage usage = {
    .command = "hoist load",
    .operands = "HOST[:PORT]",
    .about = "Fill a server of yours with bots that walk, jump and ride, and report how it\n"
             "holds up. It fails on a desync, a failed join or an unplanned disconnect. Ctrl-C\n"
             "ends the run early, with a report of it so far.",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
};

static atomic_bool interrupt;

static void on_signal(int number)
{
    (void)number;
    atomic_store(&interrupt, true);
}

/* A second signal ends the process at once. */
static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

typedef struct Progress {
    bool quiet, in_place;
} Progress;

static void erase_progress(const Progress *progress)
{
    fputs(progress->in_place ? "\r\033[K" : "", stderr);
}

static void on_ramped(void *progress, const LoadReport *report)
{
    erase_progress(progress);
    if (report->joined == (size_t)report->plan.clients) {
        fprintf(stderr, "all %zu joined\n", report->joined);
    } else {
        fprintf(stderr, "only %zu of %ld joined\n", report->joined, report->plan.clients);
    }
}

static void on_sampled(void *user, const LoadReport *report)
{
    const Progress *progress = user;
    if (progress->in_place || (!progress->quiet && report->sample_count % SAMPLES_PER_LINE == 0)) {
        Buffer line = {0};
        report_progress(report, &line);
        erase_progress(progress);
        fprintf(stderr, "%s%s", buffer_text(&line), progress->in_place ? "" : "\n");
        buffer_free(&line);
    }
}

static bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static int cannot_write(const char *path)
{
    return command_failed(&usage, "cannot write %s: %s", path, strerror(errno));
}

/* Finds a bad path before the run and not after it, and changes nothing. */
static int check_writable(const char *path)
{
    if (!path || is_standard_output(path)) {
        return EXIT_SUCCESS;
    }
    FILE *fresh = fopen(path, "wx");
    if (fresh) {
        fclose(fresh);
        remove(path);
        return EXIT_SUCCESS;
    }
    struct stat status;
    if (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
    }
    return errno == EEXIST && access(path, W_OK) == 0 ? EXIT_SUCCESS : cannot_write(path);
}

static bool write_form(FILE *file, const LoadReport *report,
                       void (*form)(const LoadReport *, Buffer *))
{
    Buffer text = {0};
    form(report, &text);
    bool written = !text.failed && fwrite(text.data, 1, text.size, file) == text.size;
    buffer_free(&text);
    return written && fflush(file) == 0;
}

static int save(const char *path, const LoadReport *report,
                void (*form)(const LoadReport *, Buffer *))
{
    if (!path) {
        return EXIT_SUCCESS;
    }
    FILE *file = is_standard_output(path) ? stdout : fopen(path, "w");
    bool written = file && write_form(file, report, form);
    if (file && file != stdout) {
        written = fclose(file) == 0 && written;
    }
    return written ? EXIT_SUCCESS : cannot_write(path);
}

static int deliver(const LoadOptions *values, const LoadReport *report)
{
    bool taken = is_standard_output(values->json) || is_standard_output(values->html);
    int status = report_passed(report) ? EXIT_SUCCESS : EXIT_FAILURE;
    write_form(taken ? stderr : stdout, report, report_summary);
    for (size_t i = 0; i < report->problems.count; i++) {
        const Problem *problem = &report->problems.items[i];
        command_failed(&usage, "%zu %s%s: %s", problem->count, problem->kind,
                       text_plural(problem->count), problem->text);
    }
    status |= taken ? EXIT_SUCCESS : command_flush(&usage);
    status |= save(values->json, report, report_json);
    status |= save(values->html, report, report_html);
    return status;
}

static int run_plan(const LoadOptions *values)
{
    const char *terminal = getenv("TERM");
    bool redraws = isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0;
    Progress progress = {values->quiet, redraws && !values->quiet};
    LoadWatcher watcher = {&progress, on_ramped, on_sampled, &interrupt};
    LoadReport report;
    HoistError error;
    catch_signals();
    int status = load_run(&values->plan, &watcher, &report, &error);
    erase_progress(&progress);
    status = status == HOIST_OK ? deliver(values, &report) : command_stopped(&usage, &error);
    report_free(&report);
    return status;
}

static int take_token_key(LoadOptions *values)
{
    LoadPlan *plan = &values->plan;
    HoistError error;
    if (secret_load(values->token_key_file, values->token_key, &plan->token_key, &error)) {
        return command_failed(&usage, "%s", error.message);
    }
    if (plan->token_key.size > 0 && (plan->client.plain || plan->client.token)) {
        return command_misused(&usage, "a key for tokens goes with neither --plain nor a token");
    }
    return EXIT_SUCCESS;
}

static int run(int argc, char **argv)
{
    LoadOptions values = {plan_default()};
    Words operands;
    int status;
    if (!options_parse(&usage, argc, argv, &values, &operands, &status)) {
        return status;
    }
    if (values.json && values.html && strcmp(values.json, values.html) == 0) {
        return command_misused(&usage, "--json and --html name the same file");
    }
    values.plan.client.address = operands.items[0];
    status = connect_configure_command(&values.connect, &values.plan.client, &usage);
    status = status ? status : take_token_key(&values);
    status = status ? status : check_writable(values.json);
    status = status ? status : check_writable(values.html);
    status = status ? status : run_plan(&values);
    secret_free(&values.plan.token_key);
    return status;
}

const Subcommand load_command = {"load", "test a server with many bots", run};

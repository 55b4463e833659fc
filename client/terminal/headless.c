#include "client/terminal/headless.h"

#include <stdlib.h>

#include <uv.h>

#include "client/terminal/console.h"
#include "shared/base/text.h"

enum { UPDATE_MS = 4 };

static const HoistTime usual_duration = 5 * SECOND;

typedef struct Headless {
    Match match;
    Journal journal;
    size_t printed; /* of the journal's entries */
} Headless;

static void print_news(Headless *headless)
{
    const Journal *journal = &headless->journal;
    for (; headless->printed < journal->count; headless->printed++) {
        if (journal->count - headless->printed <= JOURNAL_LENGTH) {
            char text[sizeof journal->entries->text];
            text_copy(text, sizeof text, journal->entries[headless->printed % JOURNAL_LENGTH].text);
            puts(text);
            fflush(stdout);
        }
    }
}

static void print_players(const HoistScene *scene)
{
    for (int i = 0; i < HOIST_MAX_SEATS; i++) {
        const HoistSeat *seat = hoist_scene_seat(scene, i);
        const HoistBody *body = hoist_scene_body(scene, i);
        if (seat && body) {
            printf("  %-12s at %d,%d, %u death%s%s%s\n", seat->name, body->box.x / HOIST_PIXEL,
                   body->box.y / HOIST_PIXEL, (unsigned)body->deaths, text_plural(body->deaths),
                   *seat->label ? ", " : "", seat->label);
        }
    }
}

static void print_summary(const Match *match, HoistTime now)
{
    const HoistScene *scene = match->own.client ? hoist_client_scene(match->own.client) : NULL;
    if (!scene) {
        return;
    }
    HoistClientStatus total = *hoist_client_status(match->own.client);
    for (int i = 0; i < match->bot_count; i++) {
        if (match->bots[i].client) {
            const HoistClientStatus *status = hoist_client_status(match->bots[i].client);
            total.ticks_verified += status->ticks_verified;
            total.corrections += status->corrections;
            total.desyncs += status->desyncs;
        }
    }
    printf("With no terminal, %s for %.1f s on %s, in %s:\n",
           match->plan->autopilot ? "bots played" : "this watched",
           (double)(now - match->first_entry) / SECOND, total.map, total.room);
    print_players(scene);
    printf("ticks verified %llu, corrections %llu, desyncs %llu, ping %.1f ms\n",
           (unsigned long long)total.ticks_verified, (unsigned long long)total.corrections,
           (unsigned long long)total.desyncs, (double)total.round_trip / MILLISECOND);
    fflush(stdout);
}

int headless_run(MatchPlan *plan, const Usage *usage)
{
    Headless *headless = calloc(1, sizeof *headless);
    if (!headless) {
        return command_failed(usage, "out of memory");
    }
    Match *match = &headless->match;
    plan->duration = plan->duration ? plan->duration : usual_duration;
    HoistTime now = console_now();
    match_start(match, plan, &headless->journal, now);
    headless->printed = headless->journal.count; /* the warnings, which are printed at the end */
    while (!match->over) {
        uv_sleep(UPDATE_MS);
        now = console_now();
        match_update(match, now);
        print_news(headless);
    }
    print_summary(match, now);
    bool desynced = match->desyncs.size > 0;
    int status = match_finish(match, usage);
    free(headless);
    return desynced ? EXIT_FAILURE : status;
}

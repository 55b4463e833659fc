#include "client/terminal/headless.h"

#include <stdlib.h>

#include <uv.h>

#include "client/terminal/console.h"
#include "shared/base/text.h"

enum { UPDATE_MS = 4 };

static const HoistTime default_duration = 5 * SECOND;

typedef struct Headless {
    PlaySession session;
    MessageLog messages;
    size_t printed; /* of the log's entries */
} Headless;

static void print_new_messages(Headless *headless)
{
    const MessageLog *messages = &headless->messages;
    for (; headless->printed < messages->count; headless->printed++) {
        if (messages->count - headless->printed <= MESSAGE_LOG_LENGTH) {
            char text[sizeof messages->entries->text];
            text_copy(text, sizeof text,
                      messages->entries[headless->printed % MESSAGE_LOG_LENGTH].text);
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

static void print_summary(const PlaySession *session, HoistTime now)
{
    const HoistScene *scene = session->own.client ? hoist_client_scene(session->own.client) : NULL;
    if (!scene) {
        return;
    }
    HoistClientStatus total = *hoist_client_status(session->own.client);
    for (int i = 0; i < session->bot_count; i++) {
        if (session->bots[i].client) {
            const HoistClientStatus *status = hoist_client_status(session->bots[i].client);
            total.ticks_verified += status->ticks_verified;
            total.corrections += status->corrections;
            total.desyncs += status->desyncs;
        }
    }
    printf("With no terminal, %s for %.1f s on %s, in %s:\n",
           session->plan->autopilot ? "bots played" : "this watched",
           (double)(now - session->first_entry) / SECOND, total.map, total.room);
    print_players(scene);
    printf("ticks verified %llu, corrections %llu, desyncs %llu, ping %.1f ms\n",
           (unsigned long long)total.ticks_verified, (unsigned long long)total.corrections,
           (unsigned long long)total.desyncs, (double)total.round_trip / MILLISECOND);
    fflush(stdout);
}

int headless_run(PlayPlan *plan, const Usage *usage)
{
    Headless *headless = calloc(1, sizeof *headless);
    if (!headless) {
        return command_failed(usage, "out of memory");
    }
    PlaySession *session = &headless->session;
    plan->duration = plan->duration ? plan->duration : default_duration;
    HoistTime now = console_now();
    play_session_start(session, plan, &headless->messages, now);
    headless->printed = headless->messages.count; /* the warnings, which are printed at the end */
    while (!session->over) {
        uv_sleep(UPDATE_MS);
        now = console_now();
        play_session_update(session, now);
        print_new_messages(headless);
    }
    print_summary(session, now);
    bool desynced = session->desyncs.size > 0;
    int status = play_session_finish(session, usage);
    free(headless);
    return desynced ? EXIT_FAILURE : status;
}

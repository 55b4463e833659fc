#include "client/terminal/match.h"

#include <stdlib.h>
#include <string.h>

#include "client/terminal/palette.h"
#include "shared/base/error.h"

enum { USUAL_SEATS = 16, WARNINGS_SHOWN = 3, DESYNC_BYTES_KEPT = 8192 };

static bool is_private(const Match *match)
{
    return !match->plan->config.address;
}

static HoistClientConfig config_of(const Match *match)
{
    HoistClientConfig config = match->plan->config;
    if (is_private(match)) {
        config.address = match->server.address;
        config.server_key = config.plain ? NULL : match->server.key;
    }
    return config;
}

static int start_server(Match *match, HoistError *error)
{
    const Buffer *levels = &match->plan->workshop.arguments;
    Buffer arguments = {0};
    buffer_printf(&arguments, "--room-size=%d%c", MAX(match->plan->bots + 1, USUAL_SEATS), '\0');
    buffer_append(&arguments, buffer_text(levels), levels->size);
    int status = arguments.failed ? out_of_memory(error)
                                  : local_server_start(&match->server, &arguments, error);
    buffer_free(&arguments);
    return status;
}

static void dismiss(Bot *bot)
{
    bot_free(bot);
    hoist_client_destroy(bot->client);
    bot->client = NULL;
}

static void leave(Match *match)
{
    dismiss(&match->own);
    while (match->bot_count > 0) {
        dismiss(&match->bots[--match->bot_count]);
    }
}

static void join(Match *match, HoistTime now)
{
    HoistClientConfig config = config_of(match);
    match->own = (Bot){hoist_client_connect(&config, &match->ending), (uint64_t)now};
    match->over = !match->own.client;
}

static void start_afresh(Match *match, HoistTime now)
{
    leave(match);
    local_server_stop(&match->server);
    match->over = is_private(match) && start_server(match, &match->ending) != HOIST_OK;
    if (!match->over) {
        join(match, now);
    }
}

static void show_warnings(Match *match, HoistTime now)
{
    int count = 0;
    for (const char *line = buffer_text(&match->plan->workshop.warnings); *line; count++) {
        int length = (int)strcspn(line, "\n");
        if (count < WARNINGS_SHOWN) {
            journal_add(match->journal, now, COLOR_ACCENT, "%.*s", length, line);
        }
        line += length + 1;
    }
    if (count > WARNINGS_SHOWN) {
        journal_add(match->journal, now, COLOR_ACCENT, "`hoist map check` lists all %d warnings.",
                    count);
    }
}

void match_start(Match *match, MatchPlan *plan, Journal *journal, HoistTime now)
{
    *match = (Match){plan, journal};
    match->over = is_private(match) && workshop_load(&plan->workshop, &match->ending) != HOIST_OK;
    if (!match->over) {
        show_warnings(match, now);
        start_afresh(match, now);
    }
}

static void reload_level(Match *match, HoistTime now)
{
    Workshop *workshop = &match->plan->workshop;
    match->bad_level.code = HOIST_OK;
    if (workshop_load(workshop, &match->bad_level)) {
        return;
    }
    journal_add(match->journal, now, COLOR_GOOD, "Reloaded the level.");
    show_warnings(match, now);
    if (workshop->rearranged) {
        start_afresh(match, now);
    } else {
        local_server_reload(&match->server);
    }
}

/* The bots follow the user in, since only then is the room known. */
static void bring_bots(Match *match, HoistTime now)
{
    const HoistClientStatus *status = hoist_client_status(match->own.client);
    char name[16];
    HoistClientConfig config = config_of(match);
    config.name = name;
    config.room = config.room ? config.room : status->room;
    config.map = status->map;
    config.stay = true;
    while (match->bot_count < match->plan->bots - match->plan->autopilot) {
        HoistError error;
        int number = match->bot_count + 1 + match->plan->autopilot;
        snprintf(name, sizeof name, "bot-%d", number);
        Bot *bot = &match->bots[match->bot_count++];
        *bot = (Bot){hoist_client_connect(&config, &error), match->own.seed + (uint64_t)number,
                     (PilotSkill)(number % PILOT_SKILLS)};
        if (!bot->client) {
            journal_add(match->journal, now, COLOR_BAD, "%s: %s", name, error.message);
        }
    }
}

static void note_desync(Match *match, const char *report, HoistTime now)
{
    journal_add(match->journal, now, COLOR_BAD, "%s", report);
    if (match->desyncs.size < DESYNC_BYTES_KEPT) {
        buffer_printf(&match->desyncs, "%s\n", report);
    }
}

static void update_bot(Match *match, Bot *bot, HoistTime now)
{
    hoist_client_update(bot->client, now);
    for (const HoistClientEvent *event; (event = hoist_client_poll(bot->client));) {
        bot_notice(bot, event);
        if (event->type == HOIST_CLIENT_DESYNC) {
            note_desync(match, event->text, now);
        } else if (event->type == HOIST_CLIENT_CLOSED && event->reason != HOIST_REASON_SHUTDOWN) {
            journal_add(match->journal, now, COLOR_BAD, "A bot is out: %s", event->text);
        }
    }
    bot_steer(bot);
}

static void take_event(Match *match, const HoistClientEvent *event, HoistTime now)
{
    Journal *journal = match->journal;
    switch (event->type) {
    case HOIST_CLIENT_ENTERED:
        match->first_entry = match->entries++ ? match->first_entry : now;
        bring_bots(match, now);
        break;
    case HOIST_CLIENT_CLOSED:
        match->over = true;
        error_store(&match->ending,
                    event->reason == HOIST_REASON_SHUTDOWN && match->entries ? 0 : HOIST_ERROR_IO,
                    "%s", event->text);
        break;
    case HOIST_CLIENT_JOINED:
    case HOIST_CLIENT_LEFT:
        journal_add(journal, now, COLOR_FAINT, "* %s %s", event->name,
                    event->type == HOIST_CLIENT_JOINED ? "joined" : "left");
        break;
    case HOIST_CLIENT_CHAT:
        journal_add_chat(journal, now, event->name, event->text,
                         palette_player(event->seat, hoist_client_status(match->own.client)->seat));
        break;
    case HOIST_CLIENT_NOTICE:
        journal_add_chat(journal, now, NULL, event->text, COLOR_TEXT);
        break;
    case HOIST_CLIENT_DESYNC:
        note_desync(match, event->text, now);
        break;
    default:
        break;
    }
}

static void update_own(Match *match, HoistTime now)
{
    bool lost = false;
    hoist_client_update(match->own.client, now);
    for (const HoistClientEvent *event; (event = hoist_client_poll(match->own.client));) {
        bot_notice(&match->own, event);
        take_event(match, event, now);
        lost |= event->type == HOIST_CLIENT_CLOSED && event->reason == HOIST_REASON_LOST;
    }
    if (match->plan->autopilot) {
        bot_steer(&match->own);
    }
    if (lost && is_private(match)) { /* this process was suspended for longer than a seat is held */
        match->ending = (HoistError){0};
        leave(match);
        join(match, now);
    }
}

void match_update(Match *match, HoistTime now)
{
    char line[sizeof match->ending.message];
    while (local_server_read(&match->server, line, sizeof line)) {
        journal_add(match->journal, now, COLOR_BAD, "%s", line);
    }
    if (!match->over && file_watch_saved(&match->plan->workshop.watch, now)) {
        reload_level(match, now);
    }
    if (!match->over) {
        update_own(match, now);
    }
    for (int i = 0; i < match->bot_count; i++) {
        if (match->bots[i].client) {
            update_bot(match, &match->bots[i], now);
        }
    }
    HoistTime duration = match->plan->duration;
    match->over |= duration > 0 && match->entries && now - match->first_entry >= duration;
}

static void print_lines(const Usage *usage, const char *kind, const Buffer *lines)
{
    for (const char *line = buffer_text(lines); *line;) {
        int length = (int)strcspn(line, "\n");
        command_failed(usage, "%s: %.*s", kind, length, line);
        line += length + 1;
    }
}

int match_finish(Match *match, const Usage *usage)
{
    leave(match);
    local_server_stop(&match->server);
    print_lines(usage, "warning", &match->plan->workshop.warnings);
    print_lines(usage, "desync", &match->desyncs);
    if (*match->ending.message) {
        command_failed(usage, "%s", match->ending.message);
    }
    buffer_free(&match->desyncs);
    workshop_free(&match->plan->workshop);
    return match->ending.code ? EXIT_FAILURE : EXIT_SUCCESS;
}

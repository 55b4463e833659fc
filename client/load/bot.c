#include "client/load/bot.h"

#include <stdio.h>
#include <time.h>

#include "client/load/mint.h"

enum {
    REPEAT_TICKS = 4, /* after a change, a session may want to send on each of these */
    NAP_TICKS = 6,    /* at most, so that reliable packets are acknowledged in good time */
    GLANCE_TICKS = 15,
    PATIENCE_TICKS = 8 * HOIST_TICK_RATE, /* for a bot that is on its way in when the run ends */
    TOKEN_SECONDS = 600
};

static const HoistTime leave_max = 8 * SECOND;

void load_bot_init(LoadBot *bot, Ground *ground, size_t index, int64_t join_tick)
{
    uint64_t seed = random_next(&(Random){(uint64_t)ground->plan->seed}) + index;
    *bot = (LoadBot){.wake_tick = join_tick,
                     .verifies = plan_verifies(ground->plan, index),
                     .ground = ground,
                     .index = index,
                     .gait = gait_start(random_next(&(Random){seed}), ground->input_interval)};
}

static void count(LoadBot *bot, Counter counter)
{
    bot->ground->tally.counts[counter]++;
}

void load_bot_stop_timing(LoadBot *bot)
{
    stopwatch_stop(&bot->stopwatch, bot->ground->now, &bot->ground->tally);
}

static void enter_stage(LoadBot *bot, LoadBotStage stage)
{
    load_bot_stop_timing(bot);
    bot->ground->tally.playing += (stage == BOT_PLAYING) - (bot->stage == BOT_PLAYING);
    bot->stage = stage;
    bot->since = bot->ground->now;
    bot->wake_tick = stage == BOT_GONE ? INT64_MAX : bot->ground->tick + 1;
}

void load_bot_free(LoadBot *bot)
{
    hoist_client_destroy(bot->client);
    bot->client = NULL;
    wiring_clear(&bot->wiring, bot->ground);
}

static void note_disconnect(LoadBot *bot, HoistReason reason, const char *text)
{
    count(bot, COUNT_DISCONNECTS);
    problems_note(&bot->ground->problems, "disconnect", reason, text);
}

/* Its place stays empty for the rest of the run. */
static void fail(LoadBot *bot, HoistReason reason, const char *text)
{
    if (bot->stage == BOT_JOINING) {
        count(bot, COUNT_FAILED_JOINS);
        bot->ground->tally.counts[COUNT_SHUT_OUT] += !bot->has_joined;
        problems_note(&bot->ground->problems, "failed join", reason, text);
    } else {
        note_disconnect(bot, reason, text);
    }
    load_bot_free(bot);
    enter_stage(bot, BOT_GONE);
}

static Endpoint route(void *user, Endpoint server)
{
    LoadBot *bot = user;
    return wiring_route(&bot->wiring, bot->ground, server);
}

/* Only the full sessions are timed, so only they need to hear at once. The others read their
 * sockets just before they send, which also spares a server on this machine the cost of epoll. */
static void on_socket(void *user, int socket, bool open)
{
    LoadBot *bot = user;
    if (open) {
        wiring_attach(&bot->wiring, bot->ground, socket, bot->verifies ? bot : NULL);
    } else {
        wiring_detach(&bot->wiring, bot->ground, socket);
    }
}

static void on_stats(void *user, Bytes stats)
{
    Ground *ground = ((LoadBot *)user)->ground;
    probe_take(&ground->probe, stats, &ground->tally);
}

static HoistClient *create_client(LoadBot *bot, HoistError *error)
{
    const Ground *ground = bot->ground;
    const LoadPlan *plan = ground->plan;
    char name[HOIST_MAX_NAME + 1];
    char room[HOIST_MAX_NAME + 1];
    Buffer token = {0};
    snprintf(name, sizeof name, "bot-%zu", bot->index + 1);
    snprintf(room, sizeof room, "%s-%zu", ground->run_name, plan_room_of(plan, bot->index) + 1);
    HoistClientConfig config = plan->client;
    config.name = name;
    config.room = room;
    config.room_size = (unsigned)plan->room_size;
    config.stay = true;
    if (plan->token_key.size > 0) {
        char player[sizeof room + sizeof name];
        snprintf(player, sizeof player, "%s-%s", ground->run_name, name);
        mint_token(&plan->token_key, player, time(NULL) + TOKEN_SECONDS, &token);
        config.token = buffer_text(&token);
    }
    ClientTuning tuning = {
        {!bot->verifies, ground->input_interval, on_stats, bot}, route, on_socket};
    HoistClient *client = client_create(&config, &tuning, error);
    buffer_free(&token);
    return client;
}

static void join(LoadBot *bot)
{
    HoistError error;
    enter_stage(bot, BOT_JOINING);
    bot->meter = (Meter){0};
    bot->reconnects = 0;
    bot->client = create_client(bot, &error);
    if (bot->client) {
        client_advance(bot->client, bot->ground->now);
    } else {
        fail(bot, HOIST_REASON_NONE, error.message);
    }
}

static Answers answers_of(const LoadBot *bot)
{
    const Uplink *uplink = &client_session(bot->client)->uplink;
    return (Answers){hoist_client_status(bot->client)->snapshots, uplink->last_heard,
                     uplink->receipt.next, uplink->last_round_trip};
}

static void start_timing(LoadBot *bot)
{
    const Session *session = client_session(bot->client);
    HoistTime snapshot_interval = MAX(SECOND / session->visit.enter.snapshot_rate, time_of(1));
    Answers answers = answers_of(bot);
    answers.round_trip = session->uplink.round_trip; /* the handshake's, for want of a sample */
    bot->stopwatch = stopwatch_start(answers, snapshot_interval,
                                     time_of(bot->ground->input_interval), bot->ground->now);
}

static void arrive(LoadBot *bot)
{
    Ground *ground = bot->ground;
    Timing timing = bot->stage == BOT_JOINING ? TIMING_JOIN : TIMING_RECONNECT;
    spread_add(&ground->tally.timings[timing], ground->now - bot->since, 1);
    if (bot->stage == BOT_RETURNING) {
        count(bot, COUNT_RECONNECTS);
    } else {
        count(bot, bot->has_joined ? COUNT_REJOINS : COUNT_JOINED);
    }
    bot->has_joined = true;
    ground->tally.counts[COUNT_THIN_JOINS] += hoist_client_status(bot->client)->thin;
    enter_stage(bot, BOT_PLAYING);
    if (bot->verifies) {
        start_timing(bot);
    }
}

static void take_events(LoadBot *bot)
{
    for (const HoistClientEvent *event; bot->client && (event = hoist_client_poll(bot->client));) {
        if (event->type == HOIST_CLIENT_DESYNC) {
            problems_note(&bot->ground->problems, "desync", HOIST_REASON_NONE, event->text);
        } else if (event->type == HOIST_CLIENT_CLOSED && bot->stage != BOT_LEAVING) {
            fail(bot, event->reason, event->text);
        }
    }
}

static bool is_in_room(const LoadBot *bot)
{
    return hoist_client_status(bot->client)->state == HOIST_STATE_PLAYING;
}

static void take_news(LoadBot *bot)
{
    Ground *ground = bot->ground;
    uint64_t reconnects = hoist_client_status(bot->client)->reconnects;
    if (bot->stopwatch.running) {
        stopwatch_hear(&bot->stopwatch, answers_of(bot), ground->now, &ground->tally);
    }
    meter_read(&bot->meter, bot->client, bot->stage == BOT_PLAYING, ground->now, &ground->tally);
    if (bot->stage == BOT_PLAYING && reconnects > bot->reconnects) {
        note_disconnect(bot, HOIST_REASON_SILENT, "The connection broke, and the bot reconnected.");
    } else if ((bot->stage == BOT_JOINING || bot->stage == BOT_RETURNING) && is_in_room(bot)) {
        arrive(bot);
    }
    bot->reconnects = reconnects;
    take_events(bot);
}

/* Buttons change when a packet is due anyway, so that the rate of packets is the planned one. */
static void steer(LoadBot *bot)
{
    int64_t tick = bot->ground->tick;
    if (tick >= bot->send_tick && gait_advance(&bot->gait, tick)) {
        hoist_client_set_buttons(bot->client, bot->gait.held);
        bot->changed_tick = tick;
        count(bot, COUNT_BUTTON_CHANGES);
    }
}

/* The bot keeps the pace of its packets, since a session that is updated as seldom as this would
 * often find itself a tick short, and send too few. In between, the session only repeats. */
static void send_what_is_due(LoadBot *bot)
{
    Ground *ground = bot->ground;
    Session *session = client_session(bot->client);
    uint16_t packets = session->uplink.packets;
    session->tuning.input_interval = ground->tick >= bot->send_tick ? 1 : UPLINK_TICKS;
    client_advance(bot->client, ground->now);
    session->tuning.input_interval = ground->input_interval;
    if (session->uplink.packets != packets) {
        bot->send_tick = ground->tick + ground->input_interval;
        count(bot, COUNT_INPUTS);
        stopwatch_sent(&bot->stopwatch, ground->now);
    }
}

static void play(LoadBot *bot)
{
    Ground *ground = bot->ground;
    steer(bot);
    send_what_is_due(bot);
    if (bot->verifies && ground->tick >= bot->glance_tick &&
        plan_is_first_in_room(ground->plan, bot->index)) {
        bot->glance_tick = ground->tick + GLANCE_TICKS;
        meter_glance(bot->client, &ground->tally);
    }
    bool may_repeat = ground->tick - bot->changed_tick < REPEAT_TICKS;
    bot->wake_tick = may_repeat ? 0 : MIN(bot->send_tick, ground->tick + NAP_TICKS);
}

static bool send_message(LoadBot *bot, MessageType type)
{
    return bot->stage == BOT_PLAYING && is_in_room(bot) &&
           session_send(client_session(bot->client), &(Message){type}) == HOIST_OK;
}

/* Destroying the client would say it only once, and a lost word would leave the seat held. */
bool load_bot_leave(LoadBot *bot)
{
    if (!send_message(bot, MESSAGE_LEAVE)) {
        return false;
    }
    enter_stage(bot, BOT_LEAVING);
    return true;
}

/* Whether it has asked to join, on a connection that is still open. */
static bool is_on_line(const LoadBot *bot)
{
    const Session *session = client_session(bot->client);
    return session->lines[session->line].stage == LINE_JOINED;
}

static void finish_leaving(LoadBot *bot)
{
    if (is_on_line(bot) && bot->ground->now - bot->since < leave_max) {
        return;
    }
    load_bot_free(bot);
    enter_stage(bot, bot->retiring ? BOT_GONE : BOT_WAITING);
    if (!bot->retiring) {
        count(bot, COUNT_LEAVES);
        bot->wake_tick += random_between(&bot->gait.random, HOIST_TICK_RATE / 4, HOIST_TICK_RATE);
    }
}

static void retire_if_due(LoadBot *bot)
{
    int64_t overdue = bot->ground->tick - bot->retire_tick;
    if (bot->stage == BOT_JOINING && !is_on_line(bot) && !client_session(bot->client)->has_seat) {
        load_bot_free(bot);
        enter_stage(bot, BOT_GONE);
    } else if (overdue >= 0 && !load_bot_leave(bot) && overdue > PATIENCE_TICKS) {
        fail(bot, HOIST_REASON_LOST, "The server had stopped answering when the run ended.");
    }
}

void load_bot_listen(LoadBot *bot)
{
    if (bot->client) {
        client_receive(bot->client, bot->ground->now);
        take_news(bot);
    }
}

void load_bot_act(LoadBot *bot)
{
    if (bot->stage == BOT_WAITING) {
        join(bot);
        return;
    }
    load_bot_listen(bot);
    if (bot->retiring && bot->client && bot->stage != BOT_LEAVING) {
        retire_if_due(bot);
    }
    if (bot->stage == BOT_PLAYING) {
        play(bot);
    } else if (bot->stage == BOT_LEAVING) {
        finish_leaving(bot);
    } else if (bot->client) {
        client_advance(bot->client, bot->ground->now);
    }
}

bool load_bot_reconnect(LoadBot *bot)
{
    if (bot->stage != BOT_PLAYING || !is_in_room(bot)) {
        return false;
    }
    enter_stage(bot, BOT_RETURNING);
    client_unplug(bot->client);
    client_advance(bot->client, bot->ground->now);
    return true;
}

bool load_bot_ask_for_stats(LoadBot *bot)
{
    return send_message(bot, MESSAGE_STATS);
}

void load_bot_retire(LoadBot *bot, int64_t tick)
{
    bot->retiring = true;
    bot->retire_tick = tick;
    if (bot->stage == BOT_WAITING) {
        enter_stage(bot, BOT_GONE);
    }
}

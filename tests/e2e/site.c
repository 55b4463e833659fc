#include "tests/e2e/site.h"

#include <signal.h>

void site_open(Site *site, const char *const *options)
{
    *site = (Site){0};
    serving_start(&site->server, HOIST_SERVER, options, site->address);
    assert_contains(site->address, "127.0.0.1:");
    site->port = (uint16_t)strtol(site->address + strlen("127.0.0.1:"), NULL, 10);
}

void site_close(Site *site)
{
    if (site->server.pid > 0 && process_stop(&site->server, SIGINT) != 0) {
        fail_msg("the server failed:\n%s", buffer_text(&site->server.err));
    }
    process_free(&site->server);
    while (site->count > 0) {
        site_drop_last(site);
    }
}

void site_drop_last(Site *site)
{
    Visitor *visitor = &site->visitors[--site->count];
    hoist_client_destroy(visitor->client);
    buffer_free(&visitor->log);
    *visitor = (Visitor){0};
}

Visitor *site_connect(Site *site, HoistClientConfig config)
{
    HoistError error;
    assert_true(site->count < SITE_VISITORS_MAX);
    Visitor *visitor = &site->visitors[site->count];
    config.size = sizeof config;
    config.address = config.address ? config.address : site->address;
    visitor->client = client_create(&config, site->factory ? site->factory : &enet_factory, &error);
    if (!visitor->client) {
        fail_msg("%s", error.message);
    }
    visitor->status = hoist_client_status(visitor->client);
    site->count++;
    return visitor;
}

Visitor *site_join_once(Site *site, HoistClientConfig config)
{
    Visitor *visitor = site_connect(site, config);
    SITE_AWAIT(site, visitor->status->state != HOIST_STATE_CONNECTING)
    return visitor;
}

Visitor *site_join(Site *site, HoistClientConfig config)
{
    for (HoistTime deadline = clock_now() + 60 * SECOND;; site_run(site, SECOND / 2)) {
        Visitor *visitor = site_join_once(site, config);
        if (!serving_was_overloaded(buffer_text(&visitor->log), deadline)) {
            return visitor;
        }
        site_drop_last(site);
    }
}

static void update(Visitor *visitor)
{
    hoist_client_set_buttons(visitor->client, visitor->buttons);
    hoist_client_update(visitor->client, clock_now());
    for (const HoistClientEvent *event; (event = hoist_client_poll(visitor->client));) {
        if (*event->name || *event->text) {
            buffer_printf(&visitor->log, "%s|%s\n", event->name, event->text);
        }
        visitor->reason = event->type == HOIST_CLIENT_CLOSED ? event->reason : visitor->reason;
    }
    const HoistScene *scene = hoist_client_scene(visitor->client);
    const HoistBody *body = scene ? hoist_scene_body(scene, visitor->status->seat) : NULL;
    visitor->frames_riding += body && body->support == HOIST_SUPPORT_PLATFORM;
}

void site_frame(Site *site, HoistTime deadline)
{
    if (clock_now() > deadline) {
        fail_msg("waited too long; the server said:\n%s", buffer_text(&site->server.err));
    }
    if (!process_pump(&site->server, 4 * MILLISECOND)) {
        clock_sleep(4 * MILLISECOND);
    }
    for (size_t i = 0; i < site->count; i++) {
        update(&site->visitors[i]);
    }
}

void site_run(Site *site, HoistTime duration)
{
    for (HoistTime end = clock_now() + duration; clock_now() < end;) {
        site_frame(site, INT64_MAX);
    }
}

void site_run_ticks(Site *site, const Visitor *visitor, HoistTick ticks)
{
    site_frame(site, INT64_MAX);
    HoistTick goal = visitor_newest_tick(visitor) + ticks;
    SITE_AWAIT(site, visitor_newest_tick(visitor) >= goal)
}

HoistTick visitor_newest_tick(const Visitor *visitor)
{
    return visitor->client->session.entry.newest;
}

void site_check_playing(Site *site, const Visitor *visitor)
{
    const HoistClientStatus *status = visitor->status;
    uint64_t goal = status->ticks_verified + HOIST_TICK_RATE;
    SITE_AWAIT(site, status->ticks_verified >= goal || status->state == HOIST_STATE_CLOSED)
    assert_int_equal(status->state, HOIST_STATE_PLAYING);
    assert_int_equal(status->desyncs, 0);
}

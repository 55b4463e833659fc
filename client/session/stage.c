#include "client/session/stage.h"

#include <stdio.h>

#include "shared/base/error.h"

void stage_clear(Stage *stage)
{
    hoist_world_destroy(stage->confirmed);
    prediction_destroy(stage->prediction);
    delay_destroy(stage->delay);
    if (stage->views) {
        views_free(stage->views);
        free(stage->views);
    }
    stage->confirmed = NULL;
    stage->prediction = NULL;
    stage->delay = NULL;
    stage->views = NULL;
    stage->desynced = false;
}

void stage_free(Stage *stage)
{
    stage_clear(stage);
    hoist_map_destroy(stage->map);
    frame_free(&stage->frame);
    *stage = (Stage){0};
}

bool stage_open(Stage *stage, StageKind kind, const HoistRules *rules, int seat)
{
    if (kind == STAGE_THIN) {
        stage->views = calloc(1, sizeof *stage->views);
        return stage->views;
    }
    stage->confirmed = hoist_world_create(stage->map, rules);
    if (stage->confirmed && kind == STAGE_DELAYED) {
        stage->delay = delay_create(stage->map, rules);
    } else if (stage->confirmed) {
        stage->prediction = prediction_create(stage->confirmed, rules, seat);
    }
    return stage->delay || stage->prediction;
}

static void explain_desync(Stage *stage, Full *full, const HoistWorld *right, Reports *reports)
{
    HoistTick noticed = hoist_world_tick(stage->confirmed);
    char difference[256];
    char text[400];
    while (full->frames.left > 0 && frame_decode(&stage->frame, items_array(&full->frames))) {
        hoist_world_step(stage->confirmed, stage->frame.commands, stage->frame.count, NULL, NULL);
    }
    if (hoist_world_differs(stage->confirmed, right, difference, sizeof difference)) {
        snprintf(text, sizeof text, "Desync at tick %u. At tick %u, client against server: %s",
                 noticed, full->tick, difference);
    } else {
        snprintf(text, sizeof text, "Desync at tick %u. By tick %u the worlds were alike again.",
                 noticed, full->tick);
    }
    events_add(&reports->events,
               &(HoistClientEvent){HOIST_CLIENT_DESYNC, .seat = -1, .text = text});
}

int stage_take_full(Stage *stage, Full *full, const HoistRules *rules, Reports *reports,
                    HoistError *error)
{
    HoistWorld *world = hoist_world_create(stage->map, rules);
    int status = world ? hoist_world_decode(world, full->world.data, full->world.size, error)
                       : out_of_memory(error);
    if (status) {
        hoist_world_destroy(world);
        return status;
    }
    if (stage->desynced) {
        explain_desync(stage, full, world, reports);
    }
    hoist_world_destroy(stage->confirmed);
    stage->confirmed = world;
    stage->verified = hoist_world_tick(world);
    stage->desynced = false;
    if (stage->prediction) {
        prediction_forget(stage->prediction);
    } else {
        delay_reset(stage->delay, world);
    }
    return HOIST_OK;
}

static void report_event(void *events, const HoistEvent *event)
{
    int seat = event->body < HOIST_MAX_SEATS ? event->body : -1;
    events_add(events, &(HoistClientEvent){HOIST_CLIENT_WORLD, .seat = seat, .world = event});
}

static void confirm_frame(Stage *stage, Reports *reports)
{
    const Frame *frame = &stage->frame;
    hoist_world_step(stage->confirmed, frame->commands, frame->count, report_event,
                     &reports->events);
    if (stage->prediction) {
        prediction_confirm(stage->prediction, stage->confirmed, frame, &reports->status);
    } else {
        delay_add(stage->delay, stage->confirmed, frame);
    }
}

bool stage_take_delta(Stage *stage, HoistTick tick, Delta *delta, Reports *reports)
{
    HoistTick from = tick - (HoistTick)delta->frames.left;
    if (stage->desynced || from > hoist_world_tick(stage->confirmed)) {
        return true;
    }
    for (; from < tick; from++) {
        Items items = items_array(&delta->frames);
        if (from == hoist_world_tick(stage->confirmed) && frame_decode(&stage->frame, items)) {
            confirm_frame(stage, reports);
        }
    }
    if (!delta->hashed || tick != hoist_world_tick(stage->confirmed)) {
        return true;
    }
    stage->desynced = delta->hash != (uint32_t)hoist_world_hash(stage->confirmed);
    if (stage->desynced) {
        reports->status.desyncs++;
    } else {
        reports->status.ticks_verified += tick - stage->verified;
        stage->verified = tick;
    }
    return !stage->desynced;
}

#include "client/view/command_trace.h"

bool command_trace_init(CommandTrace *trace, const HoistMap *map, const HoistRules *rules, int seat)
{
    trace->base = hoist_world_create(map, rules);
    trace->seat = seat;
    return trace->base;
}

void command_trace_free(CommandTrace *trace)
{
    hoist_world_destroy(trace->base);
    for (size_t i = 0; i < TRACE_TICKS; i++) {
        frame_free(&trace->frames[i]);
    }
}

/* Buttons are not the server's doing, and neither is another player's coming or going. */
static bool is_from_server(const HoistCommand *command, int seat)
{
    bool comes_or_goes =
        command->type == HOIST_COMMAND_ADD_BODY || command->type == HOIST_COMMAND_REMOVE_BODY;
    return command->type != HOIST_COMMAND_BUTTONS &&
           !(comes_or_goes && command->target < HOIST_MAX_SEATS && command->target != seat);
}

void command_trace_add(CommandTrace *trace, const HoistWorld *confirmed, const Frame *frame)
{
    HoistTick tick = hoist_world_tick(confirmed);
    bool has_command = false;
    for (size_t i = 0; i < frame->count; i++) {
        has_command |= is_from_server(&frame->commands[i], trace->seat);
    }
    if (trace->active && tick - hoist_world_tick(trace->base) == TRACE_TICKS) {
        command_trace_advance(trace, tick - TRACE_TICKS + 1);
    }
    if (has_command && !trace->active) {
        hoist_world_copy(trace->base, confirmed);
    }
    trace->last_command = has_command ? tick + 1 : trace->last_command;
    trace->active =
        (trace->active || has_command) && frame_copy(&trace->frames[tick % TRACE_TICKS], frame);
}

void command_trace_advance(CommandTrace *trace, HoistTick known)
{
    trace->active = trace->active && known < trace->last_command;
    for (HoistTick tick; trace->active && (tick = hoist_world_tick(trace->base)) < known;) {
        const Frame *frame = &trace->frames[tick % TRACE_TICKS];
        hoist_world_step(trace->base, frame->commands, frame->count, NULL, NULL);
    }
}

bool command_trace_explains(const CommandTrace *trace, HoistTick tick, uint64_t predicted,
                            HoistWorld *scratch)
{
    Frame kept = {0};
    if (!trace->active) {
        return false;
    }
    hoist_world_copy(scratch, trace->base);
    for (HoistTick at = hoist_world_tick(scratch); at < tick; at++) {
        const Frame *frame = &trace->frames[at % TRACE_TICKS];
        kept.count = 0;
        for (size_t i = 0; i < frame->count; i++) {
            if (!is_from_server(&frame->commands[i], trace->seat)) {
                frame_add(&kept, frame->commands[i]);
            }
        }
        hoist_world_step(scratch, kept.commands, kept.count, NULL, NULL);
    }
    frame_free(&kept);
    return hoist_world_body_hash(scratch, trace->seat) == predicted;
}

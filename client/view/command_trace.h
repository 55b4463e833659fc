/* Tells whether the server's commands are what made a prediction wrong. While a prediction may have
 * been made without knowing of a command, the trace keeps the world from before that command, and
 * the frames since. It can then run those ticks again without the commands. */
#ifndef CLIENT_VIEW_COMMAND_TRACE_H
#define CLIENT_VIEW_COMMAND_TRACE_H

#include "shared/wire/frame.h"

enum { TRACE_TICKS = 128 };

typedef struct CommandTrace {
    HoistWorld *base; /* a confirmed world from which `frames` lead on */
    int seat;
    bool active;
    HoistTick last_command;    /* the tick that the newest frame with a command led to */
    Frame frames[TRACE_TICKS]; /* by the tick that each leads from */
} CommandTrace;

/* The trace must be all zeros. Returns false if memory ran out. */
bool command_trace_init(CommandTrace *trace, const HoistMap *map, const HoistRules *rules,
                        int seat);
void command_trace_free(CommandTrace *trace);

/* The confirmed world is about to take a step with this frame. */
void command_trace_add(CommandTrace *trace, const HoistWorld *confirmed, const Frame *frame);

/* The predictions that are still to be checked were made from this confirmed tick or a later one.
 */
void command_trace_advance(CommandTrace *trace, HoistTick known);

/* Whether, without the commands since that tick, the player's body would have this hash at `tick`.
 */
bool command_trace_explains(const CommandTrace *trace, HoistTick tick, uint64_t predicted,
                            HoistWorld *scratch);

#endif
